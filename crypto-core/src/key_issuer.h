#pragma once

#include "any_suite.h"
#include "eccwsn/crypto/dry_run.h"
#include "eccwsn/crypto/portable/protocol/keyed_party.h"
#include "lazy_table.h"

#include <map>
#include <optional>

namespace eccwsn::crypto {

/// What a key of the seeded stream is for.
enum class Purpose : uint8_t { authority, identity, pair, link, bpv, outsider, dry_run };

/// A key that depends on these arguments alone, so the order in which nodes are made changes nothing.
[[nodiscard]] Key seeded_key(uint64_t seed, Purpose purpose, NodeId first = 0, NodeId second = 0);

/// What a node is given for one link.
struct IssuedKeys {
    Bytes keys; ///< For Link::install.
    Tables tables{};
    bool* has_own_tables = nullptr; ///< Shared by the node's links.
};

/// The work before deployment: the authority, every node's keys, and the tables in its flash.
class KeyIssuer {
public:
    KeyIssuer(const Scheme& scheme, uint64_t seed);

    [[nodiscard]] const AnySuite* suite(Role role) const { return suites[role == Role::responder].get(); }

    /// An outsider gets the public parts of `self`, and secrets of its own.
    [[nodiscard]] IssuedKeys issue(NodeId self, NodeId peer, Role role, bool outsider = false);

    [[nodiscard]] const Bytes& x509_of(NodeId node) { return identity(node).x509; }
    [[nodiscard]] TableImages images(const Tables& tables, Role role) const;

private:
    using Holder = KeyedParty<AnySuite>;

    struct Identity {
        AnySuite::Scalar private_key;
        AnySuite::Point public_key;
        Bytes credential;
        Bytes x509; ///< For a handshake that is signed: its SubjectPublicKeyInfo or its certificate.
    };

    /// BPV's tables, which are a node's secret.
    struct Subsets {
        std::optional<LazyTable> scalars;
        std::optional<LazyTable> pairs;
        std::map<NodeId, std::optional<LazyTable>> designated;
        bool built_on_node = false;
    };

    [[nodiscard]] Holder holder(const AnySuite& suite, const Key& random_seed);
    [[nodiscard]] const Identity& identity(NodeId node);
    [[nodiscard]] Key pair_key(NodeId self, NodeId peer);
    [[nodiscard]] TableAddress fixed_table(Bytes& table, Role role, const AnySuite::Point& base) const;
    void add_subsets(Tables& tables, Subsets& subsets, NodeId peer, Role role, const Key& random_seed);

    Scheme scheme;
    uint64_t seed;
    std::unique_ptr<AnySuite> suites[2];
    std::unique_ptr<AnySuite> own_suite; ///< The curve's defaults, whatever the nodes use.
    Bytes own_table;
    Identity authority{};
    std::map<NodeId, Identity> identities;
    Bytes generator_table;
    std::map<NodeId, Bytes> recipient_tables;
    std::map<std::tuple<NodeId, bool, bool>, Subsets> subsets_by_holder;
};

} // namespace eccwsn::crypto
