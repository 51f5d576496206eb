// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-lr-wpan-net-device.h"

#include "../internal/purpose-tag.h"

#include "ns3/boolean.h"
#include "ns3/eccwsn-logbook.h"
#include "ns3/log.h"
#include "ns3/neighbor-channel.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-channel.h"

#include <utility>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnLrWpanNetDevice");
NS_OBJECT_ENSURE_REGISTERED(EccwsnLrWpanNetDevice);

TypeId
EccwsnLrWpanNetDevice::GetTypeId()
{
    static TypeId tid = TypeId("ns3::EccwsnLrWpanNetDevice")
                            .SetParent<lrwpan::LrWpanNetDevice>()
                            .SetGroupName("Eccwsn");
    return tid;
}

void
EccwsnLrWpanNetDevice::SetUp(Ptr<EccwsnRadioEnergyModel> radio,
                             uint32_t queueFrames,
                             std::function<void()> onQueueDrop)
{
    using Self = EccwsnLrWpanNetDevice;
    BooleanValue useAcks;
    GetAttribute("UseAcks", useAcks);
    m_acknowledged = useAcks;
    m_radio = radio;
    m_queueFrames = queueFrames;
    m_onQueueDrop = std::move(onQueueDrop);
    GetMac()->SetMcpsDataConfirmCallback(MakeCallback(&Self::Confirm, this));
    GetMac()->SetMcpsDataIndicationCallback(MakeCallback(&Self::Indicate, this));
    GetPhy()->TraceConnectWithoutContext("TrxState", MakeCallback(&Self::NotifyPhyState, this));
}

void
EccwsnLrWpanNetDevice::SetFormat(MacFormat format, std::function<void(uint32_t)> onWork)
{
    m_format = format;
    m_onWork = std::move(onWork);
    GetMac()->SetExtendedAddress(MacFormat::ToExtendedAddress(MacFormat::ToNode(GetAddress())));
}

void
EccwsnLrWpanNetDevice::SkipOverhearing()
{
    m_channel = PeekPointer(DynamicCast<NeighborChannel>(GetChannel()));
    ReportIdleness();
}

void
EccwsnLrWpanNetDevice::ReportIdleness()
{
    if (m_channel)
    {
        const uint16_t node = GetMac()->GetShortAddress().ConvertToInt();
        m_channel->SetIdle(PeekPointer(GetPhy()), m_sending ? std::nullopt : std::optional(node));
    }
}

void
EccwsnLrWpanNetDevice::SetBypass(MacBypass bypass)
{
    m_bypass = std::move(bypass);
}

void
EccwsnLrWpanNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_bypass = nullptr;
    LrWpanNetDevice::SetReceiveCallback(callback);
}

Address
EccwsnLrWpanNetDevice::GetAddress() const
{
    return m_format.ToDeviceAddress(MacFormat::ToNode(GetMac()->GetShortAddress()));
}

Address
EccwsnLrWpanNetDevice::GetMulticast(Ipv6Address /* group */) const
{
    return GetBroadcast();
}

uint16_t
EccwsnLrWpanNetDevice::GetMtu() const
{
    return std::min(LrWpanNetDevice::GetMtu(), m_format.GetMtu());
}

bool
EccwsnLrWpanNetDevice::Send(Ptr<Packet> packet, const Address& dest, uint16_t /* protocolNumber */)
{
    return packet->GetSize() <= GetMtu() && Enqueue({packet, dest});
}

bool
EccwsnLrWpanNetDevice::HasRoom(const std::deque<Frame>& queue) const
{
    if (queue.size() < m_queueFrames)
    {
        return true;
    }
    NS_LOG_INFO("has no room for a frame");
    m_onQueueDrop();
    return false;
}

bool
EccwsnLrWpanNetDevice::Enqueue(const Frame& frame)
{
    if (m_stopped || !HasRoom(m_queue))
    {
        EccwsnLogbook::Get().CountLoss(*frame.payload, EccwsnCounters::LOST_TO_QUEUE);
        return false;
    }
    m_queue.push_back(frame);
    SendNext();
    return true;
}

void
EccwsnLrWpanNetDevice::SendNext()
{
    if (m_sending || m_queue.empty())
    {
        return;
    }
    const Frame frame = m_queue.front();
    m_queue.pop_front();
    m_sending = frame;
    ReportIdleness();
    TurnTo(PurposeTag::Get(*frame.payload));
    m_onWork(m_format.GetEmptyFrameBytes() + frame.payload->GetSize());

    const uint16_t to = MacFormat::ToNode(frame.to);
    lrwpan::McpsDataRequestParams request;
    request.m_srcAddrMode = m_format.longAddresses ? lrwpan::EXT_ADDR : lrwpan::SHORT_ADDR;
    request.m_dstAddrMode = to == MacFormat::BROADCAST ? lrwpan::SHORT_ADDR : request.m_srcAddrMode;
    request.m_dstPanId = GetMac()->GetPanId();
    request.m_dstAddr = to;
    request.m_dstExtAddr = MacFormat::ToExtendedAddress(to);
    request.m_txOptions = m_acknowledged ? lrwpan::TX_OPTION_ACK : lrwpan::TX_OPTION_NONE;
    const auto payload = frame.payload->Copy();
    if (m_format.secured)
    {
        payload->AddAtEnd(Create<Packet>(MacFormat::SECURITY_BYTES));
    }
    GetMac()->McpsDataRequest(request, payload);
}

