// SPDX-License-Identifier: GPL-2.0-only

#include "lpl-net-device.h"

#include "../../internal/present.h"
#include "../../internal/purpose-tag.h"
#include "../../internal/rx-begin.h"
#include "lpl-frame.h"

#include "ns3/eccwsn-logbook.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnLplNetDevice");
NS_OBJECT_ENSURE_REGISTERED(LplNetDevice);

namespace lpl
{

using Radio = EccwsnRadioEnergyModel;

// IEEE 802.15.4's, in microseconds.
constexpr int64_t TURNAROUND_US = 192;
constexpr int64_t CCA_US = TURNAROUND_US + 128; ///< The receiver settles, then measures.

// ContikiMAC's (contikimac.c), in microseconds.
constexpr int64_t CCAS_TO_CHECK = 2;
constexpr int64_t CCAS_TO_SEND = 6;
constexpr int64_t CCA_SLEEP_US = 500;
constexpr int64_t GAP_US = 400;             ///< Between copies; shorter than between CCAs.
constexpr int64_t CHECK_US = 1244;          ///< Its CHECK_TIME.
constexpr int64_t GUARD_US = 10 * CHECK_US; ///< From the first copy to the expected phase.
constexpr int64_t LOCKED_TRAIN_US = 16667;
constexpr int64_t LISTEN_US = 12500; ///< After a busy check.
constexpr int64_t BURST_WAIT_US = 31250;

constexpr uint32_t MAX_ATTEMPTS = 8;
constexpr uint32_t MAX_DEFERRALS = 16;
constexpr uint32_t MAX_BACKOFF_EXPONENT = 3; ///< Of check intervals.

/// @return The first time from `from` on that is a whole number of intervals from `phase`.
Time
Align(Time from, Time phase, Time interval)
{
    return from + Rem(Rem(phase - from, interval) + interval, interval);
}

} // namespace lpl

TypeId
LplNetDevice::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::LplNetDevice").SetParent<RadioNetDevice>().SetGroupName("Eccwsn");
    return tid;
}

LplNetDevice::LplNetDevice(std::shared_ptr<LplPan> pan,
                           uint32_t station,
                           Ptr<EccwsnRadioEnergyModel> radio,
                           uint32_t queueFrames,
                           Ptr<SpectrumChannel> channel)
    : RadioNetDevice(pan->format, station + 1, channel),
      m_pan(std::move(pan)),
      m_station(station),
      m_radio(radio),
      m_queueFrames(queueFrames),
      m_random(CreateObject<UniformRandomVariable>())
{
    m_pan->members.push_back(this);
    const auto phy = GetPhy();
    phy->SetPdDataConfirmCallback(MakeCallback(&LplNetDevice::NotifyTxEnd, this));
    phy->SetPdDataIndicationCallback(
        [this](uint32_t, Ptr<Packet> frame, auto...) { m_received = frame; });
    phy->TraceConnectWithoutContext("PhyRxBegin", MakeCallback(&LplNetDevice::NotifyRxBegin, this));

    const double interval = m_pan->checkInterval.GetSeconds();
    const Time idle = radio->GetWakeTime() + MicroSeconds(lpl::CCA_SLEEP_US);
    const double listening = 1e-6 * lpl::CCAS_TO_CHECK * lpl::CCA_US / interval;
    radio->SetBackground({0, std::min(idle.GetSeconds() / interval, 1 - listening), listening, 0});
    m_step = Simulator::ScheduleNow(&LplNetDevice::Rest, this);
}

void
LplNetDevice::DoDispose()
{
    m_state = State::STOPPED;
    GetPhy()->Dispose();
    m_pan.reset();
    m_radio = nullptr;
    RadioNetDevice::DoDispose();
}

int64_t
LplNetDevice::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1 + GetPhy()->AssignStreams(stream + 1);
}

void
LplNetDevice::Reboot()
{
    m_queue.clear();
    m_phases.clear();
    if (m_sending)
    {
        m_sending->deferrals = lpl::MAX_DEFERRALS; // A train on air runs out, and is the last.
    }
}

