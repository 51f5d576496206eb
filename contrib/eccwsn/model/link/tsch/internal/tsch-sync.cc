// SPDX-License-Identifier: GPL-2.0-only

#include "tsch-sync.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("TschSync");

TschSync::TschSync(Ptr<TschPan> pan,
                   std::vector<Ptr<TschMac>> macs,
                   uint32_t root,
                   HearerLists hearerLists,
                   Listener listener)
    : m_pan(pan),
      m_root(root),
      m_hearerLists(std::move(hearerLists)),
      m_listener(std::move(listener))
{
    for (uint32_t station = 0; station < macs.size(); ++station)
    {
        m_members.push_back({macs[station], CreateObject<UniformRandomVariable>()});
        macs[station]->SetSynchronized(station == root);
        macs[station]->TraceConnectWithoutContext(
            "Heard",
            MakeCallback(&TschSync::NotifyHeard, this, station));
        // Not before the random streams are fixed.
        Simulator::ScheduleWithContext(macs[station]->GetPhy()->GetDevice()->GetNode()->GetId(),
                                       Time(),
                                       &TschSync::ScheduleBeacon,
                                       this,
                                       station);
    }
    m_members[root].advertises = true;
    m_pan->findHearers = [this](uint16_t sender, uint8_t channel) {
        std::vector<uint16_t> addresses;
        for (const auto& hearer : m_hearerLists.GetHearers(sender - 1, channel))
        {
            addresses.push_back(hearer.station + 1);
        }
        return addresses;
    };
}

int64_t
TschSync::AssignStreams(int64_t stream)
{
    for (const Member& member : m_members)
    {
        member.random->SetStream(stream++);
    }
    return static_cast<int64_t>(m_members.size());
}

void
TschSync::ScheduleBeacon(uint32_t station)
{
    Member& member = m_members[station];
    const Time now = Simulator::Now();
    const double periods = member.random->GetValue(member.beaconDue.IsZero() ? 0 : 0.75, 1);
    member.beaconDue += m_pan->schedule->GetBeaconPeriod() * periods;
    const uint64_t asn = TschSchedule::GetBeaconSlot(
        member.mac->GetPlace().address,
        m_pan->schedule->GetFirstSlotFrom(std::max(member.beaconDue, now)));
    Simulator::Schedule(m_pan->schedule->GetStartOf(asn) +
                            MicroSeconds(TschTimeslot::TX_OFFSET_US) - now,
                        &TschSync::SendBeacon,
                        this,
                        station,
                        asn);
}

void
TschSync::SendBeacon(uint32_t station, uint64_t asn)
{
    const Member& sender = m_members[station];
    if (!sender.alive)
    {
        return;
    }
    ScheduleBeacon(station);
    if (!sender.advertises || !sender.hasPower)
    {
        return;
    }
    const uint16_t address = sender.mac->GetPlace().address;
    const auto beacon = TschHeader::MakeBeacon(m_pan->format, m_pan->id, address, asn, sender.hops);
    m_listener.sentBeacon(station, beacon);

    // A scanning node listens on a channel that it draws anew each second.
    const double scansThisChannel = 1.0 / m_pan->schedule->GetChannelCount();
    for (const auto& [hearer, delivery] :
         m_hearerLists.GetHearers(station, m_pan->schedule->GetBeaconChannel(asn)))
    {
        const Member& member = m_members[hearer];
        if (!member.alive || !member.hasPower)
        {
            continue;
        }
        if (!member.mac->IsSynchronized())
        {
            if (member.random->GetValue() < scansThisChannel * delivery)
            {
                Synchronize(hearer, station);
            }
        }
        else if (member.mac->GetPlace().parent == address && member.random->GetValue() < delivery)
        {
            member.mac->NotifyBeacon(address);
            m_members[hearer].hops = sender.hops + 1;
            m_listener.heardBeacon(hearer, beacon);
        }
    }
}