void
EccwsnLrWpanNetDevice::Confirm(lrwpan::McpsDataConfirmParams params)
{
    if (const auto frame = std::exchange(m_sending, std::nullopt))
    {
        NotifySent(*frame, params.m_status == lrwpan::MacStatus::SUCCESS);
    }
    SendNext();
    if (!m_sending)
    {
        ReportIdleness();
        NotifyQueueEmpty();
    }
}

void
EccwsnLrWpanNetDevice::NotifyQueueEmpty()
{
    TurnTo(std::nullopt);
}

void
EccwsnLrWpanNetDevice::TurnTo(std::optional<EccwsnRadioEnergyModel::Purpose> next)
{
    const Time since = std::exchange(m_turned, Simulator::Now());
    if (const auto last = std::exchange(m_purpose, next))
    {
        m_radio->Book(*last, (m_turned - since).GetSeconds());
    }
}

void
EccwsnLrWpanNetDevice::BookReception(EccwsnRadioEnergyModel::Purpose purpose, Time duration)
{
    if (!m_purpose) // Otherwise it came while a frame of its own was backing off.
    {
        m_radio->Book(purpose, duration.GetSeconds());
    }
}

void
EccwsnLrWpanNetDevice::NotifySent(const Frame& /* frame */, bool /* acknowledged */)
{
}

void
EccwsnLrWpanNetDevice::Indicate(lrwpan::McpsDataIndicationParams params, Ptr<Packet> payload)
{
    // Longer than all retries of a frame, and too short for a sender's numbers to come round.
    static const Time memory = MilliSeconds(250);

    // In microseconds: the PHY's header, and the turnaround and the acknowledgement.
    constexpr uint32_t preambleUs = 192;
    constexpr uint32_t ackUs = 192 + 352;

    if (params.m_srcAddrMode == lrwpan::EXT_ADDR)
    {
        params.m_srcAddr = MacFormat::ToNode(params.m_srcExtAddr);
    }
    payload->RemoveAtEnd(m_format.GetSecurityBytes());
    const uint32_t bytes = m_format.GetEmptyFrameBytes() + payload->GetSize();
    BookReception(PurposeTag::Get(*payload), MicroSeconds(preambleUs + 32 * bytes + ackUs));

    const Time now = Simulator::Now();
    auto& [number, forgotten] = m_last[params.m_srcAddr];
    const bool duplicate = number == params.m_dsn && now < forgotten;
    number = params.m_dsn;
    forgotten = now + memory;
    if (!duplicate && !m_stopped)
    {
        m_onWork(bytes);
        Deliver(params, payload);
    }
}

void
EccwsnLrWpanNetDevice::Deliver(const lrwpan::McpsDataIndicationParams& params, Ptr<Packet> payload)
{
    if (m_bypass && m_bypass(*payload, params.m_srcAddr.ConvertToInt()))
    {
        return;
    }
    auto indication = params;
    if (m_format.longAddresses)
    {
        // Only so does the base class name the sender by its long address.
        indication.m_dstAddrMode = lrwpan::EXT_ADDR;
        indication.m_srcExtAddr = Mac64Address::ConvertFrom(
            m_format.ToDeviceAddress(MacFormat::ToNode(params.m_srcAddr)));
    }
    McpsDataIndication(indication, payload);
}

void
EccwsnLrWpanNetDevice::NotifyPhyState(Time /* now */,
                                      lrwpan::PhyEnumeration /* from */,
                                      lrwpan::PhyEnumeration to)
{
    m_radio->ChangeState(to == lrwpan::IEEE_802_15_4_PHY_BUSY_TX ? EccwsnRadioEnergyModel::TX
                                                                 : EccwsnRadioEnergyModel::RX);
}

void
EccwsnLrWpanNetDevice::Flush()
{
    m_queue.clear();
}

void
EccwsnLrWpanNetDevice::Stop()
{
    // Forcing the PHY off is fatal in mid-frame. Off the channel, its last attempts reach nobody.
    m_stopped = true;
    Flush();
    GetPhy()->GetChannel()->RemoveRx(GetPhy());
}

} // namespace ns3
