// SPDX-License-Identifier: GPL-2.0-only

#include "neighbor-channel.h"

#include "internal/neighbor-table.h"
#include "internal/phy-luck.h"
#include "internal/present.h"
#include "internal/rx-begin.h"
#include "mac-format.h"

#include "ns3/abort.h"
#include "ns3/double.h"
#include "ns3/lr-wpan-mac-header.h"
#include "ns3/lr-wpan-spectrum-value-helper.h"
#include "ns3/net-device.h"
#include "ns3/packet-burst.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(NeighborChannel);

struct NeighborChannel::Radio
{
    Time engagedUntil;       ///< The end of the last strong signal that it was given.
    Time heardUntil;         ///< The same for any signal.
    uint64_t heardSerial{0}; ///< It has every signal up to this one...
    uint8_t channel{0};      ///< ...on this channel, where it listens or last listened.

    std::optional<uint16_t> idleNode; ///< See SetIdle().
    uint64_t overheardSerial{0};      ///< The last frame that was held back, if it still is.
    uint64_t overheardFrames{0};      ///< For which the PHY has yet to draw its luck.
};

struct NeighborChannel::Signal
{
    uint64_t serial;
    uint8_t channel;
    Time start;
    Time end;
    Ptr<SpectrumSignalParameters> params;
    Ptr<const NeighborTable::Reach> reach;
    uint16_t addressee;
};

namespace
{

/// The node that a frame is for, as MacFormat counts. An acknowledgement is for none, which is 0.
uint16_t
ReadAddressee(Ptr<SpectrumSignalParameters> signal)
{
    using Header = lrwpan::LrWpanMacHeader;

    const auto frame = DynamicCast<lrwpan::LrWpanSpectrumSignalParameters>(signal);
    if (!frame)
    {
        return MacFormat::BROADCAST;
    }
    Header header;
    (*frame->packetBurst->Begin())->PeekHeader(header);
    switch (header.GetDstAddrMode())
    {
    case Header::SHORTADDR:
        return header.GetShortDstAddr().ConvertToInt();
    case Header::EXTADDR:
        return MacFormat::ToNode(header.GetExtDstAddr());
    default:
        return header.IsAcknowledgment() ? 0 : MacFormat::BROADCAST;
    }
}

} // namespace

TypeId
NeighborChannel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::NeighborChannel")
            .SetParent<SpectrumChannel>()
            .SetGroupName("Eccwsn")
            .AddConstructor<NeighborChannel>()
            .AddAttribute(
                "InterferenceMarginDb",
                "Signals further than this below a receiver's noise are left out. One "
                "at 20 dB would change a signal-to-noise ratio by 0.04 dB.",
                DoubleValue(20),
                MakeDoubleAccessor(&NeighborChannel::SetMarginDb, &NeighborChannel::GetMarginDb),
                MakeDoubleChecker<double>(-LR_WPAN_LOCK_SNR_DB));
    return tid;
}

NeighborChannel::NeighborChannel()
    : m_table(std::make_shared<NeighborTable>())
{
}

NeighborChannel::~NeighborChannel() = default;

void
NeighborChannel::DoDispose()
{
    m_radios.clear();
    m_inAir.clear();
    m_table->Clear();
    SpectrumChannel::DoDispose();
}

int64_t
NeighborChannel::DoAssignStreams(int64_t stream)
{
    m_table->SetStream(stream);
    return 1;
}

void
NeighborChannel::SetMarginDb(double marginDb)
{
    m_table->SetMarginDb(marginDb);
}

double
NeighborChannel::GetMarginDb() const
{
    return m_table->GetMarginDb();
}

void
NeighborChannel::SetLinkModel(Ptr<LinkModel> links)
{
    m_table->SetLinkModel(links);
}

Ptr<LinkModel>
NeighborChannel::GetLinkModel() const
{
    return m_table->GetLinkModel();
}

std::shared_ptr<NeighborTable>
NeighborChannel::GetTable() const
{
    return m_table;
}

void
NeighborChannel::AddRx(Ptr<SpectrumPhy> phy)
{
    if (const auto index = m_table->FindIndex(PeekPointer(phy)))
    {
        m_table->SetAttached(*index, true);
        return;
    }
    const auto radio = DynamicCast<lrwpan::LrWpanPhy>(phy);
    NS_ABORT_MSG_UNLESS(radio, "NeighborChannel carries only LrWpanPhys");
    // Unlike TrxState, this source also fires when a change of channel switches the PHY off.
    radio->TraceConnectWithoutContext(
        "TrxStateValue",
        MakeCallback(&NeighborChannel::NotifyState, this).Bind(m_table->Add(radio)));
    m_radios.emplace_back();
    m_listens.push_back(false);
}

void
NeighborChannel::RemoveRx(Ptr<SpectrumPhy> phy)
{
    if (const auto index = m_table->FindIndex(PeekPointer(phy)))
    {
        m_table->SetAttached(*index, false);
    }
}

void
NeighborChannel::SetIdle(const SpectrumPhy* phy, std::optional<uint16_t> node)
{
    // A PHY that awaits the preamble cannot be given the rest of a frame.
    if (const auto index = m_table->FindIndex(phy); index && !PHY_AWAITS_PREAMBLE<>)
    {
        m_hasIdleRadios = true;
        m_radios[*index].idleNode = node;
        if (!node)
        {
            StopOverhearing(*index);
        }
    }
}

std::size_t
NeighborChannel::GetNDevices() const
{
    return m_radios.size();
}

Ptr<NetDevice>
NeighborChannel::GetDevice(std::size_t i) const
{
    return m_table->GetPhy(i)->GetDevice();
}

