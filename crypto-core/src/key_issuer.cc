#include "key_issuer.h"

#include "certificate.h"
#include "eccwsn/crypto/catalog.h"
#include "eccwsn/crypto/portable/protocol/credentials.h"
#include "spans.h"

#include <sodium.h>

#include <stdexcept>

namespace eccwsn::crypto {
namespace {

void require_sound(bool table_is_sound)
{
    if (!table_is_sound) throw std::logic_error("a table entry is not on its curve");
}

Plan default_plan(const Scheme& scheme)
{
    Plan plan = plan_of(parse_multiplication("multiply:" + scheme.curve), Role::initiator);
    plan.uncompressed = scheme.uncompressed;
    plan.variant = plan_of(scheme, Role::initiator).variant;
    return plan;
}

} // namespace

Key seeded_key(uint64_t seed, Purpose purpose, NodeId first, NodeId second)
{
    if (sodium_init() < 0) throw std::runtime_error("libsodium did not start");
    const uint64_t words[] = {seed, static_cast<uint64_t>(purpose), first, second};
    static_assert(sizeof words == randombytes_SEEDBYTES);
    Key key;
    randombytes_buf_deterministic(key.bytes, sizeof key.bytes, reinterpret_cast<const uint8_t*>(words));
    return key;
}

size_t x509_bytes(const Scheme& scheme)
{
    return KeyIssuer(scheme, 1).x509_of(1).size();
}

KeyIssuer::KeyIssuer(const Scheme& scheme, uint64_t seed)
    : scheme(scheme), seed(seed), suites{suite_of(scheme, Role::initiator), suite_of(scheme, Role::responder)}
{
    if (scheme.curve.empty()) return;
    own_suite = make_suite(scheme.curve, default_plan(scheme));
    own_table.resize(fixed_table_bytes(*own_suite));
    AnySuite::Point generator;
    own_suite->generator(generator);
    require_sound(own_suite->build_table(own_table.data(), generator));
    holder(*own_suite, seeded_key(seed, Purpose::authority))
        .draw(authority.private_key, &authority.public_key, nullptr, Need::whole);
}

IssuedKeys KeyIssuer::issue(NodeId self, NodeId peer, Role role, bool outsider)
{
    // The two roles of one pair of nodes draw from different streams.
    const uint64_t link_seed = role == Role::initiator ? seed : ~seed;
    const Key random_seed = seeded_key(link_seed, outsider ? Purpose::outsider : Purpose::link, self, peer);
    const Key guess = seeded_key(~seed, Purpose::outsider, self, peer);
    IssuedKeys link;
    append(link.keys, Number::of(self).view());
    append(link.keys, Number::of(peer).view());
    append(link.keys, random_seed.view());
    append(link.keys, (outsider ? guess : pair_key(self, peer)).view());
    // Both roles of a key exchange use the same tables.
    Subsets& subsets = subsets_by_holder[{self, role == Role::responder && !scheme.rekeys(), outsider}];
    link.has_own_tables = &subsets.built_on_node;
    if (!own_suite) return link;

    Identity own = identity(self);
    if (outsider) own_suite->scalars().reduce(own.private_key, guess.view());
    const AnySuite::Point& peer_key = identity(peer).public_key;
    const Plan& plan = suite(role)->plan();
    const size_t point_bytes = own_suite->coordinate_bytes();
    append(link.keys, {own.private_key.bytes, own_suite->scalars().n.size});
    append(link.keys, {peer_key.coordinates, point_bytes});
    if (scheme.credentials != Credentials::raw)
        append(link.keys, {authority.public_key.coordinates, point_bytes});
    append(link.keys, view_into(own.credential));
    append(link.keys, {own.public_key.coordinates, point_bytes});
    if (!own.x509.empty()) {
        append(link.keys, after(Number::of(own.x509.size()).view(), 2));
        append(link.keys, view_into(own.x509));
    }

    AnySuite::Point generator;
    own_suite->generator(generator);
    if (plan.tables.generator) link.tables.generator = fixed_table(generator_table, role, generator);
    if (plan.tables.recipient) link.tables.recipient = fixed_table(recipient_tables[peer], role, peer_key);
    if (plan.pairs > 0)
        add_subsets(link.tables, subsets, peer, role,
                    outsider ? guess : seeded_key(seed, Purpose::bpv, self));
    return link;
}

TableImages KeyIssuer::images(const Tables& tables, Role role) const
{
    const AnySuite* const nodes = suite(role);
    const auto image = [](TableAddress table, size_t size) {
        Bytes copy(table ? size : 0);
        if (table) platform::table_read(copy.data(), table, 0, size);
        return copy;
    };
    const size_t pairs = nodes->plan().pairs;
    return {.generator = image(tables.generator, fixed_table_bytes(*nodes)),
            .recipient = image(tables.recipient, fixed_table_bytes(*nodes)),
            .scalars = image(tables.scalars, pairs * nodes->scalars().n.size),
            .pairs = image(tables.pairs, pairs * nodes->entry_bytes()),
            .designated = image(tables.designated, pairs * nodes->entry_bytes())};
}

KeyIssuer::Holder KeyIssuer::holder(const AnySuite& suite, const Key& random_seed)
{
    Holder holder(&suite);
    holder.random.seed = random_seed;
    holder.private_key = authority.private_key;
    holder.tables.generator = own_table.data();
    return holder;
}

const KeyIssuer::Identity& KeyIssuer::identity(NodeId node)
{
    const auto [place, is_new] = identities.try_emplace(node);
    Identity& made = place->second;
    if (!is_new) return made;
    Holder issuer = holder(*own_suite, seeded_key(seed, Purpose::identity, node));
    Writer credential{issuer.credential};
    if (scheme.credentials == Credentials::aq) {
        Credential<AnySuite>::self_certify(issuer, Number::of(node), made.private_key, credential);
    } else {
        own_suite->scalars().draw(made.private_key, issuer.random);
    }
    issuer.multiply_generator(made.public_key, made.private_key, Need::whole);
    if (own_suite->plan().variant.x509) {
        made.x509 = certificate_for(issuer, authority.public_key, Number::of(node), made.public_key);
    } else if (scheme.credentials == Credentials::cert) {
        Credential<AnySuite>::certify(issuer, Number::of(node), made.public_key, credential);
    } else if (protocol_of(scheme).signs_handshake) {
        made.x509 = key_info_of(issuer, made.public_key);
    }
    append(made.credential, credential.view());
    return made;
}

/// Without a curve it is random. With installed keys, their secret is computed here and not by the node.
Key KeyIssuer::pair_key(NodeId self, NodeId peer)
{
    if (!own_suite) return seeded_key(seed, Purpose::pair, std::min(self, peer), std::max(self, peer));
    Holder node(own_suite.get());
    if (scheme.rekeys() && !scheme.renews()) {
        node.private_key = identity(self).private_key;
        node.peer_key = identity(peer).public_key;
        AnySuite::Point secret;
        if (!node.agree_statically(secret, Need::abscissa)) throw std::logic_error("a private key is zero");
    }
    return node.pair_key;
}

/// These tables are public, so the nodes share one copy. With `on-node` each writes the same bytes to it.
TableAddress KeyIssuer::fixed_table(Bytes& table, Role role, const AnySuite::Point& base) const
{
    if (table.empty()) {
        table.resize(fixed_table_bytes(*suite(role)));
        if (!scheme.on_node) require_sound(suite(role)->build_table(table.data(), base));
    }
    return table.data();
}

void KeyIssuer::add_subsets(Tables& tables, Subsets& subsets, NodeId peer, Role role, const Key& random_seed)
{
    const Plan& wanted = suite(role)->plan();
    const AnySuite* const own = own_suite.get();
    const auto address_of = [&](std::optional<LazyTable>& table, size_t entry_bytes,
                                LazyTable::Compute compute) {
        if (scheme.on_node) compute = [](TableAddress, uint16_t) {}; // the node writes them all
        return (table ? *table : table.emplace(wanted.pairs, entry_bytes, std::move(compute))).address();
    };
    tables.scalars =
        address_of(subsets.scalars, own->scalars().n.size, [=](TableAddress table, uint16_t index) {
            Random random{.seed = random_seed, .draws = index};
            AnySuite::Scalar k;
            own->scalars().draw(k, random);
            Bpv<AnySuite>::write_scalar(*own, table, index, k);
        });

    // The multiples of d·G, for which the issuer knows d: k·(d·G) is (k·d)·G.
    const auto multiples = [&](std::optional<AnySuite::Scalar> d) {
        return [own, d, curve = scheme.curve, scalars = tables.scalars](TableAddress table, uint16_t index) {
            AnySuite::Scalar k;
            Bpv<AnySuite>::read_scalar(*own, k, scalars, index);
            if (d) own->scalars().mul(k, k, *d);
            write_generator_multiple(curve, table, index, k);
        };
    };
    if (wanted.tables.pairs) tables.pairs = address_of(subsets.pairs, own->entry_bytes(), multiples({}));
    if (wanted.tables.designated) {
        tables.designated =
            address_of(subsets.designated[peer], own->entry_bytes(), multiples(identity(peer).private_key));
    }
}

} // namespace eccwsn::crypto
