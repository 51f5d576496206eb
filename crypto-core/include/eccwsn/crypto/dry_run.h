#pragma once

// A scheme's steps with no network: what `eccwsn cost` prices, and what the calibrator replays in firmware.

#include "eccwsn/crypto/endpoint.h"

namespace eccwsn::crypto {

/// The tables of a node, in the form that firmware reads. An empty one is not needed.
struct TableImages {
    Bytes generator;
    Bytes recipient;
    Bytes scalars; ///< BPV's; then its multiples of the generator, and of the peer's key.
    Bytes pairs;
    Bytes designated;

    [[nodiscard]] size_t size() const
    {
        return generator.size() + recipient.size() + scalars.size() + pairs.size() + designated.size();
    }
};

/// What a node is given before deployment. With `on-node` the tables are the ones it will build.
struct Installation {
    Plan plan;
    Bytes keys; ///< For Link::install.
    TableImages tables;
};

enum class Call : uint8_t { set_up, connect, renew, handle, seal, open };

/// How often a step recurs in a node's life.
enum class Recurrence : uint8_t { once, each_renewal, each_rekey, each_report };

/// Places among a protocol's parties. Any others are third parties, behind the sink.
inline constexpr size_t sensor_party = 0;
inline constexpr size_t sink_party = 1;

/// What one party does within a step.
struct Contribution {
    struct Message {
        size_t recipient;
        size_t bytes;
    };

    size_t party;
    Operation work{};
    std::vector<Message> messages{}; ///< Also those that cross no radio.
    unsigned steps = 1;              ///< How often it is called on.
};

struct DryRunStep {
    Role role;
    Call call;
    Recurrence recurrence;
    Bytes input;
    Step step;
    std::vector<Contribution> contributions{}; ///< Of a Model, in the order in which its parties begin.
};

struct DryRun {
    Installation initiator;
    Installation responder;
    /// In order: the set-up (if `on-node`), first contact, one report and, where it differs from the first
    /// handshake, a rekey.
    std::vector<DryRunStep> steps;
};

[[nodiscard]] Plan plan_of(const Scheme& scheme, Role role);
[[nodiscard]] DryRun dry_run(const Scheme& scheme, size_t payload_bytes, uint64_t seed);
/// Its steps alone, which spares computing every entry of the tables.
[[nodiscard]] std::vector<DryRunStep> dry_run_steps(const Scheme& scheme, size_t payload_bytes,
                                                    uint64_t seed);
/// The flash that a node's tables take, with this many peers.
[[nodiscard]] size_t table_bytes(const Scheme& scheme, Role role, size_t peers = 1);

/// One multiplication by a random scalar, for `multiply:CURVE[:METHOD]`.
struct DryRunMultiplication {
    OperationKind kind; ///< `variable_base` or `fixed_base`
    Plan plan;
    Bytes scalar;
    Bytes point;  ///< Suite::Point's coordinates. For `fixed_base`, the generator's.
    Bytes seed;   ///< Of the Random that blinding draws from.
    Bytes table;  ///< For `fixed_base`.
    Bytes result; ///< The product's first coordinate, computed with Need::abscissa.
    Operation work;
    Operation table_work;
    double host_s; ///< What `work` and `table_work` took on this machine, this once.
    double table_host_s;
};

/// `multiply:CURVE[:METHOD]`, with the options of a scheme, gives a Scheme that is_multiplication().
[[nodiscard]] Scheme parse_multiplication(std::string_view text);
/// A scheme or a multiplication.
[[nodiscard]] Scheme parse_workload(std::string_view text);
/// The variable-base multiplication, then the fixed-base one. A given scalar is little-endian, and is
/// reduced.
[[nodiscard]] std::vector<DryRunMultiplication> dry_run_multiplication(const Scheme& scheme, uint64_t seed,
                                                                       ByteView scalar = {});

} // namespace eccwsn::crypto
