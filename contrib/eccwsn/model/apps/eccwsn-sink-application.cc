// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-sink-application.h"

#include "internal/commands.h"

#include "ns3/abort.h"
#include "ns3/eccwsn-logbook.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnSinkApplication");
NS_OBJECT_ENSURE_REGISTERED(EccwsnSinkApplication);

TypeId
EccwsnSinkApplication::GetTypeId()
{
    using Self = EccwsnSinkApplication;
    static TypeId tid =
        TypeId("ns3::EccwsnSinkApplication")
            .SetParent<Application>()
            .SetGroupName("Eccwsn")
            .AddConstructor<Self>()
            .AddAttribute("MaxBacklog",
                          "A message is dropped if the processor has this many steps to do.",
                          UintegerValue(32),
                          MakeUintegerAccessor(&Self::m_maxBacklog),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("CommandPeriod",
                          "The time between sealed commands to each peer that is added from now "
                          "on. Zero means never.",
                          TimeValue(Time(0)),
                          MakeTimeAccessor(&Self::m_commandPeriod),
                          MakeTimeChecker(Time(0), Years(20)))
            .AddAttribute("CommandBytes",
                          "The size of a command.",
                          UintegerValue(16),
                          MakeUintegerAccessor(&Self::m_commandBytes),
                          MakeUintegerChecker<uint32_t>(1, 1024))
            .AddTraceSource("Rx",
                            "A report or a handshake message arrived.",
                            MakeTraceSourceAccessor(&Self::m_rxTrace),
                            "ns3::EccwsnSinkApplication::MessageCallback")
            .AddTraceSource("Tx",
                            "A handshake message was sent.",
                            MakeTraceSourceAccessor(&Self::m_txTrace),
                            "ns3::EccwsnSinkApplication::MessageCallback")
            .AddTraceSource("Delivered",
                            "A report was opened, and holds the reading that was taken.",
                            MakeTraceSourceAccessor(&Self::m_deliveredTrace),
                            "ns3::EccwsnSinkApplication::DeliveredCallback")
            .AddTraceSource("Deceived",
                            "The scheme accepted a report that was replayed, forged or altered.",
                            MakeTraceSourceAccessor(&Self::m_deceivedTrace),
                            "ns3::EccwsnSinkApplication::MessageCallback")
            .AddTraceSource("Overload",
                            "A message was dropped because the backlog was full.",
                            MakeTraceSourceAccessor(&Self::m_overloadTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

void
EccwsnSinkApplication::SetDeployment(std::shared_ptr<eccwsn::crypto::Deployment> deployment)
{
    m_deployment = std::move(deployment);
}

void
EccwsnSinkApplication::AddPeer(NodeId id, Ipv6Address address, uint32_t payloadBytes)
{
    NS_ABORT_MSG_UNLESS(m_deployment && GetNode(), "Peers need a deployment and a node");
    m_peers[address] = {
        id,
        payloadBytes,
        m_deployment->endpoint(GetNode()->GetId(), id, eccwsn::crypto::Role::responder)};
    if (!m_commandPeriod.IsZero())
    {
        const auto send = [this, address](const EccwsnMessage& command) {
            if (m_handshakes)
            {
                m_handshakes->Send(command, address, EccwsnMessage::COMMAND);
            }
        };
        m_issuers.push_back(std::make_shared<EccwsnCommandIssuer>(*m_peers[address].endpoint,
                                                                  m_deployment->scheme().name,
                                                                  id,
                                                                  m_commandBytes,
                                                                  send));
    }
}

int64_t
EccwsnSinkApplication::AssignStreams(int64_t stream)
{
    for (const auto& issuer : m_issuers)
    {
        issuer->GetTimer().SetStream(stream++);
    }
    return static_cast<int64_t>(m_issuers.size());
}

void
EccwsnSinkApplication::AddAlias(Ipv6Address alias, Ipv6Address address)
{
    m_aliases[alias] = address;
}

size_t
EccwsnSinkApplication::GetNPeers() const
{
    return m_peers.size();
}

const std::shared_ptr<eccwsn::crypto::Deployment>&
EccwsnSinkApplication::GetDeployment() const
{
    return m_deployment;
}

void
EccwsnSinkApplication::StartApplication()
{
    m_cpu = GetNode()->GetObject<EccwsnCpu>();
    NS_ABORT_MSG_UNLESS(m_cpu, "The sink's node has no EccwsnCpu");
    const auto bind = [this](EccwsnMessage::Port port) {
        return std::make_unique<EccwsnSocket>(
            GetNode(),
            port,
            std::bind_front(&EccwsnSinkApplication::Receive, this, port));
    };
    m_reports = bind(EccwsnMessage::REPORT);
    m_handshakes = bind(EccwsnMessage::HANDSHAKE);
    for (const auto& issuer : m_issuers)
    {
        issuer->Start(m_cpu, m_commandPeriod);
    }
    for (const auto& [address, peer] : m_peers)
    {
        m_cpu->Submit([endpoint = peer.endpoint.get()] { return endpoint->set_up(); },
                      [busy = EccwsnLogbook::Get().Begin(GetNode())](const EccwsnCpu::Step&) {});
    }
}

void
EccwsnSinkApplication::StopApplication()
{
    for (const auto& issuer : m_issuers)
    {
        issuer->GetTimer().Stop();
    }
    if (m_reports)
    {
        m_reports->Close();
        m_handshakes->Close();
        m_reports.reset();
        m_handshakes.reset();
    }
}

void
EccwsnSinkApplication::DoDispose()
{
    m_issuers.clear();
    m_peers.clear();
    m_cpu = nullptr;
    m_reports.reset();
    m_handshakes.reset();
    Application::DoDispose();
}

void
EccwsnSinkApplication::Reboot()
{
    for (const auto& [address, peer] : m_peers)
    {
        peer.endpoint->reboot();
    }
}

void
EccwsnSinkApplication::Receive(EccwsnMessage::Port port,
                               Ipv6Address from,
                               const EccwsnMessage& message)
{
    const auto alias = m_aliases.find(from);
    const auto known = m_peers.find(alias != m_aliases.end() ? alias->second : from);
    if (known == m_peers.end())
    {
        return;
    }
    if (m_cpu->GetBacklog() >= m_maxBacklog)
    {
        NS_LOG_INFO("has no room for a message from " << from);
        EccwsnLogbook::Get().Count(EccwsnCounters::OVERLOADS);
        message.CountLoss(EccwsnCounters::LOST_TO_PROCESSOR);
        m_overloadTrace();
        return;
    }
    const Peer& peer = known->second;
    m_rxTrace(peer.id, port, message);

    const bool isReport = port == EccwsnMessage::REPORT;
    const auto kept = std::make_shared<const EccwsnMessage>(message);
    m_cpu->Submit(
        [&peer, isReport, kept] {
            return isReport ? peer.endpoint->open(kept->bytes) : peer.endpoint->handle(kept->bytes);
        },
        [this, &peer, isReport, kept, from](const EccwsnCpu::Step& step) {
            const auto conclude = [this, &peer, isReport, kept, from](const EccwsnCpu::Step& done) {
                if (done.status == eccwsn::crypto::Status::ok && (isReport || !done.report.empty()))
                {
                    Accept(peer, *kept, done.report);
                }
                else if (done.status != eccwsn::crypto::Status::ok)
                {
                    const bool keyless = done.status == eccwsn::crypto::Status::unexpected ||
                                         !done.handshake.empty();
                    kept->CountLoss(keyless ? EccwsnCounters::LOST_TO_SESSION
                                            : EccwsnCounters::LOST_TO_FORGERY);
                }
                for (const auto& answer : done.messages())
                {
                    Answer(peer, from, {answer});
                }
            };
            if (step.remote_s > 0)
            {
                Simulator::Schedule(Seconds(step.remote_s), [this, conclude, step] {
                    if (m_cpu->IsOn())
                    {
                        conclude(step);
                    }
                });
            }
            else
            {
                conclude(step);
            }
        });
}

void
EccwsnSinkApplication::Answer(const Peer& peer, Ipv6Address address, const EccwsnMessage& answer)
{
    if (m_handshakes)
    {
        EccwsnLogbook::Get().Count(EccwsnCounters::HANDSHAKE_BYTES,
                                   static_cast<double>(answer.bytes.size()));
        m_txTrace(peer.id, EccwsnMessage::INITIATOR, answer);
        m_handshakes->Send(answer, address, EccwsnMessage::INITIATOR);
    }
}

void
EccwsnSinkApplication::Accept(const Peer& peer,
                              const EccwsnMessage& report,
                              const eccwsn::crypto::Bytes& plaintext)
{
    if (report.origin == EccwsnMessage::Origin::GENUINE &&
        plaintext == EccwsnMessage::MakeReading(peer.id, report.sensed, peer.payloadBytes))
    {
        NS_LOG_INFO("has the reading of " << report.sensed.As(Time::S) << " from node " << peer.id);
        EccwsnLogbook::Get().CountDelivery(peer.id, Simulator::Now() - report.sensed);
        m_deliveredTrace(peer.id, Simulator::Now() - report.sensed);
    }
    else
    {
        constexpr std::array byOrigin{EccwsnCounters::ALTERED,
                                      EccwsnCounters::REPLAYS_ACCEPTED,
                                      EccwsnCounters::FORGERIES_ACCEPTED};
        EccwsnLogbook::Get().Count(byOrigin.at(static_cast<size_t>(report.origin)));
        report.CountLoss(EccwsnCounters::LOST_TO_FORGERY);
        m_deceivedTrace(peer.id, EccwsnMessage::REPORT, report);
    }
}

} // namespace ns3