void
TschSync::Synchronize(uint32_t station, uint32_t source)
{
    NS_LOG_INFO("station " << station << " synchronizes with " << source);
    Member& member = m_members[station];
    member.mac->SetSynchronized(true);
    member.corrected = Simulator::Now();
    SetTimeSource(station, source);
    Watch(station);
}

void
TschSync::SetParent(uint32_t station, std::optional<uint32_t> parent)
{
    Member& member = m_members[station];
    if (member.alive && member.mac->IsSynchronized() && station != m_root)
    {
        member.advertises = parent.has_value();
        SetTimeSource(station, parent);
    }
}

void
TschSync::SetTimeSource(uint32_t station, std::optional<uint32_t> source)
{
    Member& member = m_members[station];
    const auto address = source ? std::optional<uint16_t>(*source + 1) : std::nullopt;
    if (address != member.mac->GetPlace().parent)
    {
        member.mac->SetFamily(address, 0);
        member.hops = source ? m_members[*source].hops + 1 : 0;
        member.driftSamples = 0;
        ScheduleKeepAlive(station);
    }
    m_listener.moved(station);
}

void
TschSync::NotifyHeard(uint32_t station, uint16_t address)
{
    Member& member = m_members[station];
    if (member.mac->GetPlace().parent != address)
    {
        return;
    }
    member.corrected = Simulator::Now();
    if (member.corrected - member.driftSampled >= Seconds(4))
    {
        member.driftSampled = member.corrected;
        ++member.driftSamples;
    }
    ScheduleKeepAlive(station);
}

void
TschSync::ScheduleKeepAlive(uint32_t station)
{
    // Until it knows its clock's drift, a node must correct it five times as often.
    constexpr uint32_t samplesNeeded = 10;

    Member& member = m_members[station];
    if (!member.mac->GetPlace().parent)
    {
        member.keepAlive.Cancel();
        return;
    }
    const double share = member.driftSamples < samplesNeeded ? 0.2 : 1;
    const double seconds = m_pan->schedule->GetKeepAlivePeriod().GetSeconds() * share;
    const Time delay = Seconds(seconds * member.random->GetValue(0.9, 1));
    member.keepAliveDue = Simulator::Now() + delay;
    // Every frame puts it off, so an event that comes too early is left standing.
    if (!member.keepAlive.IsPending() || Simulator::GetDelayLeft(member.keepAlive) > delay)
    {
        member.keepAlive.Cancel();
        member.keepAlive = Simulator::Schedule(delay, &TschSync::SendKeepAlive, this, station);
    }
}

void
TschSync::SendKeepAlive(uint32_t station)
{
    Member& member = m_members[station];
    if (const Time left = member.keepAliveDue - Simulator::Now(); left.IsStrictlyPositive())
    {
        member.keepAlive = Simulator::Schedule(left, &TschSync::SendKeepAlive, this, station);
        return;
    }
    if (const auto source = member.mac->GetPlace().parent)
    {
        member.mac->Send(Create<Packet>(), *source);
    }
    ScheduleKeepAlive(station);
}

void
TschSync::Watch(uint32_t station)
{
    Member& member = m_members[station];
    const Time left =
        member.corrected + 2 * m_pan->schedule->GetKeepAlivePeriod() - Simulator::Now();
    if (left.IsStrictlyPositive())
    {
        member.watch = Simulator::Schedule(left, &TschSync::Watch, this, station);
    }
    else
    {
        Leave(station);
    }
}

void
TschSync::Leave(uint32_t station)
{
    if (station == m_root)
    {
        return;
    }
    NS_LOG_INFO("station " << station << " leaves the network");
    Member& member = m_members[station];
    member.watch.Cancel();
    member.advertises = false;
    member.mac->SetSynchronized(false);
    SetTimeSource(station, std::nullopt);
    m_listener.left(station);
}

void
TschSync::SetPower(uint32_t station, bool on)
{
    m_members[station].hasPower = on;
}

void
TschSync::Stop(uint32_t station)
{
    Member& member = m_members[station];
    member.alive = false;
    member.keepAlive.Cancel();
    member.watch.Cancel();
}

} // namespace ns3