void
NeighborChannel::StartTx(Ptr<SpectrumSignalParameters> params)
{
    const auto found = m_table->FindIndex(PeekPointer(params->txPhy));
    const uint32_t sender = Present(found);
    if (!m_table->IsAttached(sender))
    {
        return;
    }
    m_txSigParamsTrace(params);

    const Time now = Simulator::Now();
    const uint8_t channel = m_table->GetPhy(sender)->GetCurrentChannelNum();
    const auto reach =
        m_table->GetReach(sender,
                          channel,
                          lrwpan::LrWpanSpectrumValueHelper::TotalAvgPower(params->psd, channel),
                          m_listeners.size());
    std::erase_if(m_inAir, [&](const Signal& signal) { return signal.end <= now; });
    m_inAir.push_back({++m_lastSerial,
                       channel,
                       now,
                       now + params->duration,
                       params,
                       reach,
                       m_hasIdleRadios ? ReadAddressee(params) : MacFormat::BROADCAST});

    const auto offer = [&](const NeighborTable::Neighbor& neighbor) {
        const uint32_t index = neighbor.radio;
        if (m_listens[index] && (neighbor.strong || m_radios[index].engagedUntil > now) &&
            m_radios[index].channel == channel && m_table->IsAttached(index))
        {
            CatchUp(index, now);
        }
    };
    if (reach->listed)
    {
        std::ranges::for_each(reach->neighbors, offer);
        return;
    }
    for (const uint32_t index : m_listeners)
    {
        if (const auto neighbor = m_table->FindNeighbor(*reach, index, channel))
        {
            offer(*neighbor);
        }
    }
}

void
NeighborChannel::NotifyState(uint32_t radio,
                             lrwpan::PhyEnumeration /* from */,
                             lrwpan::PhyEnumeration to)
{
    if (radio >= m_radios.size())
    {
        return; // A PHY switches off when it is disposed of, which may be after the channel.
    }
    const bool listening =
        to == lrwpan::IEEE_802_15_4_PHY_RX_ON || to == lrwpan::IEEE_802_15_4_PHY_BUSY_RX;
    if (listening == m_listens[radio])
    {
        return;
    }
    m_listens[radio] = listening;
    const auto place = std::ranges::lower_bound(m_listeners, radio);
    if (!listening)
    {
        m_listeners.erase(place);
        return;
    }
    m_listeners.insert(place, radio);
    const uint8_t channel = m_table->GetPhy(radio)->GetCurrentChannelNum();
    if (std::exchange(m_radios[radio].channel, channel) != channel)
    {
        m_radios[radio].heardSerial = 0; // Retuning erases the PHY's signals.
    }
    if (m_table->IsAttached(radio))
    {
        CatchUp(radio, Simulator::Now());
    }
}

void
NeighborChannel::CatchUp(uint32_t index, Time now)
{
    Radio& radio = m_radios[index];
    const uint8_t channel = radio.channel;
    for (const Signal& signal : m_inAir)
    {
        if (signal.serial <= radio.heardSerial || signal.channel != channel || signal.end <= now)
        {
            continue;
        }
        const auto neighbor = m_table->FindNeighbor(*signal.reach, index, channel);
        if (!neighbor)
        {
            continue;
        }
        const bool isFrame = signal.start == now && m_table->DrawArrival(*neighbor);
        if (isFrame && OnlyOverhears(radio, signal))
        {
            radio.overheardSerial = signal.serial;
            ++radio.overheardFrames;
        }
        else
        {
            StopOverhearing(index);
            Deliver(signal, index, neighbor->gain, isFrame);
        }
        radio.heardUntil = std::max(radio.heardUntil, signal.end);
        if (neighbor->strong)
        {
            radio.engagedUntil = std::max(radio.engagedUntil, signal.end);
        }
    }
    radio.heardSerial = m_lastSerial;
}

bool
NeighborChannel::OnlyOverhears(const Radio& radio, const Signal& signal)
{
    // After a frame that it was given, it may be turning round to acknowledge it.
    constexpr int turnaroundUs = 192;

    return radio.idleNode && signal.addressee != radio.idleNode &&
           signal.addressee != MacFormat::BROADCAST && radio.heardUntil <= signal.start &&
           (radio.overheardSerial > 0 ||
            radio.heardUntil + MicroSeconds(turnaroundUs) < signal.start);
}

void
NeighborChannel::StopOverhearing(uint32_t index)
{
    Radio& radio = m_radios[index];
    if (radio.overheardFrames == 0)
    {
        return;
    }
    const auto signal =
        std::ranges::find(m_inAir, std::exchange(radio.overheardSerial, 0), &Signal::serial);
    if (signal != m_inAir.end() && signal->end > Simulator::Now())
    {
        const auto neighbor = m_table->FindNeighbor(*signal->reach, index, signal->channel);
        Deliver(*signal, index, Present(neighbor).gain, true);
        --radio.overheardFrames;
    }
    // The PHY draws once for a frame that nothing disturbs.
    const auto luck = GetLuckOf(*m_table->GetPhy(index));
    for (; radio.overheardFrames > 0; --radio.overheardFrames)
    {
        luck->GetValue();
    }
}

void
NeighborChannel::Deliver(const Signal& signal, uint32_t index, double gain, bool isFrame)
{
    const auto params =
        isFrame ? signal.params->Copy() : Create<SpectrumSignalParameters>(*signal.params);
    *params->psd *= gain;
    params->duration = signal.end - Simulator::Now();
    Simulator::ScheduleWithContext(m_table->GetNodeId(index),
                                   Time(),
                                   &lrwpan::LrWpanPhy::StartRx,
                                   m_table->GetPhy(index),
                                   params);
}

} // namespace ns3
