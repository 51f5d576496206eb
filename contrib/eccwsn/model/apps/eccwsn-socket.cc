// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-socket.h"

#include "internal/udp-bypass.h"

#include "ns3/abort.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/udp-socket-factory.h"

namespace ns3
{

EccwsnSocket::EccwsnSocket(Ptr<Node> node, EccwsnMessage::Port port, Receiver receiver)
    : m_receiver(std::move(receiver)),
      m_port(port),
      m_transport(node->GetObject<EccwsnTransport>()),
      m_bypass(PeekPointer(node->GetObject<EccwsnUdpBypass>()))
{
    const auto receiveWhole = [this](Ipv6Address from, const Packet& message) {
        m_receiver(from, EccwsnMessage::FromDatagram(message));
    };
    if (m_transport)
    {
        m_transport->Bind(port, receiveWhole);
        return;
    }
    if (m_bypass)
    {
        m_bypass->receivers[port] = receiveWhole;
    }
    const auto bind = [&](const Address& address) {
        auto socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
        const int error = socket->Bind(address);
        NS_ABORT_MSG_IF(error,
                        "UDP port " << port << " or its segments' is taken on node "
                                    << node->GetId());
        socket->SetRecvCallback(MakeCallback(&EccwsnSocket::Receive, this));
        return socket;
    };
    const uint16_t segmentPort = port + EccwsnMessage::SEGMENT_PORT_OFFSET;
    if (node->GetObject<Ipv4>())
    {
        m_ipv4 = {bind(InetSocketAddress(Ipv4Address::GetAny(), port)),
                  bind(InetSocketAddress(Ipv4Address::GetAny(), segmentPort))};
    }
    if (node->GetObject<Ipv6>())
    {
        m_ipv6 = {bind(Inet6SocketAddress(Ipv6Address::GetAny(), port)),
                  bind(Inet6SocketAddress(Ipv6Address::GetAny(), segmentPort))};
    }
}

void
EccwsnSocket::Send(const EccwsnMessage& message, Ipv6Address to, EccwsnMessage::Port port)
{
    if (m_transport)
    {
        m_transport->Send(message.ToPacket(), to, port, EccwsnMessage::GetPurposeOf(port));
        return;
    }
    const uint16_t number = port + (message.IsSegmented() ? EccwsnMessage::SEGMENT_PORT_OFFSET : 0);
    const bool isIpv4 = to.IsIpv4MappedAddress();
    const auto socket = isIpv4 ? m_ipv4.whole : m_ipv6.whole;
    const Address address = isIpv4 ? Address(InetSocketAddress(to.GetIpv4MappedAddress(), number))
                                   : Address(Inet6SocketAddress(to, number));
    for (const auto& datagram : message.ToDatagrams(++m_sent))
    {
        if (m_bypass && m_bypass->Send(*datagram, m_port, to, number))
        {
            continue;
        }
        if (!socket || socket->SendTo(datagram, 0, address) < 0)
        {
            message.CountLoss(EccwsnCounters::LOST_TO_ROUTING);
        }
    }
}

Ptr<EccwsnTransport>
EccwsnSocket::GetTransport() const
{
    return m_transport;
}

void
EccwsnSocket::Close()
{
    if (m_transport)
    {
        m_transport->Bind(m_port, {});
    }
    if (m_bypass)
    {
        m_bypass->receivers.erase(m_port);
    }
    for (const auto& socket : {m_ipv4.whole, m_ipv4.segments, m_ipv6.whole, m_ipv6.segments})
    {
        if (socket)
        {
            socket->Close();
        }
    }
}

void
EccwsnSocket::Receive(Ptr<Socket> socket)
{
    Address from;
    while (const auto datagram = socket->RecvFrom(from))
    {
        const Ipv6Address sender =
            InetSocketAddress::IsMatchingType(from)
                ? Ipv6Address::MakeIpv4MappedAddress(InetSocketAddress::ConvertFrom(from).GetIpv4())
                : Inet6SocketAddress::ConvertFrom(from).GetIpv6();
        std::optional message = EccwsnMessage::FromDatagram(*datagram);
        if (socket == m_ipv4.segments || socket == m_ipv6.segments)
        {
            message = m_partial[sender].Add(*message);
        }
        if (message)
        {
            m_receiver(sender, *message);
        }
    }
}

} // namespace ns3
