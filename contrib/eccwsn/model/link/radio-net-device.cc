// SPDX-License-Identifier: GPL-2.0-only

#include "radio-net-device.h"

#include "ns3/abort.h"
#include "ns3/lr-wpan-error-model.h"
#include "ns3/node.h"
#include "ns3/spectrum-channel.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(RadioNetDevice);

TypeId
RadioNetDevice::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::RadioNetDevice")
            .SetParent<NetDevice>()
            .SetGroupName("Eccwsn")
            .AddTraceSource("Outcome",
                            "A frame to one neighbour was acknowledged or given up.",
                            MakeTraceSourceAccessor(&RadioNetDevice::m_outcomeTrace),
                            "ns3::RadioNetDevice::OutcomeCallback");
    return tid;
}

RadioNetDevice::RadioNetDevice(MacFormat format, uint16_t address, Ptr<SpectrumChannel> channel)
    : m_format(format),
      m_address(address),
      m_phy(CreateObject<lrwpan::LrWpanPhy>())
{
    m_phy->SetErrorModel(CreateObject<lrwpan::LrWpanErrorModel>());
    m_phy->SetChannel(channel);
    channel->AddRx(m_phy);
}

void
RadioNetDevice::DoInitialize()
{
    m_phy->Initialize();
}

void
RadioNetDevice::DoDispose()
{
    m_node = nullptr;
    m_receive.Nullify();
    m_bypass = nullptr;
}

Ptr<lrwpan::LrWpanPhy>
RadioNetDevice::GetPhy() const
{
    return m_phy;
}

void
RadioNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
RadioNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
RadioNetDevice::GetChannel() const
{
    return m_phy->GetChannel();
}

Ptr<Node>
RadioNetDevice::GetNode() const
{
    return m_node;
}

void
RadioNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
    m_phy->SetDevice(this);
}

void
RadioNetDevice::SetAddress(Address /* address */)
{
    NS_ABORT_MSG("A RadioNetDevice keeps the address that it was made with");
}

Address
RadioNetDevice::GetAddress() const
{
    return m_format.ToDeviceAddress(m_address);
}

Address
RadioNetDevice::GetBroadcast() const
{
    return m_format.ToDeviceAddress(MacFormat::BROADCAST);
}

Address
RadioNetDevice::GetMulticast(Ipv4Address /* group */) const
{
    return GetBroadcast();
}

Address
RadioNetDevice::GetMulticast(Ipv6Address /* group */) const
{
    return GetBroadcast();
}

uint16_t
RadioNetDevice::GetMtu() const
{
    return m_format.GetMtu();
}

bool
RadioNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t /* protocol */)
{
    return packet->GetSize() <= GetMtu() && Enqueue(packet, MacFormat::ToNode(destination));
}

void
RadioNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = callback;
    m_bypass = nullptr;
}

void
RadioNetDevice::SetBypass(MacBypass bypass)
{
    m_bypass = std::move(bypass);
}

void
RadioNetDevice::Receive(Ptr<Packet> payload, uint16_t source)
{
    if (m_bypass && m_bypass(*payload, source))
    {
        return;
    }
    // Frames name no protocol. This is the one for which SixLowPanNetDevice listens (RFC 7973).
    constexpr uint16_t lowpanEncapsulation = 0xa0ed;
    m_receive(this, payload, lowpanEncapsulation, m_format.ToDeviceAddress(source));
}

void
RadioNetDevice::NotifyOutcome(uint16_t destination, uint32_t attempts, bool acknowledged)
{
    m_outcomeTrace(m_format.ToDeviceAddress(destination), attempts, acknowledged);
}

} // namespace ns3
