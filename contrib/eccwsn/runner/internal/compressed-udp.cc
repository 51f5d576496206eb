// SPDX-License-Identifier: GPL-2.0-only

#include "compressed-udp.h"

#include "../../model/link/internal/default-attributes.h"
#include "../../model/link/internal/purpose-tag.h"

#include "ns3/eccwsn-lr-wpan-net-device.h"
#include "ns3/eccwsn-message.h"
#include "ns3/eccwsn-tree-routing.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/radio-net-device.h"
#include "ns3/sixlowpan-header.h"
#include "ns3/sixlowpan-net-device.h"
#include "ns3/udp-header.h"
#include "ns3/udp-socket.h"

#include <array>
#include <typeinfo>

namespace ns3
{

namespace
{

using Iphc = SixLowPanIphc;

/// The station whose address ends in these two bytes.
uint32_t
ReadStation(const uint8_t* bytes)
{
    return (bytes[0] << 8 | bytes[1]) - 1;
}

std::array<uint8_t, 2>
WriteStation(uint32_t station)
{
    return {static_cast<uint8_t>((station + 1) >> 8), static_cast<uint8_t>(station + 1)};
}

uint8_t
PeekByte(const Packet& packet)
{
    uint8_t first = 0;
    packet.CopyData(&first, 1);
    return first;
}

/// Whether it is UDP between two addresses that context 0 and at most 16 bits give.
bool
IsUsual(const Iphc& header)
{
    return header.GetTf() == Iphc::TF_ELIDED && header.GetNh() && !header.GetCid() &&
           header.GetSac() && header.GetSam() >= Iphc::HC_COMPR_16 && !header.GetM() &&
           header.GetDac() && header.GetDam() >= Iphc::HC_COMPR_16;
}

uint16_t
ComputeChecksum(const Packet& payload, UdpHeader header, Ipv6Address from, Ipv6Address to)
{
    header.EnableChecksums();
    header.InitializeChecksum(from, to, Ipv6Header::IPV6_UDP);
    const auto datagram = payload.Copy();
    datagram->AddHeader(header);
    datagram->PeekHeader(header);
    return header.GetChecksum();
}

} // namespace

void
CompressedUdp::Install(const EccwsnRouting& routing)
{
    const auto& mesh = routing.GetMesh();
    if (typeid(routing) != typeid(EccwsnTreeRouting) || mesh.mac->GetFormat().longAddresses ||
        !HasDefaultAttributes<SixLowPanNetDevice, Ipv6L3Protocol, Ipv6, UdpSocket>())
    {
        return;
    }
    const auto network = std::make_shared<Network>(Network{&routing, {}, {}});
    for (uint32_t station = 0; station < mesh.devices.GetN(); ++station)
    {
        const auto link = mesh.mac->GetDevice(station, mesh.sink);
        const auto ipv6 = link->GetNode()->GetObject<Ipv6>();
        const int32_t interface = ipv6->GetInterfaceForDevice(mesh.devices.Get(station));
        network->linkAddresses.push_back(link->GetAddress());
        network->addresses.push_back(ipv6->GetAddress(interface, 1).GetAddress());

        const auto attachTo = [&](const auto& device) {
            const auto bypass = CreateObject<CompressedUdp>(network, station, link);
            link->GetNode()->AggregateObject(bypass);
            device->SetBypass([self = PeekPointer(bypass)](const Packet& payload, uint16_t source) {
                return self->Receive(payload, source - 1);
            });
        };
        if (const auto own = DynamicCast<RadioNetDevice>(link))
        {
            attachTo(own);
        }
        else if (const auto csma = DynamicCast<EccwsnLrWpanNetDevice>(link))
        {
            attachTo(csma);
        }
    }
}

CompressedUdp::CompressedUdp(std::shared_ptr<const Network> network,
                             uint32_t station,
                             Ptr<NetDevice> link)
    : m_network(std::move(network)),
      m_station(station),
      m_link(link)
{
}

void
CompressedUdp::DoDispose()
{
    receivers.clear();
    m_link = nullptr;
}

bool
CompressedUdp::Send(const Packet& payload, uint16_t fromPort, Ipv6Address to, uint16_t port)
{
    std::array<uint8_t, 16> bytes{};
    to.GetBytes(bytes.data());
    const uint32_t station = ReadStation(&bytes[14]);
    const auto& addresses = m_network->addresses;
    if (station >= addresses.size() || addresses[station] != to || station == m_station)
    {
        return false;
    }
    SixLowPanUdpNhcExtension header;
    header.SetPorts(SixLowPanUdpNhcExtension::PORTS_LAST_SRC_LAST_DST); // As all of ours allow.
    header.SetSrcPort(fromPort);
    header.SetDstPort(port);
    if (Node::ChecksumEnabled())
    {
        UdpHeader whole;
        whole.SetSourcePort(fromPort);
        whole.SetDestinationPort(port);
        header.SetChecksum(ComputeChecksum(payload, whole, addresses[m_station], to));
    }
    const auto datagram = payload.Copy();
    PurposeTag::Set(*datagram, EccwsnMessage::GetPurposeOf(port));
    datagram->AddHeader(header);
    return Forward(datagram, {m_station, station, RoutingTree::MAX_HOPS});
}

bool
CompressedUdp::Receive(const Packet& payload, uint32_t neighbour)
{
    if (SixLowPanDispatch::GetDispatchType(PeekByte(payload)) != SixLowPanDispatch::LOWPAN_IPHC)
    {
        return false;
    }
    const auto datagram = payload.Copy();
    Iphc header;
    datagram->RemoveHeader(header);
    if (!IsUsual(header) || SixLowPanDispatch::GetNhcDispatchType(PeekByte(*datagram)) !=
                                SixLowPanDispatch::LOWPAN_UDPNHC)
    {
        return false;
    }
    const uint32_t from =
        header.GetSam() == Iphc::HC_COMPR_0 ? neighbour : ReadStation(header.GetSrcInlinePart());
    const uint32_t to =
        header.GetDam() == Iphc::HC_COMPR_0 ? m_station : ReadStation(header.GetDstInlinePart());
    if (std::max(from, to) >= m_network->addresses.size())
    {
        return false;
    }
    if (to != m_station)
    {
        const uint8_t hopLimit = header.GetHopLimit();
        return hopLimit > 1 && Forward(datagram, {from, to, static_cast<uint8_t>(hopLimit - 1)});
    }
    SixLowPanUdpNhcExtension udp;
    datagram->RemoveHeader(udp);
    const auto receiver = receivers.find(EccwsnMessage::REPORT | udp.GetDstPort());
    if (udp.GetPorts() != SixLowPanUdpNhcExtension::PORTS_LAST_SRC_LAST_DST ||
        receiver == receivers.end())
    {
        return false;
    }
    receiver->second(m_network->addresses[from], *datagram);
    return true;
}

bool
CompressedUdp::Forward(Ptr<Packet> datagram, const Path& path)
{
    const auto next = m_network->routing->GetBestTree().GetNextHop(m_station, path.to);
    if (!next)
    {
        return false;
    }
    // RFC 6282 leaves out three hop limits, and an address that is the frame's own.
    Iphc header;
    header.SetTf(Iphc::TF_ELIDED);
    header.SetNh(true);
    header.SetHlim(path.hopLimit == 255  ? Iphc::HLIM_COMPR_255
                   : path.hopLimit == 64 ? Iphc::HLIM_COMPR_64
                   : path.hopLimit == 1  ? Iphc::HLIM_COMPR_1
                                         : Iphc::HLIM_INLINE);
    header.SetHopLimit(path.hopLimit);
    header.SetSac(true);
    header.SetSam(path.from == m_station ? Iphc::HC_COMPR_0 : Iphc::HC_COMPR_16);
    header.SetSrcInlinePart(WriteStation(path.from).data(), 2);
    header.SetDac(true);
    header.SetDam(path.to == *next ? Iphc::HC_COMPR_0 : Iphc::HC_COMPR_16);
    header.SetDstInlinePart(WriteStation(path.to).data(), 2);
    datagram->AddHeader(header);
    if (datagram->GetSize() > m_link->GetMtu())
    {
        return false;
    }
    m_link->Send(datagram, m_network->linkAddresses[*next], 0); // Frames name no protocol.
    return true;
}

} // namespace ns3
