// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "../../model/apps/internal/udp-bypass.h"

#include "ns3/eccwsn-routing.h"

#include <memory>
#include <vector>

namespace ns3
{

/**
 * Sends, forwards and receives datagrams in 6LoWPAN's compressed form, without ever expanding their
 * headers. It knows the usual ones: UDP in one frame along a tree, between global addresses that
 * derive from short ones.
 */
class CompressedUdp : public EccwsnUdpBypass
{
  public:
    /// What the nodes share.
    struct Network
    {
        const EccwsnRouting* routing;       ///< Its best tree gives the routes.
        std::vector<Address> linkAddresses; ///< By station, as are the next.
        std::vector<Ipv6Address> addresses;
    };

    /// Gives one to every node of an EccwsnStack, if its routing and its attributes allow that.
    static void Install(const EccwsnRouting& routing);

    CompressedUdp(std::shared_ptr<const Network> network, uint32_t station, Ptr<NetDevice> link);

    bool Send(const Packet& payload, uint16_t fromPort, Ipv6Address to, uint16_t port) override;

  private:
    /// What is left of an IPv6 header.
    struct Path
    {
        uint32_t from; ///< A station, as is the next.
        uint32_t to;
        uint8_t hopLimit;
    };

    void DoDispose() override;

    /// @return Whether it has dealt with the payload of a frame from the station `neighbour`.
    bool Receive(const Packet& payload, uint32_t neighbour);
    /// Sends a compressed UDP datagram to the next hop. @return Whether there is one, and it fits.
    bool Forward(Ptr<Packet> datagram, const Path& path);

    std::shared_ptr<const Network> m_network;
    uint32_t m_station;
    Ptr<NetDevice> m_link;
};

} // namespace ns3
