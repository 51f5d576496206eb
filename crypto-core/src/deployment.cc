#include "built_in.h"
#include "host_endpoint.h"

namespace eccwsn::crypto {
namespace {

class HostDeployment final : public Deployment {
public:
    HostDeployment(const Scheme& scheme, uint64_t seed) : deployed(scheme), issuer(scheme, seed) {}

    const Scheme& scheme() const override { return deployed; }

    std::unique_ptr<Endpoint> endpoint(NodeId self, NodeId peer, Role role) override
    {
        uint32_t* const counter = role == Role::initiator ? &sent_counters[{self, peer}] : nullptr;
        return make_endpoint(deployed, issuer.suite(role), issuer.issue(self, peer, role), counter);
    }

    std::unique_ptr<Endpoint> impostor(NodeId victim, NodeId peer) override
    {
        return make_endpoint(deployed, issuer.suite(Role::initiator),
                             issuer.issue(victim, peer, Role::initiator, true),
                             &sent_counters[{victim, peer}], true);
    }

private:
    Scheme deployed;
    KeyIssuer issuer;
    std::map<std::pair<NodeId, NodeId>, uint32_t> sent_counters;
};

} // namespace

std::shared_ptr<Deployment> BuiltInProtocol::deploy(const Scheme&, uint64_t seed) const
{
    return std::make_shared<HostDeployment>(scheme, seed);
}

} // namespace eccwsn::crypto
