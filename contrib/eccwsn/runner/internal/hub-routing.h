// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/ipv6-static-routing.h"

#include <map>

namespace ns3
{

/**
 * Static routing for a node with a wire to each of thousands of others, its spokes. ns-3 would keep
 * their routes in a list, and search it for each new one and for each packet.
 */
class HubRouting : public Ipv6StaticRouting
{
  public:
    /// The interfaces from 1 to `spokes` lead to them. They know the hub by `address`.
    HubRouting(uint32_t spokes, Ipv6Address address);

    void AddSpoke(Ipv6Address address, Ptr<NetDevice> device);

    Ptr<Ipv6Route> RouteOutput(Ptr<Packet> packet,
                               const Ipv6Header& header,
                               Ptr<NetDevice> device,
                               Socket::SocketErrno& error) override;
    bool RouteInput(Ptr<const Packet> packet,
                    const Ipv6Header& header,
                    Ptr<const NetDevice> device,
                    const UnicastForwardCallback& forward,
                    const MulticastForwardCallback& multicast,
                    const LocalDeliverCallback& deliver,
                    const ErrorCallback& error) override;
    void NotifyInterfaceUp(uint32_t interface) override;
    void NotifyAddRoute(Ipv6Address network,
                        Ipv6Prefix prefix,
                        Ipv6Address nextHop,
                        uint32_t interface,
                        Ipv6Address prefixToUse) override;

  private:
    void DoDispose() override;
    bool IsSpoke(uint32_t interface) const;
    Ptr<Ipv6Route> FindSpoke(Ipv6Address destination) const;

    uint32_t m_spokes;
    Ipv6Address m_address;
    std::map<Ipv6Address, Ptr<NetDevice>> m_devices; ///< By the address of the spoke.
};

} // namespace ns3
