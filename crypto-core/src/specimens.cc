#include "eccwsn/crypto/specimens.h"

#include "eccwsn/crypto/input_error.h"
#include "eccwsn/crypto/portable/protocol/ecdsa.h"
#include "key_issuer.h"
#include "lookup.h"
#include "recorder.h"
#include "spans.h"

namespace eccwsn::crypto {

/// A node with fresh operands for each operation. Making them is not recorded.
class SpecimenNode {
public:
    SpecimenNode(const Scheme& scheme, bool whole_points, uint64_t seed)
        : issuer(scheme, seed), need(whole_points ? Need::whole : Need::abscissa)
    {
        const IssuedKeys link = issuer.issue(1, 0, Role::initiator);
        Reader keys(view_into(link.keys));
        if (!scheme.curve.empty()) {
            keyed = std::make_unique<KeyedParty<AnySuite>>(issuer.suite(Role::initiator));
            keyed->install(keys, link.tables);
        }
    }

    Operation run(std::string_view name, size_t bytes)
    {
        const SpecimenInfo& kind = known_in(specimen_kinds(), name);
        if (!kind.on_curve) return on_bytes(name, Bytes(bytes));
        if (!keyed) throw std::logic_error(std::string(name) + " needs a curve");
        return name == "sign" || name == "verify" ? on_signature(name) : on_curve(name);
    }

private:
    Operation on_bytes(std::string_view name, const Bytes& input) const
    {
        const HashFunction function = keyed ? keyed->suite.hash_function() : HashFunction::sha256;
        constexpr size_t block_bytes = 64;
        const uint8_t key_block[block_bytes] = {};
        const View in{input.empty() ? key_block : input.data(), input.size()};
        Digest digest{};
        Party party;
        Bytes buffer(in.size + Party::ccm_overhead_bytes), opened(in.size + 1);
        Writer out = writer_over(buffer), plaintext = writer_over(opened);

        if (name == "hash") return record([&] { hash(function, digest, in); });
        if (name == "random") return record([&] { party.random.fill(buffer.data(), in.size); });
        if (name == "xor") return record([&] { (void)same_bytes(buffer.data(), in.data, in.size); });
        if (name == "hmac") {
            return record([&] {
                hash(function, digest, View{key_block, block_bytes}, in);
                const Digest inner = digest;
                hash(function, digest, View{key_block, block_bytes},
                     View{inner.bytes(), output_bytes(function)});
            });
        }
        if (in.size > Party::ccm_max_payload_bytes) {
            throw InputError(std::string(name) + " takes at most " +
                             std::to_string(Party::ccm_max_payload_bytes) + " bytes, not " +
                             std::to_string(in.size) + ". Try a smaller payload.");
        }
        Operation sealing = record([&] { party.seal_under(party.pair_key, in, out); });
        if (name == "encrypt") return sealing;
        return record([&] { party.open_under(party.pair_key, out.view(), plaintext); });
    }

    Operation on_curve(std::string_view name)
    {
        const AnySuite& suite = keyed->suite;
        AnySuite::Scalar k, other;
        AnySuite::Point point, result;
        keyed->draw(other, &point, nullptr, Need::whole);
        suite.scalars().draw(k, keyed->random);

        if (name == "fixed_base") return record([&] { keyed->multiply_generator(result, k, need); });
        if (name == "variable_base") return record([&] { suite.multiply(result, k, point, need); });
        if (name == "point_addition") return record([&] { suite.add(result, point, keyed->peer_key); });
        if (name == "random_scalar") return record([&] { suite.scalars().draw(k, keyed->random); });
        if (name == "scalar_addition") return record([&] { suite.scalars().add(k, k, other); });
        if (name == "scalar_product") return record([&] { suite.scalars().mul(k, k, other); });
        if (name == "scalar_inversion") return record([&] { suite.scalars().invert(k, k); });
        uint8_t wire[AnySuite::wire_capacity];
        Writer out{wire};
        suite.write(out, point, need);
        Reader in(out.view());
        return record([&] { require(suite.read(result, in, need)); });
    }

    Operation on_signature(std::string_view name)
    {
        Digest digest;
        keyed->random.fill(digest.first.bytes, key_bytes);
        digest.second = digest.first;
        uint8_t signature[2 * AnySuite::scalar_capacity];
        Writer out{signature};
        Operation signing = record([&] { Ecdsa<AnySuite>::sign(*keyed, digest, out); });
        if (name == "sign") return signing;
        AnySuite::Point public_key;
        keyed->multiply_generator(public_key, keyed->private_key, Need::whole);
        Reader in(out.view());
        return record([&] { require(Ecdsa<AnySuite>::verify(*keyed, public_key, digest, in)); });
    }

    static void require(bool succeeded)
    {
        if (!succeeded) throw std::logic_error("a specimen failed, so its work is cut short");
    }

    KeyIssuer issuer;
    Need need;
    std::unique_ptr<KeyedParty<AnySuite>> keyed; ///< Null without a curve.
};

std::span<const SpecimenInfo> specimen_kinds()
{
    static constexpr SpecimenInfo kinds[] = {
        {"fixed_base", true, true},
        {"variable_base", true, false},
        {"point_addition", true, false},
        {"point_decoding", true, false},
        {"sign", true, true},
        {"verify", true, true},
        {"random_scalar", true, false},
        {"scalar_addition", true, false},
        {"scalar_product", true, false},
        {"scalar_inversion", true, false},
        {"hash", false, false},
        {"hmac", false, false},
        {"encrypt", false, false},
        {"decrypt", false, false},
        {"random", false, false},
        {"xor", false, false},
    };
    return kinds;
}

size_t point_bytes(const Scheme& scheme)
{
    return make_suite(scheme.arithmetic(), plan_of(scheme, Role::initiator))->wire_bytes();
}

struct Specimens::State {
    struct Sample {
        std::vector<Operation> operations;
        size_t taken = 0;
    };

    State(const Scheme& scheme, bool whole_points, uint64_t seed) : node(scheme, whole_points, seed) {}

    SpecimenNode node;
    std::map<std::pair<std::string, size_t>, Sample> samples;
};

Specimens::Specimens(const Scheme& scheme, bool whole_points, uint64_t seed)
    : state(std::make_unique<State>(scheme, whole_points, seed))
{}

Specimens::~Specimens() = default;

const Operation& Specimens::next(std::string_view name, size_t bytes)
{
    // A prime, so that sensors which take turns all go round the whole sample.
    constexpr size_t sample_size = 101;

    auto& [operations, taken] = state->samples[{std::string(name), bytes}];
    const size_t place = taken++ % (known_in(specimen_kinds(), name).on_curve ? sample_size : 1);
    if (place >= operations.size()) operations.push_back(state->node.run(name, bytes));
    return operations.at(place);
}

void Specimens::add_to(Operation& step, std::string_view name, size_t bytes, double times)
{
    for (unsigned done = 0; done < times; ++done) {
        const Operation& specimen = next(name, bytes);
        step.own += specimen.own;
        for (const Operation& part : specimen.parts)
            step.parts.emplace_back(part).share = std::min(times - done, 1.0);
    }
}

} // namespace eccwsn::crypto