void
LplNetDevice::Stop()
{
    m_state = State::STOPPED;
    m_queue.clear();
    m_step.Cancel();
    m_attempt.Cancel();
    SetOnAir(false);
    StaticCast<SpectrumChannel>(GetChannel())->RemoveRx(GetPhy());
}

bool
LplNetDevice::Enqueue(Ptr<Packet> payload, uint16_t destination)
{
    if (m_state == State::STOPPED)
    {
        return false;
    }
    if (m_queue.size() + (m_sending ? 1 : 0) >= m_queueFrames)
    {
        NS_LOG_INFO("has no room for a frame to " << destination);
        EccwsnLogbook::Get().CountLoss(*payload, EccwsnCounters::LOST_TO_QUEUE);
        m_pan->onQueueDrop(m_station);
        return false;
    }
    m_queue.push_back({payload, destination, m_sentSequence[destination]++});
    Plan();
    return true;
}

void
LplNetDevice::Plan()
{
    if (m_state != State::RESTING || m_attempt.IsPending() || (!m_sending && m_queue.empty()))
    {
        return;
    }
    if (!m_sending)
    {
        m_sending = m_queue.front();
        m_queue.pop_front();
    }
    Time start = std::max(Simulator::Now(), m_earliest);
    if (const auto phase = m_phases.find(m_sending->destination); phase != m_phases.end())
    {
        const Time lead =
            m_radio->GetWakeTime() +
            MicroSeconds(lpl::CCAS_TO_SEND * (lpl::CCA_US + lpl::CCA_SLEEP_US) + lpl::GUARD_US);
        start = lpl::Align(start, phase->second - lead, m_pan->checkInterval);
    }
    m_attempt = Simulator::Schedule(start - Simulator::Now(), &LplNetDevice::WakeToSend, this);
}

void
LplNetDevice::WakeToSend()
{
    if (m_state != State::RESTING)
    {
        return; // It receives, and will plan again.
    }
    m_state = State::ASSESSING;
    m_inBurst = false;
    Book(nullptr);
    if (m_pan->listener != m_address)
    {
        m_radio->ChangeState(lpl::Radio::IDLE);
    }
    // The sleeps between the assessments are taken together, before them.
    m_step = Simulator::Schedule(m_radio->GetWakeTime() +
                                     MicroSeconds(lpl::CCAS_TO_SEND * lpl::CCA_SLEEP_US),
                                 &LplNetDevice::Assess,
                                 this);
}

void
LplNetDevice::Assess()
{
    m_radio->ChangeState(lpl::Radio::RX);
    const int64_t assessments = m_trainsHeard > 0 ? 1 : lpl::CCAS_TO_SEND;
    m_step = Simulator::Schedule(MicroSeconds(assessments * lpl::CCA_US), [this, assessments] {
        if (m_trainsHeard == 0 && assessments == lpl::CCAS_TO_SEND)
        {
            BeginTrain();
            return;
        }
        Frame& frame = Present(m_sending);
        ++frame.deferrals;
        Book(frame.payload);
        BackOff();
    });
}

void
LplNetDevice::BeginTrain()
{
    m_state = State::STROBING;
    Frame& frame = Present(m_sending);
    if (frame.attempts++ == 0)
    {
        m_pan->onWork(m_station, m_format.GetEmptyFrameBytes() + frame.payload->GetSize());
    }
    const bool isAwake = m_inBurst || m_pan->listener == frame.destination;
    const Time length = isAwake || m_phases.contains(frame.destination)
                            ? MicroSeconds(lpl::LOCKED_TRAIN_US)
                            : m_pan->checkInterval + MicroSeconds(2 * lpl::CHECK_US);
    // A receiver that wakes during the last copy needs one more.
    const Time copy = MicroSeconds(32 * (6 + 127) + lpl::GAP_US);
    m_trainEnd = Simulator::Now() + length + copy;
    GetPhy()->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    m_step = Simulator::Schedule(MicroSeconds(lpl::TURNAROUND_US), [this] {
        SetOnAir(true);
        Strobe();
    });
}

