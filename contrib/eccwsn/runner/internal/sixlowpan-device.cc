// SPDX-License-Identifier: GPL-2.0-only

#include "sixlowpan-device.h"

#include "../../model/link/internal/purpose-tag.h"

#include "ns3/boolean.h"
#include "ns3/eccwsn-message.h"
#include "ns3/ipv6-header.h"
#include "ns3/sixlowpan-header.h"

#include <array>

namespace ns3
{

namespace
{

/// @return What a datagram is for, by its destination port.
EccwsnRadioEnergyModel::Purpose
FindPurpose(const Ipv6Header& header, const Packet& payload)
{
    std::array<uint8_t, 12> bytes{};
    payload.CopyData(bytes.data(), bytes.size());
    const bool hasOption = header.GetNextHeader() == Ipv6Header::IPV6_EXT_HOP_BY_HOP;
    if ((hasOption ? bytes[0] : header.GetNextHeader()) != Ipv6Header::IPV6_UDP)
    {
        return EccwsnRadioEnergyModel::UPKEEP;
    }
    const size_t udp = hasOption ? 8 : 0;
    return EccwsnMessage::GetPurposeOf(bytes[udp + 2] << 8 | bytes[udp + 3]);
}

template <typename FragmentHeader>
void
SetDatagramTag(Packet& fragment, uint16_t tag)
{
    FragmentHeader header;
    fragment.RemoveHeader(header);
    header.SetDatagramTag(tag);
    fragment.AddHeader(header);
}

} // namespace

Ptr<SixLowPanNetDevice>
SixLowPanDevice::Make()
{
    const auto device = CreateObject<SixLowPanDevice>();
    // RFC 6282 lets the checksum go only where another layer checks integrity.
    device->SetAttribute("OmitUdpChecksum", BooleanValue(false));
    device->TraceConnectWithoutContext(
        "Tx",
        MakeCallback(&SixLowPanDevice::Renumber, PeekPointer(device)));
    return device;
}

bool
SixLowPanDevice::Send(Ptr<Packet> packet, const Address& dest, uint16_t protocolNumber)
{
    Ipv6Header header;
    packet->RemoveHeader(header);
    PurposeTag::Set(*packet, FindPurpose(header, *packet));
    header.SetFlowLabel(0); // ns-3's would cost three bytes.
    packet->AddHeader(header);
    return SixLowPanNetDevice::Send(packet, dest, protocolNumber);
}

void
SixLowPanDevice::Renumber(Ptr<const Packet> frame,
                          Ptr<SixLowPanNetDevice> /* device */,
                          uint32_t /* interface */)
{
    uint8_t first = 0;
    frame->CopyData(&first, 1);
    const auto dispatch = SixLowPanDispatch::GetDispatchType(first);
    // The trace is the only place between fragmenting and sending, and has the very packet.
    Packet& fragment = *ConstCast<Packet>(frame);
    if (dispatch == SixLowPanDispatch::LOWPAN_FRAG1)
    {
        SetDatagramTag<SixLowPanFrag1>(fragment, ++m_datagramTag);
    }
    else if (dispatch == SixLowPanDispatch::LOWPAN_FRAGN)
    {
        SetDatagramTag<SixLowPanFragN>(fragment, m_datagramTag);
    }
}

} // namespace ns3
