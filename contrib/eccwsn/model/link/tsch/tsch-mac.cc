// SPDX-License-Identifier: GPL-2.0-only

#include "tsch-mac.h"

#include "../internal/rx-begin.h"
#include "internal/tsch-radio.h"

#include "ns3/eccwsn-logbook.h"
#include "ns3/log.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-channel.h"

#include <algorithm>
#include <utility>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("TschMac");
NS_OBJECT_ENSURE_REGISTERED(TschMac);

namespace
{

/// How long after a frame's end the MAC acts, so that the PHY has given its verdict.
constexpr int VERDICT_US = 1;

} // namespace

TypeId
TschMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::TschMac")
            .SetParent<Object>()
            .SetGroupName("Eccwsn")
            .AddTraceSource("Slot",
                            "A slot has ended that used the radio this much more than if idle.",
                            MakeTraceSourceAccessor(&TschMac::m_slotTrace),
                            "ns3::TschMac::SlotCallback")
            .AddTraceSource("Exchange",
                            "It has sent a frame, or received one that is for it.",
                            MakeTraceSourceAccessor(&TschMac::m_exchangeTrace),
                            "ns3::TschMac::ExchangeCallback")
            .AddTraceSource("Outcome",
                            "A frame to one neighbour was acknowledged or given up.",
                            MakeTraceSourceAccessor(&TschMac::m_outcomeTrace),
                            "ns3::TschMac::OutcomeCallback")
            .AddTraceSource("Heard",
                            "A frame, acknowledgement or beacon has come from a neighbour.",
                            MakeTraceSourceAccessor(&TschMac::m_heardTrace),
                            "ns3::TschMac::HeardCallback")
            .AddTraceSource("QueueDrop",
                            "The full queue refused a frame.",
                            MakeTraceSourceAccessor(&TschMac::m_queueDropTrace),
                            "ns3::Packet::TracedCallback")
            .AddTraceSource("RetryDrop",
                            "A frame was given up after its last retry.",
                            MakeTraceSourceAccessor(&TschMac::m_retryDropTrace),
                            "ns3::Packet::TracedCallback");
    return tid;
}

TschMac::TschMac(Ptr<TschPan> pan, uint16_t address, Ptr<lrwpan::LrWpanPhy> phy)
    : m_pan(pan),
      m_place{address},
      m_phy(phy),
      m_queue(CreateObject<TschQueue>())
{
    pan->members[address] = this;
    SetRadio(std::make_unique<TschPhyRadio>(phy));
}

TschMac::~TschMac() = default;

void
TschMac::SetRadio(std::unique_ptr<TschRadio> radio)
{
    m_radio = std::move(radio);
    m_radio->onTxEnd = [this] { NotifyTxEnd(); };
    m_radio->onRxBegin = [this](uint32_t bytes) { NotifyRxBegin(bytes); };
}

void
TschMac::DoDispose()
{
    m_pan->members.erase(m_place.address);
    m_phy->Dispose();
    m_radio.reset();
    m_stopped = true;
    m_lastRoused = nullptr;
    m_phy = nullptr;
    m_queue->Clear();
    m_receive.Nullify();
}

void
TschMac::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = std::move(callback);
}

void
TschMac::SetFamily(std::optional<uint16_t> parent, uint32_t children)
{
    m_place.parent = parent;
    m_place.children = children;
}

const TschPlace&
TschMac::GetPlace() const
{
    return m_place;
}

Ptr<lrwpan::LrWpanPhy>
TschMac::GetPhy() const
{
    return m_phy;
}

Ptr<TschQueue>
TschMac::GetQueue() const
{
    return m_queue;
}

int64_t
TschMac::AssignStreams(int64_t stream)
{
    const int64_t taken = m_queue->AssignStreams(stream);
    return taken + m_phy->AssignStreams(stream + taken);
}

void
TschMac::SetSynchronized(bool synchronized)
{
    m_synchronized = synchronized;
    if (!synchronized)
    {
        Reboot();
    }
}

bool
TschMac::IsSynchronized() const
{
    return m_synchronized;
}

void
TschMac::NotifyBeacon(uint16_t source)
{
    m_heardTrace(source);
}

bool
TschMac::Send(Ptr<Packet> payload, uint16_t destination)
{
    if (m_stopped || !m_synchronized)
    {
        EccwsnLogbook::Get().CountLoss(*payload, EccwsnCounters::LOST_TO_ROUTING);
        return false;
    }
    uint8_t& sequence = m_sentSequence[destination];
    TschHeader(TschHeader::DATA, sequence, m_pan->id, destination, m_place.address, m_pan->format)
        .Wrap(payload);
    if (!m_queue->Enqueue(destination, payload))
    {
        NS_LOG_INFO("has no room for a frame to " << destination);
        EccwsnLogbook::Get().CountLoss(*payload, EccwsnCounters::LOST_TO_QUEUE);
        m_queueDropTrace(payload);
        return false;
    }
    ++sequence;
    Plan();
    return true;
}

