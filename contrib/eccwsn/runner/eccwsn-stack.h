// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-scenario.h"

#include "ns3/eccwsn-routing.h"
#include "ns3/node-container.h"
#include "ns3/tree-routing.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * A network's layers from the channel up to UDP: MAC, 6LoWPAN, IPv6 and routing, or a MAC with an
 * EccwsnTransport.
 */
class EccwsnStack
{
  public:
    /**
     * Throws eccwsn::InputError.
     *
     * @param stations The scenario's nodes, then any outsider, which relays for nobody.
     */
    EccwsnStack(const EccwsnScenario& scenario, std::vector<EccwsnMac::Station> stations);

    /**
     * On a MAC with routers, chooses them unless `scenario` names them, and takes their batteries
     * away. Gateways lose theirs too. To be called before `nodes`, which have their positions, get
     * their hardware.
     */
    static void PlaceRouters(EccwsnScenario& scenario, const NodeContainer& nodes);

    /// Takes a station off the air for good, and routes around it.
    void Remove(uint32_t station);
    /// A station loses its queues, and what it knows of the network.
    void Reboot(uint32_t station);

    /// @return The link layer.
    Ptr<EccwsnMac> GetMac() const;
    /// @return The routing; null on wires and without IP.
    Ptr<EccwsnRouting> GetRouting() const;
    /// @return Each station's next hop to the sink.
    const EccwsnMac::Parents& GetParents() const;
    /// @return The length of a station's route; zero without one.
    uint32_t GetHops(uint32_t station) const;
    /// @return The stations that `station` has a good link with.
    std::vector<uint32_t> GetNeighbours(uint32_t station) const;
    /// @return The address at which `peer` reaches `station` through the network.
    Ipv6Address GetAddress(uint32_t station, uint32_t peer) const;
    /// @return The address at which its neighbours reach `station` directly.
    Ipv6Address GetLinkLocalAddress(uint32_t station) const;

  private:
    /// Makes the routing, and gives the MAC the scenario's options. Throws eccwsn::InputError.
    void Configure(const EccwsnScenario& scenario);
    /// Bills each node for its stack's work and its link layer's cipher.
    void BillWork(const EccwsnScenario& scenario);
    /// @return Whether the applications run on UDP, and not on the MAC's own transport.
    bool HasIp() const;
    /// Takes the routes of a MAC that has its own.
    void AskForParents();
    /// Installs 6LoWPAN, addresses and routing on 802.15.4.
    void InstallWireless(const EccwsnScenario& scenario, const LinkModel& links);
    /// Installs addresses and static routes on point-to-point links.
    void InstallWired();

    std::vector<EccwsnMac::Station> m_stations; //!< By index.
    uint32_t m_sink;                            //!< Its index.
    Ptr<EccwsnMac> m_mac;                       //!< The link layer.
    Ptr<EccwsnRouting> m_routing;               //!< On 802.15.4.
    std::vector<bool> m_relays;                 //!< By station, whether it may be a parent.
    EccwsnMac::Parents m_starParents;           //!< Without routing.
};

} // namespace ns3