void
LplNetDevice::SetOnAir(bool onAir)
{
    if (std::exchange(m_onAir, onAir) == onAir)
    {
        return;
    }
    for (const auto& hearer :
         m_pan->hearerLists.GetHearers(m_station, GetPhy()->GetCurrentChannelNum()))
    {
        LplNetDevice& neighbour = *m_pan->members[hearer.station];
        if (onAir)
        {
            ++neighbour.m_trainsHeard;
            neighbour.Rouse(m_trainEnd);
        }
        else
        {
            --neighbour.m_trainsHeard;
        }
    }
}

void
LplNetDevice::Strobe()
{
    const Frame& frame = Present(m_sending);
    const bool toOne = frame.destination != MacFormat::BROADCAST;
    m_promised = toOne && !m_queue.empty() && m_queue.front().destination == frame.destination;
    m_strobeStart = Simulator::Now();
    m_received = nullptr;
    const LplHeader header{false, frame.sequence, frame.destination, m_address, m_promised};
    Transmit(header.Wrap(*frame.payload, m_format), [this, toOne] {
        m_radio->ChangeState(lpl::Radio::RX);
        GetPhy()->PlmeSetTRXStateRequest(toOne ? lrwpan::IEEE_802_15_4_PHY_RX_ON
                                               : lrwpan::IEEE_802_15_4_PHY_TRX_OFF);
        m_step = Simulator::Schedule(MicroSeconds(lpl::GAP_US), &LplNetDevice::EndGap, this);
    });
}

void
LplNetDevice::EndGap()
{
    if (m_received)
    {
        const auto header = LplHeader::Unwrap(*m_received, m_format);
        EndTrain(header && header->isAck && header->sequence == Present(m_sending).sequence);
    }
    else if (Simulator::Now() < m_trainEnd)
    {
        Strobe();
    }
    else
    {
        EndTrain(false);
    }
}

void
LplNetDevice::EndTrain(bool acknowledged)
{
    SetOnAir(false);
    const Frame frame = Present(m_sending);
    Book(frame.payload);
    const uint16_t destination = frame.destination;
    if (!acknowledged && destination != MacFormat::BROADCAST)
    {
        BackOff();
        return;
    }
    m_sending.reset();
    if (acknowledged)
    {
        if (m_pan->phaseLock && !m_inBurst && m_pan->listener != destination)
        {
            m_phases[destination] = m_strobeStart;
        }
        NotifyOutcome(destination, frame.attempts, true);
    }
    if (acknowledged && m_promised && !m_queue.empty())
    {
        m_sending = m_queue.front();
        m_queue.pop_front();
        m_inBurst = true;
        BeginTrain();
        return;
    }
    Rest();
}

void
LplNetDevice::BackOff()
{
    const Frame frame = Present(m_sending);
    const uint32_t exponent = std::min(frame.attempts + frame.deferrals, lpl::MAX_BACKOFF_EXPONENT);
    m_earliest = Simulator::Now() + m_pan->checkInterval * m_random->GetValue(0, 1 << exponent);
    if (frame.attempts >= lpl::MAX_ATTEMPTS / 2)
    {
        m_phases.erase(frame.destination); // It may be wrong.
    }
    if (frame.attempts >= lpl::MAX_ATTEMPTS || frame.deferrals >= lpl::MAX_DEFERRALS)
    {
        NS_LOG_INFO("gives up a frame to " << frame.destination);
        EccwsnLogbook::Get().CountLoss(*frame.payload, EccwsnCounters::LOST_TO_RETRIES);
        m_sending.reset();
    }
    if (frame.attempts >= lpl::MAX_ATTEMPTS)
    {
        NotifyOutcome(frame.destination, frame.attempts, false);
    }
    Rest();
}

void
LplNetDevice::Rouse(Time until)
{
    if (m_state == State::STOPPED || m_pan->listener == m_address)
    {
        return;
    }
    const Time now = Simulator::Now();
    const Time interval = m_pan->checkInterval;
    if (!m_phase)
    {
        m_phase = interval * m_random->GetValue();
    }
    for (Time check = lpl::Align(now, *m_phase, interval); check < until; check += interval)
    {
        Simulator::ScheduleWithContext(GetNode()->GetId(), check - now, &LplNetDevice::Check, this);
    }
}

void
LplNetDevice::Check()
{
    if (m_state == State::RESTING && m_trainsHeard > 0)
    {
        Book(nullptr);
        ListenFor(MicroSeconds(lpl::LISTEN_US));
    }
}