void
TschMac::Reboot()
{
    m_queue->Clear();
    m_place.neighbors.clear();
    m_slot.turn.reset();
}

void
TschMac::Stop()
{
    m_stopped = true;
    Reboot();
    m_step.Cancel();
    m_pan->members.erase(m_place.address);
    m_phy->GetChannel()->RemoveRx(m_phy);
}

uint32_t
TschMac::GetNodeId()
{
    if (!m_nodeId)
    {
        m_nodeId = m_phy->GetDevice()->GetNode()->GetId();
    }
    return *m_nodeId;
}

void
TschMac::Plan()
{
    if (m_inSlot)
    {
        return; // EndSlot() will.
    }
    const Time now = Simulator::Now();
    const auto turn =
        m_queue->GetNextTurn(*m_pan->schedule, m_place, m_pan->schedule->GetFirstSlotFrom(now));
    if (!turn)
    {
        return;
    }
    const Time delay = m_pan->schedule->GetStartOf(turn->asn) - now;
    if (!m_nextTurn.IsPending() || delay < Simulator::GetDelayLeft(m_nextTurn))
    {
        m_nextTurn.Cancel();
        m_nextTurn = Simulator::Schedule(delay, &TschMac::BeginSending, this);
    }
}

void
TschMac::BeginSending()
{
    m_nextTurn = {};
    const uint64_t asn = m_pan->schedule->GetFirstSlotFrom(Simulator::Now());
    const auto turn = m_queue->GetNextTurn(*m_pan->schedule, m_place, asn);
    if (!turn || turn->asn != asn)
    {
        Plan(); // A reboot or a new parent has changed the plan.
        return;
    }

    const auto frame = m_queue->Peek(turn->destination)->Copy();
    TschHeader header;
    frame->PeekHeader(header);
    m_inSlot = true;
    m_slot = {TschTimeslot::Send(frame->GetSize()), turn, header.sequence};
    m_slot.sent = frame;
    m_slot.replacesListening = m_pan->schedule->GetListenChannel(m_place, asn).has_value();
    const uint8_t channel = m_pan->schedule->GetSendChannel(turn->destination, asn);
    m_radio->Tune(channel);

    const auto rouse = [&](uint16_t address) {
        if (!m_lastRoused || m_lastRoused->m_place.address != address)
        {
            const auto member = m_pan->members.find(address);
            m_lastRoused = member != m_pan->members.end() ? member->second : nullptr;
        }
        if (m_lastRoused && !m_lastRoused->m_stopped)
        {
            m_lastRoused->Rouse(asn);
        }
    };
    const bool isBroadcast = turn->destination == TschHeader::BROADCAST;
    if (!isBroadcast)
    {
        rouse(turn->destination);
    }
    else if (m_pan->findHearers)
    {
        std::ranges::for_each(m_pan->findHearers(m_place.address, channel), rouse);
    }
    else
    {
        std::ranges::for_each(m_pan->members,
                              [&](const auto& member) { member.second->Rouse(asn); });
    }
    m_step = Simulator::Schedule(MicroSeconds(TschTimeslot::TX_OFFSET_US),
                                 &TschMac::Transmit,
                                 this,
                                 frame,
                                 isBroadcast ? &TschMac::EndBroadcast : &TschMac::AwaitAck);
}

void
TschMac::AwaitAck()
{
    m_step =
        Simulator::Schedule(MicroSeconds(TschTimeslot::RX_ACK_DELAY_US - TschTimeslot::RX_TX_US),
                            &TschMac::OpenWindow,
                            this,
                            TschTimeslot::ACK_WAIT_US,
                            &TschMac::CheckAck);
}

void
TschMac::CheckAck()
{
    m_slot.use = m_slot.use + TschTimeslot::AwaitAck(m_slot.heardBytes);
    const auto header = m_slot.received ? TschHeader::Unwrap(m_slot.received) : TschHeader();
    EndSending(header.type == TschHeader::ACK && header.pan == m_pan->id &&
               header.destination == m_place.address && header.sequence == m_slot.sequence);
}

void
TschMac::EndBroadcast()
{
    EndSending(true);
}

