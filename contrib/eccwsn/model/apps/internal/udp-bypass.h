// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/ipv6-address.h"
#include "ns3/object.h"
#include "ns3/packet.h"

#include <functional>
#include <map>

namespace ns3
{

/**
 * A quicker way than ns-3's UDP and IPv6 to the same frames, for some datagrams. Where a node has
 * one, EccwsnSocket tries it first.
 */
class EccwsnUdpBypass : public Object
{
  public:
    /// Takes a datagram's payload and its sender.
    using Receiver = std::function<void(Ipv6Address from, const Packet& payload)>;

    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("ns3::EccwsnUdpBypass").SetParent<Object>().SetGroupName("Eccwsn");
        return tid;
    }

    /// @return Whether it has sent the datagram. If not, that is left to UDP.
    virtual bool Send(const Packet& payload, uint16_t fromPort, Ipv6Address to, uint16_t port) = 0;

    std::map<uint16_t, Receiver> receivers; ///< By port. What is for another is left to UDP.
};

} // namespace ns3
