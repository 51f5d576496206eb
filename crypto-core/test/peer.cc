// One side of a link on standard input and output, for tests against other implementations. peers/sides.py
// explains the lines.

#include "certificate.h"
#include "eccwsn/crypto/command_endpoint.h"
#include "eccwsn/crypto/portable/protocol/x509.h"
#include "host_endpoint.h"
#include "spans.h"

#include <boost/algorithm/hex.hpp>
#include <iostream>

namespace {

using namespace eccwsn::crypto;

constexpr NodeId sensor = 1, sink = 2;

void print(std::string_view label, View bytes)
{
    if (bytes.size == 0) return;
    std::cout << label << ' ';
    boost::algorithm::hex(bytes.data, bytes.data + bytes.size, std::ostream_iterator<char>(std::cout));
    std::cout << '\n';
}

KeyedParty<AnySuite> holder_of(const AnySuite* suite, const IssuedKeys& issued)
{
    KeyedParty<AnySuite> holder(suite);
    Reader keys(view_into(issued.keys));
    holder.install(keys, issued.tables);
    return holder;
}

class Peer {
public:
    Peer(const Scheme& scheme, Role role, uint64_t seed)
        : scheme(scheme), role(role), issuer(scheme, seed), suite(issuer.suite(role)),
          self(role == Role::initiator ? sensor : sink),
          issued(issuer.issue(self, sensor + sink - self, role)),
          endpoint(make_endpoint(scheme, suite, issued))
    {}

    void obey(const std::string& command, const Bytes& bytes)
    {
        if (command == "keys") print_keys();
        if (command == "trust") trust(bytes);
        if (command == "connect") print_step(endpoint->connect(), "");
        if (command == "timeout") print_step(endpoint->retransmit(), "");
        if (command == "handle") print_step(endpoint->handle(bytes), "");
        auto& commands = dynamic_cast<CommandEndpoint&>(*endpoint);
        if (command == "seal")
            print_step(role == Role::initiator ? endpoint->seal(bytes) : commands.seal_command(bytes), "out");
        if (command == "open")
            print_step(role == Role::responder ? endpoint->open(bytes) : commands.open_command(bytes),
                       "data");
        std::cout << (endpoint->ready() ? "ready" : "unready") << '\n' << std::flush;
    }

private:
    static void print_step(const Step& step, std::string_view report_label)
    {
        for (const Bytes& message : step.messages()) print("out", view_into(message));
        print(report_label, view_into(step.report));
    }

    void print_keys()
    {
        const auto own = holder_of(suite, issued);
        print("pair-key", own.pair_key.view());
        if (scheme.curve.empty()) return;
        const auto other = holder_of(suite, issuer.issue(sensor + sink - self, self, role));
        print("public-key", view_into(key_info_of(own, other.peer_key)));
        print("peer-private-key", {other.private_key.bytes, suite->scalars().n.size});
        if (scheme.credentials == Credentials::cert)
            print("authority", view_into(key_info_of(own, own.authority_key())));
    }

    /// Puts a SubjectPublicKeyInfo in the place of the authority's key or, without one, of the peer's.
    void trust(const Bytes& key_info)
    {
        const auto own = holder_of(suite, issued);
        AnySuite::Point key{};
        if (!X509Identity<AnySuite>::read_key_info(own, key, view_into(key_info)))
            throw std::invalid_argument("no key");
        const auto old = scheme.credentials == Credentials::cert ? own.authority_key() : own.peer_key;
        const auto place =
            std::ranges::search(issued.keys, std::span(old.coordinates, suite->coordinate_bytes()));
        std::copy_n(key.coordinates, place.size(), place.begin());
        endpoint = make_endpoint(scheme, suite, issued);
    }

    Scheme scheme;
    Role role;
    KeyIssuer issuer;
    const AnySuite* suite;
    NodeId self;
    IssuedKeys issued;
    std::unique_ptr<Endpoint> endpoint;
};

} // namespace

int main(int count, char** arguments)
try {
    if (count != 4) throw std::invalid_argument("usage: eccwsn-peer SCHEME initiator|responder SEED");
    Peer peer(Scheme::parse(arguments[1]),
              std::string_view(arguments[2]) == "initiator" ? Role::initiator : Role::responder,
              std::stoull(arguments[3]));
    for (std::string command, digits; std::cin >> command && std::getline(std::cin, digits);) {
        Bytes bytes;
        boost::algorithm::unhex(digits.substr(std::min<size_t>(1, digits.size())), std::back_inserter(bytes));
        peer.obey(command, bytes);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