void
TschMac::EndSending(bool success)
{
    m_exchangeTrace(m_slot.sent,
                    m_slot.sent->GetSize(),
                    success ? m_slot.heardBytes : 0,
                    m_slot.use);
    if (const auto turn = m_slot.turn)
    {
        const uint16_t destination = turn->destination;
        const uint32_t attempts = m_queue->GetRetries(destination) + 1;
        const auto frame = m_queue->Peek(destination);
        if (success)
        {
            m_queue->NotifySuccess(destination);
        }
        else if (!m_queue->NotifyFailure(*turn, *m_pan->schedule, m_place))
        {
            NS_LOG_INFO("gives up a frame to " << destination);
            EccwsnLogbook::Get().CountLoss(*frame, EccwsnCounters::LOST_TO_RETRIES);
            m_retryDropTrace(frame);
            m_outcomeTrace(destination, attempts, false);
        }
        if (success && destination != TschHeader::BROADCAST)
        {
            m_heardTrace(destination);
            m_outcomeTrace(destination, attempts, true);
        }
    }
    EndSlot();
}

void
TschMac::Rouse(uint64_t asn)
{
    Simulator::ScheduleWithContext(
        GetNodeId(),
        MicroSeconds(TschTimeslot::RX_OFFSET_US - TschTimeslot::RX_TX_US),
        &TschMac::Listen,
        this,
        asn);
}

void
TschMac::Listen(uint64_t asn)
{
    const auto channel = m_pan->schedule->GetListenChannel(m_place, asn);
    if (m_stopped || !m_synchronized || m_inSlot || !channel)
    {
        return;
    }
    m_inSlot = true;
    m_radio->Tune(*channel);
    OpenWindow(TschTimeslot::RX_WAIT_US, &TschMac::CheckFrame);
}

void
TschMac::CheckFrame()
{
    if (m_slot.heardBytes > 0)
    {
        m_slot.use = TschTimeslot::Receive(m_slot.heardBytes);
        m_slot.replacesListening = true;
    }
    const auto payload = m_slot.received;
    const auto header = payload ? TschHeader::Unwrap(payload, m_pan->format.secured) : TschHeader();
    const bool isData = header.type == TschHeader::DATA && header.pan == m_pan->id;
    bool isNew = isData && header.destination == TschHeader::BROADCAST;
    const bool acknowledges = isData && header.destination == m_place.address;
    if (acknowledges || isNew)
    {
        m_place.neighbors.insert(header.source);
        m_heardTrace(header.source);
    }
    if (isNew)
    {
        m_exchangeTrace(payload, m_slot.heardBytes, 0, m_slot.use);
    }
    if (acknowledges)
    {
        // A frame whose acknowledgement was lost comes again.
        const auto [last, isFirst] = m_receivedSequence.try_emplace(header.source, header.sequence);
        isNew = isFirst || std::exchange(last->second, header.sequence) != header.sequence;

        const auto ack = Create<Packet>();
        TschHeader(TschHeader::ACK, header.sequence, m_pan->id, header.source, 0, m_pan->format)
            .Wrap(ack);
        m_slot.use = m_slot.use + TschTimeslot::SendAck(ack->GetSize());
        m_exchangeTrace(payload, m_slot.heardBytes, ack->GetSize(), m_slot.use);
        m_step = Simulator::Schedule(MicroSeconds(TschTimeslot::TX_ACK_DELAY_US - VERDICT_US),
                                     &TschMac::Transmit,
                                     this,
                                     ack,
                                     &TschMac::EndSlot);
    }
    else
    {
        EndSlot();
    }
    if (isNew && payload->GetSize() > 0 && !m_stopped && !m_receive.IsNull())
    {
        m_receive(payload, header.source);
    }
}

void
TschMac::Transmit(Ptr<Packet> frame, Step then)
{
    m_then = then;
    m_radio->Send(frame);
}

void
TschMac::NotifyTxEnd()
{
    if (!m_stopped)
    {
        (this->*m_then)();
    }
}

void
TschMac::OpenWindow(int lengthUs, Step then)
{
    m_then = then;
    m_radio->Listen();
    m_step = Simulator::Schedule(MicroSeconds(TschTimeslot::RX_TX_US + lengthUs),
                                 &TschMac::CloseWindow,
                                 this);
}

void
TschMac::NotifyRxBegin(uint32_t bytes)
{
    if (m_stopped || m_slot.heardBytes > 0)
    {
        return;
    }
    m_slot.heardBytes = bytes;
    m_step.Cancel();
    Simulator::ScheduleWithContext(
        GetNodeId(),
        MicroSeconds(TschTimeslot::GetAirtimeUs(m_slot.heardBytes) - RX_BEGIN_US + VERDICT_US),
        &TschMac::CloseWindow,
        this);
}

void
TschMac::CloseWindow()
{
    m_slot.received = m_radio->SwitchOff();
    if (!m_stopped)
    {
        (this->*m_then)();
    }
}

void
TschMac::EndSlot()
{
    m_inSlot = false;
    m_slotTrace(m_slot.replacesListening ? m_slot.use - TschTimeslot::Listen() : m_slot.use);
    // In a large network, they would have left the cache by the next slot.
    m_slot = {};
    m_step = {};
    Plan();
}

} // namespace ns3
