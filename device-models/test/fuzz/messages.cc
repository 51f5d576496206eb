// Feeds one changed message to an endpoint that expects it. An input is a scheme's number, a message's
// number, a change of length, and threes of a place and the bits to flip there; so most inputs get past the
// first check. What DTLS and OSCORE parse only behind a tag is changed before it is sealed.

#include "eccwsn/crypto/catalog.h"
#include "eccwsn/crypto/command_endpoint.h"
#include "eccwsn/crypto/portable/encoding.h"
#include "eccwsn/crypto/portable/link.h"
#include "eccwsn/crypto/portable/protocol/dtls.h"
#include "eccwsn/crypto/portable/protocol/oscore_context.h"
#include "eccwsn/device/load_scheme.h"
#include "host_groups.h"
#include "key_issuer.h"
#include "pair.h"
#include "spans.h"

#include <cstdlib>
#include <filesystem>

namespace {

using namespace eccwsn::crypto;

constexpr std::array fuzzed_schemes{"psk",
                                    "edhoc",
                                    "edhoc:oscore",
                                    "edhoc:cert",
                                    "oscore",
                                    "kem",
                                    "dtls:psk",
                                    "dtls:psk:ecdhe:cookie",
                                    "dtls:curve25519",
                                    "dtls:cert:curve25519:ml-kem-768:cookie",
                                    "ecdh:secp192r1",
                                    "ecdh:secp192r1:cert",
                                    "ecdh:curve25519:aq",
                                    "ecdh:secp521r1:cert",
                                    "ecdh:secp192r1:static:aq",
                                    "hmqv:oef169:aq",
                                    "hmqv:sect163k1:tau-naf:static",
                                    "hmqv:secp256k1:cert:ladder",
                                    "ecies:curve25519",
                                    "ecies:secp192r1:uncompressed:cert:wnaf",
                                    "ecies:oef169:ntt:aq:sliding-window",
                                    "elgamal:secp192r1:2k-ary",
                                    "elgamal:sect163k1:uncompressed",
                                    "elgamal:curve25519",
                                    "signcryption:secp192r1:aq:dbpv:n=12",
                                    "signcryption:secp256r1:naf",
                                    "signcryption:curve25519:cert",
                                    "ecdsa:secp160r1:cert",
                                    "ecdsa:curve25519:bpv:n=12"};

constexpr std::array protocol_files{"modelled.toml", "traced.json"};
constexpr std::array sealed_schemes{"dtls:psk", "dtls:curve25519", "dtls:cert", "dtls:cert:curve25519"};

struct Change {
    uint8_t message;
    int8_t growth;
    ByteView flips;

