// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-tsch-mac.h"

#include "../internal/purpose-tag.h"
#include "internal/tsch-air.h"
#include "internal/tsch-sync.h"

#include "ns3/boolean.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <typeinfo>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnTschMac);

namespace
{

uint16_t
GetTschAddress(uint32_t station)
{
    return station + 1;
}

/// The seconds in each of the radio's states.
EccwsnRadioEnergyModel::ByState
ToStates(const TschRadioUse& use, const EccwsnRadioEnergyModel& radio)
{
    return {0,
            use.idleSeconds + use.wakeups * radio.GetWakeTime().GetSeconds(),
            use.rxSeconds,
            use.txSeconds};
}

double
GetAwakeSeconds(const TschRadioUse& use, const EccwsnRadioEnergyModel& radio)
{
    const auto seconds = ToStates(use, radio);
    return std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

} // namespace

TypeId
EccwsnTschMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnTschMac")
            .SetParent<EccwsnMac>()
            .SetGroupName("Eccwsn")
            .AddConstructor<EccwsnTschMac>()
            .AddAttribute("SinkQueueFrames",
                          "TschQueue's MaxFrames at the sink, which answers every node.",
                          UintegerValue(256),
                          MakeUintegerAccessor(&EccwsnTschMac::m_sinkQueueFrames),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("BackoffInAllCells",
                          "If true, sets the attribute of that name on every TschQueue.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&EccwsnTschMac::m_backoffInAllCells),
                          MakeBooleanChecker());
    return tid;
}

EccwsnTschMac::EccwsnTschMac()
    : m_pan(ns3::Create<TschPan>())
{
    m_pan->id = PAN_ID;
    m_pan->schedule = CreateObject<TschSchedule>();
}

void
EccwsnTschMac::DoDispose()
{
    m_members.clear();
    m_pan->findHearers = nullptr;
    m_sync.reset();
    EccwsnMac::DoDispose();
}

Ptr<TschSchedule>
EccwsnTschMac::GetSchedule() const
{
    return m_pan->schedule;
}

void
EccwsnTschMac::Install(const std::vector<Station>& stations,
                       uint32_t sink,
                       Ptr<SpectrumChannel> channel)
{
    m_pan->format = GetFormat();
    m_pan->schedule->SetRoot(GetTschAddress(sink));
    // A subclass may follow the PHYs.
    const bool sparesPhys = TakesShortcuts() && typeid(*this) == typeid(EccwsnTschMac);
    const auto air = sparesPhys ? TschAir::Over(channel) : nullptr;
    for (uint32_t index = 0; index < stations.size(); ++index)
    {
        const auto& [node, radio] = stations[index];
        const auto device = CreateObject<TschNetDevice>(m_pan, GetTschAddress(index), channel);
        node->AddDevice(device);
        m_members.push_back({device, radio});
        m_pan->schedule->AllowSlotsOf(MicroSeconds(std::lround(1e6 * radio->GetTsch().slot_s)));
        if (radio->GetTsch().oscillator_runs)
        {
            radio->KeepOscillatorRunning();
        }

        const auto mac = device->GetMac();
        SetUpPhy(mac->GetPhy(), radio);
        if (air)
        {
            mac->SetRadio(air->MakeRadio(
                mac->GetPhy(),
                radio->GetTxPowerDbm(),
                [this, index](Ptr<const Packet> frame) { NotifyTxWithoutPhy(index, frame); }));
        }
        mac->TraceConnectWithoutContext("Slot", MakeCallback(&EccwsnTschMac::Bill, this, index));
        mac->TraceConnectWithoutContext("Exchange",
                                        MakeCallback(&EccwsnTschMac::NotifyExchange, this, index));
        mac->TraceConnectWithoutContext("QueueDrop",
                                        MakeCallback(&EccwsnTschMac::NotifyQueueDrop, this, index));
        if (m_backoffInAllCells)
        {
            mac->GetQueue()->SetAttribute("BackoffInAllCells", BooleanValue(true));
        }
        if (index == sink)
        {
            mac->GetQueue()->SetAttribute("MaxFrames", UintegerValue(m_sinkQueueFrames));
        }
    }
    if (IsJoining())
    {
        StartJoining(stations, sink, channel);
    }
}

void
EccwsnTschMac::StartJoining(const std::vector<Station>& stations,
                            uint32_t sink,
                            Ptr<SpectrumChannel> channel)
{
    const auto sent = [this](uint32_t station, Ptr<const Packet> beacon) {
        const TschRadioUse use = TschTimeslot::Send(beacon->GetSize());
        NotifyTxWithoutPhy(station, beacon);
        NotifyExchange(station, beacon, beacon->GetSize(), 0, use);
        Bill(station, use);
    };
    const auto heard = [this](uint32_t station, Ptr<const Packet> beacon) {
        const TschRadioUse use = TschTimeslot::Receive(beacon->GetSize());
        NotifyExchange(station, beacon, beacon->GetSize(), 0, use);
        Bill(station, use - TschTimeslot::Listen());
    };
    std::vector<Ptr<TschMac>> macs;
    std::ranges::transform(m_members, std::back_inserter(macs), [](const Member& member) {
        return member.device->GetMac();
    });
    m_sync = std::make_shared<TschSync>(
        m_pan,
        macs,
        sink,
        HearerLists(stations, channel, TschHeader::BEACON_BYTES + GetFormat().GetSecurityBytes()),
        TschSync::Listener{.moved = std::bind_front(&EccwsnTschMac::SetStandingUse, this),
                           .left = [this](uint32_t station) { m_leftTrace(station); },
                           .sentBeacon = sent,
                           .heardBeacon = heard});
    for (uint32_t station = 0; station < stations.size(); ++station)
    {
        SetStandingUse(station);
    }
}

void
EccwsnTschMac::SetParent(uint32_t station, std::optional<uint32_t> parent)
{
    m_sync->SetParent(station, parent);
}

void
EccwsnTschMac::SetParents(const Parents& parents)
{
    std::vector<uint32_t> children(parents.size());
    for (const auto& parent : parents)
    {
        if (parent)
        {
            ++children[*parent];
        }
    }
    for (uint32_t index = 0; index < parents.size(); ++index)
    {
        const auto& parent = parents[index];
        m_members[index].device->GetMac()->SetFamily(parent ? std::optional(GetTschAddress(*parent))
                                                            : std::nullopt,
                                                     children[index]);
        SetStandingUse(index);
    }
}

void
EccwsnTschMac::SetStandingUse(uint32_t station)
{
    using Radio = EccwsnRadioEnergyModel;

    const auto& [device, radio] = m_members[station];
    const TschSchedule& schedule = *m_pan->schedule;
    const TschPlace& place = device->GetMac()->GetPlace();
    if (!device->GetMac()->IsSynchronized())
    {
        radio->SetBackground({0, 0, 1, 0});
        radio->SetSteadyUpkeep(1);
        m_idleRateTrace(station, 0);
        return;
    }
    const double listens = schedule.GetListenRate(place);
    const TschRadioUse use =
        m_sync ? listens * TschTimeslot::Listen() : schedule.GetStandingUse(place, GetFormat());
    auto shares = ToStates(use, *radio);
    // A radio that has no time to sleep and wake between its slots stays awake.
    shares[Radio::IDLE] = std::min(shares[Radio::IDLE], 1 - shares[Radio::RX] - shares[Radio::TX]);
    radio->SetBackground(shares);

    const auto upkeep = m_sync ? TschSchedule::UpkeepRates{} : schedule.GetUpkeepRates(place);
    const double emptyListens = listens - upkeep.beaconsHeard - upkeep.keepAlivesHeard;
    radio->SetSteadyUpkeep(GetAwakeSeconds(use - emptyListens * TschTimeslot::Listen(), *radio));
    m_idleRateTrace(station, listens + upkeep.beaconsSent + upkeep.keepAlivesSent);
}

void
EccwsnTschMac::NotifyExchange(uint32_t station,
                              Ptr<const Packet> frame,
                              uint32_t bytes,
                              uint32_t ackBytes,
                              const TschRadioUse& use)
{
    EccwsnRadioEnergyModel& radio = *m_members[station].radio;
    radio.Book(PurposeTag::Get(*frame), GetAwakeSeconds(use, radio));
    m_workTrace(station, bytes, false);
    if (ackBytes > 0)
    {
        m_workTrace(station, ackBytes, true);
    }
}

void
EccwsnTschMac::Bill(uint32_t station, const TschRadioUse& use)
{
    using Radio = EccwsnRadioEnergyModel;

    Radio& radio = *m_members[station].radio;
    const auto seconds = ToStates(use, radio);
    for (const auto state : {Radio::IDLE, Radio::RX, Radio::TX})
    {
        radio.Bill(state, seconds[state]);
    }
}

void
EccwsnTschMac::NotifyQueueDrop(uint32_t station, Ptr<const Packet> /* frame */)
{
    m_queueDropTrace(station);
}

EccwsnMac::Reach
EccwsnTschMac::GetReach() const
{
    return Reach::MESH;
}

bool
EccwsnTschMac::FollowsFormat() const
{
    return true;
}

std::vector<uint8_t>
EccwsnTschMac::GetChannels() const
{
    const auto sequence = m_pan->schedule->GetSequence();
    return {sequence.begin(), sequence.end()};
}

Ptr<NetDevice>
EccwsnTschMac::GetDevice(uint32_t station, uint32_t /* neighbour */) const
{
    return m_members.at(station).device;
}

Ptr<lrwpan::LrWpanPhy>
EccwsnTschMac::GetPhy(uint32_t station) const
{
    return m_members.at(station).device->GetMac()->GetPhy();
}

Time
EccwsnTschMac::GetHopTime(uint32_t bytes) const
{
    // Each fragment waits for a cell, and perhaps for a retry after the first back-off.
    const uint32_t fragmentBytes = GetFormat().GetMtu() - 20;
    constexpr uint32_t cellsPerFragment = 5;
    const uint64_t cells = (bytes / fragmentBytes + 1) * cellsPerFragment;
    return m_pan->schedule->GetStartOf(cells * m_pan->schedule->GetUnicastSlotframe());
}

void
EccwsnTschMac::Stop(uint32_t station)
{
    m_members.at(station).device->GetMac()->Stop();
    if (m_sync)
    {
        m_sync->Stop(station);
    }
}

void
EccwsnTschMac::Suspend(uint32_t station)
{
    EccwsnMac::Suspend(station);
    if (m_sync)
    {
        m_sync->SetPower(station, false);
    }
}

void
EccwsnTschMac::Resume(uint32_t station)
{
    EccwsnMac::Resume(station);
    if (m_sync)
    {
        m_sync->SetPower(station, true);
    }
}

void
EccwsnTschMac::Reboot(uint32_t station)
{
    m_members.at(station).device->GetMac()->Reboot();
    if (m_sync)
    {
        m_sync->Leave(station);
    }
}

int64_t
EccwsnTschMac::AssignStreams(int64_t stream)
{
    int64_t taken = 0;
    for (const Member& member : m_members)
    {
        taken += member.device->GetMac()->AssignStreams(stream + taken);
    }
    return taken + (m_sync ? m_sync->AssignStreams(stream + taken) : 0);
}

} // namespace ns3