void
LplNetDevice::ListenFor(Time time)
{
    m_state = State::RECEIVING;
    m_radio->ChangeState(lpl::Radio::RX);
    GetPhy()->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_RX_ON);
    m_listenEnd = Simulator::Now() + time;
    m_step = Simulator::Schedule(time, &LplNetDevice::Rest, this);
}

void
LplNetDevice::NotifyRxBegin(Ptr<const Packet> frame)
{
    if (m_state == State::STOPPED)
    {
        return;
    }
    if (m_state == State::RESTING || m_state == State::ASSESSING) // Only the listener hears then.
    {
        m_state = State::RECEIVING;
        Book(nullptr);
    }
    m_received = nullptr;
    m_step.Cancel();
    // A microsecond after the frame's end, the PHY has given its verdict.
    m_step = Simulator::Schedule(MicroSeconds(32 * (6 + frame->GetSize()) - RX_BEGIN_US + 1),
                                 m_state == State::STROBING ? &LplNetDevice::EndGap
                                                            : &LplNetDevice::TakeFrame,
                                 this);
}

void
LplNetDevice::TakeFrame()
{
    const auto payload = std::exchange(m_received, nullptr);
    if (!payload)
    {
        const Time left = std::max(m_listenEnd - Simulator::Now(), Time());
        m_step = Simulator::Schedule(left, &LplNetDevice::Rest, this);
        return;
    }
    const uint32_t bytes = payload->GetSize();
    // A frame of another form is of as little use here as an acknowledgement.
    const auto header = LplHeader::Unwrap(*payload, m_format).value_or(LplHeader{.isAck = true});
    const bool toAll = header.destination == MacFormat::BROADCAST;
    if (header.isAck || (!toAll && header.destination != m_address))
    {
        Rest();
        return;
    }
    if (toAll)
    {
        Book(payload);
        Rest();
    }
    else
    {
        const auto afterAck = [this, payload, pending = header.pending] {
            Book(payload);
            GetPhy()->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_TRX_OFF);
            // Once the PHY has ended the frame.
            m_step = Simulator::ScheduleNow([this, pending] {
                pending ? ListenFor(MicroSeconds(lpl::BURST_WAIT_US)) : Rest();
            });
        };
        GetPhy()->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_FORCE_TRX_OFF);
        m_step = Simulator::Schedule(MicroSeconds(lpl::TURNAROUND_US), [=, this] {
            Transmit(LplHeader{true, header.sequence}.Wrap(Packet(), m_format), afterAck);
        });
    }
    const auto [last, isFirst] =
        m_receivedSequence.try_emplace({header.source, toAll}, header.sequence);
    if (isFirst || std::exchange(last->second, header.sequence) != header.sequence)
    {
        m_pan->onWork(m_station, bytes);
        Receive(payload->Copy(), header.source);
    }
}

void
LplNetDevice::Transmit(Ptr<Packet> frame, std::function<void()> then)
{
    m_then = std::move(then);
    m_radio->ChangeState(lpl::Radio::TX);
    const auto phy = GetPhy();
    phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_TX_ON);
    phy->PdDataRequest(frame->GetSize(), frame);
}

void
LplNetDevice::NotifyTxEnd(lrwpan::PhyEnumeration /* status */)
{
    if (m_state != State::STOPPED)
    {
        std::exchange(m_then, nullptr)();
    }
}

void
LplNetDevice::Rest()
{
    const bool listens = m_pan->listener == m_address;
    m_state = State::RESTING;
    m_radio->ChangeState(listens ? lpl::Radio::RX : lpl::Radio::SLEEP);
    GetPhy()->PlmeSetTRXStateRequest(listens ? lrwpan::IEEE_802_15_4_PHY_RX_ON
                                             : lrwpan::IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    Plan();
}

void
LplNetDevice::Book(Ptr<const Packet> payload)
{
    const Time since = std::exchange(m_booked, Simulator::Now());
    if (payload)
    {
        m_radio->Book(PurposeTag::Get(*payload), (m_booked - since).GetSeconds());
    }
}

} // namespace ns3