    Bytes operator()(Bytes bytes) const
    {
        // Three inputs in four keep the length, which handshakes check first.
        const int extra = growth % 4 == 0 ? growth / 4 : 0;
        bytes.resize(std::max(static_cast<int>(bytes.size()) + extra, 0));
        for (size_t i = 0; i + 2 < flips.size() && !bytes.empty(); i += 3)
            bytes[(flips[i] + size_t{256} * flips[i + 1]) % bytes.size()] ^= flips[i + 2];
        bytes.shrink_to_fit(); // so that the sanitizer sees a read past the end
        return bytes;
    }
};

/// The changed message is followed by the genuine one and all that comes of either.
void fuzz_link(const Scheme& scheme, const Change& change)
{
    const test::Pair pair(scheme);
    size_t passed = 0;
    const auto converse = [&](std::vector<Bytes> flight) {
        for (size_t turn = 0; !flight.empty() && turn < 16; ++turn) {
            for (size_t i = 0, size = flight.size(); i < size; ++i) {
                if (passed++ == change.message % 12U)
                    flight.insert(flight.begin() + static_cast<long>(i), change(flight[i]));
            }
            flight = test::Pair::answer(pair.receiver_of(turn), flight);
        }
    };
    converse(pair.sensor->connect().messages());
    if (pair.sensor->waiting()) converse(pair.sensor->retransmit().messages());
    const Bytes payload = test::reading(change.message / 12);
    if (!pair.sensor->ready()) return;
    const Step sealing = pair.sensor->seal(payload);
    converse(sealing.messages());
    const auto check = [&](const Step& opened) {
        const bool is_checked = !scheme.model && scheme.security().detects_tampering;
        if (is_checked && opened.status == Status::ok && opened.report != payload) std::abort();
    };
    check(pair.sink->open(change(sealing.report)));
    if (auto* const commander = dynamic_cast<CommandEndpoint*>(pair.sink.get()))
        check(dynamic_cast<CommandEndpoint&>(*pair.sensor)
                  .open_command(change(commander->seal_command(payload).report)));

    pair.sink->reboot();
    (void)pair.sensor->handle(change(pair.sink->open(pair.sensor->seal(payload).report).handshake));
}

/// The datagram, with the content of its protected record changed. `keys` are the sender's.
Bytes resealed(const Bytes& datagram, dtls::Channel keys, const Change& change)
{
    dtls::Record record{};
    for (Reader in(view_into(datagram)); in.left > 0;) (void)record.take(in);
    Bytes result(datagram.size() + 64), scratch(datagram.size());
    dtls::Channel opening{};
    opening.inward = keys.outward;
    if (opening.open_record(record, writer_over(scratch)) != Status::ok) std::abort();

    Writer out = writer_over(result);
    out.put({datagram.data(), static_cast<size_t>(record.header.data - datagram.data())});
    const size_t start = keys.begin_record(out);
    out.put(view_into(change({record.content.data, record.content.data + record.content.size})));
    keys.close_record(out, start, record.type);
    return {out.data, out.data + out.size};
}

void fuzz_dtls_peer(const Scheme& scheme, const Change& change)
{
    KeyIssuer issuer(scheme, 1);
    Link<dtls::Client<AnySuite>> client(issuer.suite(Role::initiator));
    Link<dtls::Server<AnySuite>> server(issuer.suite(Role::responder));
    const IssuedKeys first = issuer.issue(1, 0, Role::initiator),
                     second = issuer.issue(0, 1, Role::responder);
    client.install(first.keys.data(), first.tables);
    server.install(second.keys.data(), second.tables);

    Bytes datagram;
    const auto step = [&datagram](auto call) {
        Bytes room(decltype(client)::handshake_capacity());
        Output out{{}, writer_over(room)};
        (void)call(view_into(datagram), out);
        datagram.assign(room.data(), room.data() + out.handshake.size);
        return !datagram.empty();
    };
    const auto pass = [&](auto& receiver, const dtls::Channel& keys, unsigned number) {
        if (number == change.message % 3U) datagram = resealed(datagram, keys, change);
        return step([&](View message, Output& out) { return receiver.handle(message, out); });
    };
    step([&](View, Output& out) { return client.connect(out); });
    (void)(pass(server, {}, 3) && pass(client, server.protocol.handshake.keys, 0) &&
           pass(server, client.protocol.handshake.keys, 1) && pass(client, server.protocol.agreements[0], 2));
}

void fuzz_oscore_peer(ByteView plaintext)
{
    oscore::Context client, server;
    client.derive({}, {}, {}, {1, 1});
    server.derive({}, {}, {1, 1}, {});
    Bytes request(plaintext.size() + 16), payload(request.size());
    Writer out = writer_over(request), opened = writer_over(payload);
    out.put(Number::of(0x50020000).view());
    client.protect(out, view_into(plaintext), view_into(plaintext.first(0)));
    Party party;
    (void)server.open(party, out.view(), opened);
}

void fuzz_points(uint8_t curve, ByteView wire)
{
    Curves::visit(curve % curves().size(), [&]<class C>() {
        using Form = Encoding<typename C::Group>;
        Bytes coordinates(C::Group::coordinates * C::Group::F::stored_bytes);
        const auto cut_to = [&](bool uncompressed) {
            Bytes exact(Form::size(uncompressed));
            std::copy_n(wire.begin(), std::min(wire.size(), exact.size()), exact.begin());
            return exact;
        };
        (void)Form::read(coordinates.data(), cut_to(false).data(), false, Need::whole);
        (void)Form::read_public_key(coordinates.data(), cut_to(Form::sec1).data());
        if (C::info.has_uncompressed_form)
            (void)Form::read(coordinates.data(), cut_to(true).data(), true, Need::whole);
    });
}

const std::vector<Scheme>& link_schemes()
{
    static const auto schemes = [] {
        std::vector<Scheme> all;
        all.reserve(fuzzed_schemes.size() + protocol_files.size());
        for (const char* name : fuzzed_schemes) all.push_back(Scheme::parse(name));
        for (const char* file : protocol_files)
            all.push_back(
                eccwsn::device::load_scheme(std::filesystem::path(__FILE__).replace_filename(file)));
        return all;
    }();
    return schemes;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    if (size < 3) return -1;
    const Change change{data[1], static_cast<int8_t>(data[2]), {data + 3, size - 3}};
    const size_t links = link_schemes().size(), target = data[0] % (links + sealed_schemes.size() + 1);
    if (target < links) {
        fuzz_link(link_schemes()[target], change);
    } else if (target - links < sealed_schemes.size()) {
        fuzz_dtls_peer(Scheme::parse(sealed_schemes[target - links]), change);
    } else {
        fuzz_oscore_peer(change.flips);
        fuzz_points(change.message, change.flips);
    }
    return 0;
}
