// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-socket.h"

#include "ns3/application.h"
#include "ns3/eccwsn-cpu.h"

namespace ns3
{

class EccwsnCommandIssuer;

/**
 * @ingroup eccwsn
 * The responder: it answers handshakes, opens reports and compares each with the reading that was
 * taken. Sensors run one too if neighbours exchange keys with them. The node needs an EccwsnCpu and
 * UDP.
 */
class EccwsnSinkApplication : public Application
{
  public:
    using NodeId = eccwsn::crypto::NodeId; //!< The id of a peer's node.

    /// @return The object TypeId.
    static TypeId GetTypeId();

    /// Sets the keys, before any peer is added.
    void SetDeployment(std::shared_ptr<eccwsn::crypto::Deployment> deployment);
    /// Adds an initiator whose readings have `payloadBytes`, before the application starts.
    void AddPeer(NodeId id, Ipv6Address address, uint32_t payloadBytes);
    /// Lets the peer at `address` send from `alias` too.
    void AddAlias(Ipv6Address alias, Ipv6Address address);
    /// @return The number of peers.
    size_t GetNPeers() const;
    /// @return The keys.
    const std::shared_ptr<eccwsn::crypto::Deployment>& GetDeployment() const;
    int64_t AssignStreams(int64_t stream) override;
    /// Forgets what lives in RAM. The processor must have dropped its work.
    void Reboot();

    /// The signature of the trace source Delivered.
    using DeliveredCallback = void (*)(NodeId sensor, Time latency);
    /// The signature of the trace sources Rx and Tx. The port is the destination's.
    using MessageCallback = void (*)(NodeId sensor, uint16_t port, const EccwsnMessage& message);

  private:
    /// An initiator.
    struct Peer
    {
        NodeId id;                                          //!< Its node.
        uint32_t payloadBytes;                              //!< Of its readings.
        std::unique_ptr<eccwsn::crypto::Endpoint> endpoint; //!< This side of the link.
    };

    void StartApplication() override;
    void StopApplication() override;
    void DoDispose() override;

    /// Queues the work for a message that came to `port`.
    void Receive(EccwsnMessage::Port port, Ipv6Address from, const EccwsnMessage& message);
    /// Sends `answer`.
    void Answer(const Peer& peer, Ipv6Address address, const EccwsnMessage& answer);
    /// Judges a report that the scheme has accepted as `plaintext`.
    void Accept(const Peer& peer,
                const EccwsnMessage& report,
                const eccwsn::crypto::Bytes& plaintext);

    Time m_commandPeriod;       //!< Between commands to one sensor.
    uint32_t m_commandBytes{0}; //!< Of each.
    std::vector<std::shared_ptr<EccwsnCommandIssuer>> m_issuers; //!< One for each peer, or none.
    uint32_t m_maxBacklog{0};                                    //!< Messages at the processor.
    std::shared_ptr<eccwsn::crypto::Deployment> m_deployment;    //!< The keys.
    Ptr<EccwsnCpu> m_cpu;                                        //!< The node's processor.
    std::map<Ipv6Address, Peer> m_peers;                         //!< By address.
    std::map<Ipv6Address, Ipv6Address> m_aliases;                //!< Further addresses of peers.
    std::unique_ptr<EccwsnSocket> m_reports;    //!< Set while the application runs.
    std::unique_ptr<EccwsnSocket> m_handshakes; //!< Set while the application runs.

    using MessageTrace = TracedCallback<NodeId, uint16_t, const EccwsnMessage&>; //!< See above.
    MessageTrace m_rxTrace;                        //!< A message arrived.
    MessageTrace m_txTrace;                        //!< A handshake message left.
    MessageTrace m_deceivedTrace;                  //!< A false report was accepted.
    TracedCallback<NodeId, Time> m_deliveredTrace; //!< A reading arrived intact.
    TracedCallback<> m_overloadTrace;              //!< A message found the backlog full.
};

} // namespace ns3
