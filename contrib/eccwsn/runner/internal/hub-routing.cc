// SPDX-License-Identifier: GPL-2.0-only

#include "hub-routing.h"

#include "ns3/ipv6-route.h"
#include "ns3/net-device.h"

namespace ns3
{

HubRouting::HubRouting(uint32_t spokes, Ipv6Address address)
    : m_spokes(spokes),
      m_address(address)
{
}

void
HubRouting::DoDispose()
{
    m_devices.clear();
    Ipv6StaticRouting::DoDispose();
}

void
HubRouting::AddSpoke(Ipv6Address address, Ptr<NetDevice> device)
{
    m_devices[address] = device;
}

bool
HubRouting::IsSpoke(uint32_t interface) const
{
    return interface >= 1 && interface <= m_spokes;
}

Ptr<Ipv6Route>
HubRouting::FindSpoke(Ipv6Address destination) const
{
    const auto entry = m_devices.find(destination);
    if (entry == m_devices.end())
    {
        return nullptr;
    }
    auto route = Create<Ipv6Route>();
    route->SetDestination(destination);
    route->SetSource(m_address);
    route->SetOutputDevice(entry->second);
    return route;
}

Ptr<Ipv6Route>
HubRouting::RouteOutput(Ptr<Packet> packet,
                        const Ipv6Header& header,
                        Ptr<NetDevice> device,
                        Socket::SocketErrno& error)
{
    error = Socket::ERROR_NOTERROR;
    const auto route = FindSpoke(header.GetDestination());
    return route ? route : Ipv6StaticRouting::RouteOutput(packet, header, device, error);
}

bool
HubRouting::RouteInput(Ptr<const Packet> packet,
                       const Ipv6Header& header,
                       Ptr<const NetDevice> device,
                       const UnicastForwardCallback& forward,
                       const MulticastForwardCallback& multicast,
                       const LocalDeliverCallback& deliver,
                       const ErrorCallback& error)
{
    if (const auto route = FindSpoke(header.GetDestination()))
    {
        forward(device, route, packet, header);
        return true;
    }
    return Ipv6StaticRouting::RouteInput(packet,
                                         header,
                                         device,
                                         forward,
                                         multicast,
                                         deliver,
                                         error);
}

void
HubRouting::NotifyInterfaceUp(uint32_t interface)
{
    if (!IsSpoke(interface))
    {
        Ipv6StaticRouting::NotifyInterfaceUp(interface);
    }
}

void
HubRouting::NotifyAddRoute(Ipv6Address network,
                           Ipv6Prefix prefix,
                           Ipv6Address nextHop,
                           uint32_t interface,
                           Ipv6Address prefixToUse)
{
    if (!IsSpoke(interface))
    {
        Ipv6StaticRouting::NotifyAddRoute(network, prefix, nextHop, interface, prefixToUse);
    }
}

} // namespace ns3
