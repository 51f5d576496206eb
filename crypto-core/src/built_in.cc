#include "built_in.h"

#include "eccwsn/crypto/portable/platform.h"
#include "lookup.h"
#include "parameters.h"

namespace eccwsn::crypto {
namespace {

constexpr unsigned cipher_bits = 8 * key_bytes;
constexpr unsigned sha1_collision_bits = 61; // Leurent and Peyrin, SHA-1 is a Shambles, 2020

bool is_constant_time(const Method& method)
{
    return method.blind || known_in(multipliers(), method.name).constant_time;
}

std::string describe(const Method& method)
{
    std::string text = method.name;
    const auto append = [&text](const char* name, unsigned value) {
        if (value != 0) text += name + std::to_string(value);
    };
    append(" w=", method.window_bits);
    append(" q=", method.batch);
    append(" d=", method.digits);
    append(" B=", method.base);
    append(" n=", method.pairs);
    append(" k=", method.subset);
    return method.blind ? text + " blind" : text;
}

} // namespace

std::string BuiltInProtocol::methods() const
{
    return (scheme.precomputation ? describe(*scheme.precomputation) + "; " : "") +
           "fixed base: " + describe(scheme.fixed_base) +
           "; variable base: " + describe(scheme.variable_base);
}

std::string BuiltInProtocol::summary() const
{
    if (scheme.curve.empty()) return {};
    const ProtocolInfo* const known = find_in(protocols(), scheme.protocol); // A script may name its own.
    const bool has_key_pairs = !known || !known->takes_kem || protocol_of(scheme).signs_handshake;
    const bool hides_curve = scheme.name.find(scheme.curve) == std::string::npos;
    return (scheme.credentials == Credentials::raw && has_key_pairs ? "raw keys; " : "") +
           (hides_curve && !scheme.kem.empty() ? "signed on " + scheme.curve + "; " : "") + methods();
}

Security BuiltInProtocol::security() const
{
    const ProtocolInfo info = protocol_of(scheme);
    Security security{.bits = info.detects_tampering ? cipher_bits : 0,
                      .authenticates_sender = info.authenticates_sender,
                      .forward_secrecy = scheme.is_static ? ForwardSecrecy::no : info.forward_secrecy,
                      .constant_time = info.constant_time,
                      .detects_tampering = info.detects_tampering,
                      .rejects_replays = info.detects_tampering,
                      .encrypts = info.encrypts,
                      .post_quantum = info.encrypts && (scheme.curve.empty() || !scheme.kem.empty()),
                      // No standard allows for a sum of stored scalars in the place of a random one.
                      .standard = std::string(scheme.precomputation ? "" : info.standard)};
    if (scheme.curve.empty()) return security;
    const CurveInfo& group = known_in(curves(), scheme.curve);
    security.curve_bits = group.security_bits;
    security.nist_bits = group.nist_bits;
    // Even a scheme with no cipher draws its secrets from AES-128.
    security.bits = std::min(group.security_bits, cipher_bits);
    if (group.hash == HashFunction::sha1 && (info.signs_reports || scheme.credentials == Credentials::cert))
        security.bits = std::min(security.bits, sha1_collision_bits);
    security.constant_time =
        info.constant_time && is_constant_time(scheme.fixed_base) && is_constant_time(scheme.variable_base);
    if (const auto& subsets = scheme.precomputation) {
        security.bits = std::min(security.bits, subset_bits(subsets->pairs, subsets->subset));
        security.capture_bits = captured_subset_bits(subsets->pairs, subsets->subset);
    }
    return security;
}

std::vector<DryRunStep> BuiltInProtocol::dry_run(size_t payload_bytes, uint64_t seed) const
{
    return dry_run_steps(scheme, payload_bytes, seed);
}

} // namespace eccwsn::crypto
