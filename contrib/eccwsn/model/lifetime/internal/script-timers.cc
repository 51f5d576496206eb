// SPDX-License-Identifier: GPL-2.0-only

#include "script-timers.h"

#include "life.h"

#include "ns3/application.h"
#include "ns3/eccwsn-logbook.h"
#include "ns3/eccwsn-question.h"
#include "ns3/global-value.h"
#include "ns3/map-scheduler.h"
#include "ns3/node-list.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace ns3
{

namespace
{

/// Nothing lists the simulator's events, but a new scheduler is handed them all.
class EventLister : public MapScheduler
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::EccwsnEventLister")
                                .SetParent<MapScheduler>()
                                .SetGroupName("Eccwsn")
                                .AddConstructor<EventLister>();
        return tid;
    }

    /// @return The events that are pending, cancelled ones included.
    static std::vector<Event> List()
    {
        TypeIdValue usual;
        GlobalValue::GetValueByName("SchedulerType", usual);
        Simulator::SetScheduler(ObjectFactory(GetTypeId().GetName()));
        Simulator::SetScheduler(ObjectFactory(usual.Get().GetName()));
        return std::exchange(m_events, {});
    }

    void Insert(const Event& event) override
    {
        m_events.push_back(event);
        MapScheduler::Insert(event);
    }

  private:
    static inline std::vector<Event> m_events;
};

/// @return The applications of all nodes.
std::vector<Ptr<Application>>
FindApplications()
{
    std::vector<Ptr<Application>> applications;
    for (auto node = NodeList::Begin(); node != NodeList::End(); ++node)
    {
        for (uint32_t index = 0; index < (*node)->GetNApplications(); ++index)
        {
            applications.push_back((*node)->GetApplication(index));
        }
    }
    return applications;
}

/// @return Those from outside this module.
std::vector<Ptr<Application>>
FindForeignApplications()
{
    auto applications = FindApplications();
    std::erase_if(applications, [](const auto& application) {
        return application->GetInstanceTypeId().GetGroupName() == "Eccwsn";
    });
    return applications;
}

/// @return The attribute `name` of `application`; zero if it has no such time.
Time
GetTimeAttribute(const Application& application, const std::string& name)
{
    TimeValue value;
    return application.GetAttributeFailSafe(name, value) ? value.Get() : Time(0);
}

/// @return When `application` has sent its MaxPackets, if ever.
std::optional<Time>
FindLastPacket(const Application& application)
{
    UintegerValue packets(0);
    application.GetAttributeFailSafe("MaxPackets", packets);
    const double seconds =
        GetTimeAttribute(application, "Interval").GetSeconds() * static_cast<double>(packets.Get());
    const bool ends = seconds > 0 && seconds < Years(EccwsnQuestion::MAX_YEARS).GetSeconds();
    return ends ? std::optional(GetTimeAttribute(application, "StartTime") + Seconds(seconds))
                : std::nullopt;
}

} // namespace

std::optional<Time>
EccwsnFindFirstStop()
{
    std::optional<Time> first;
    for (const auto& application : FindApplications())
    {
        for (const Time& stop : {GetTimeAttribute(*application, "StopTime"),
                                 FindLastPacket(*application).value_or(Time(0))})
        {
            if (!stop.IsZero())
            {
                first = std::min(stop, first.value_or(stop));
            }
        }
    }
    return first;
}

std::vector<Time>
EccwsnFindForeignPeriods()
{
    std::vector<Time> periods;
    for (const auto& application : FindForeignApplications())
    {
        if (const Time period = GetTimeAttribute(*application, "Interval");
            period.IsStrictlyPositive())
        {
            periods.push_back(period);
        }
    }
    return periods;
}

bool
EccwsnHasForeignApplications()
{
    return !FindForeignApplications().empty();
}

std::vector<Time>
EccwsnFindForeignDelays()
{
    std::vector<Time> delays;
    for (const auto& [event, key] : EventLister::List())
    {
        // An event's type names the class that it calls. Wi-Fi's model waits for an empty source.
        const std::string_view type = typeid(*event).name();
        if (!event->IsCancelled() && key.m_uid != Simulator::GetStopEvent().GetUid() &&
            type.find("Eccwsn") == type.npos && type.find("WifiRadioEnergyModel") == type.npos)
        {
            delays.push_back(TimeStep(key.m_ts) - Simulator::Now());
        }
    }
    for (const auto& application : FindForeignApplications())
    {
        if (const auto last = FindLastPacket(*application))
        {
            delays.push_back(*last - Simulator::Now());
        }
    }
    return delays;
}

double
EccwsnLiveThroughStart(EccwsnLife& life)
{
    constexpr double leastEvents = 20000;
    const Time mostWaited = Days(1);

    double unseenSeconds = INFINITY;
    const auto findLongestDelay = [&] {
        Time longest;
        for (const Time& delay : EccwsnFindForeignDelays())
        {
            if (delay <= mostWaited)
            {
                longest = std::max(longest, delay);
            }
            else
            {
                unseenSeconds =
                    std::min(unseenSeconds, life.GetAccounts().GetAge() + delay.GetSeconds());
            }
        }
        return longest;
    };
    const auto live = [&](Time span) {
        for (const Time end = Simulator::Now() + span;
             !life.IsOver() && !life.Live(end - Simulator::Now());)
        {
        }
    };

    auto& background = EccwsnLogbook::Get().GetBackground();
    live(MilliSeconds(1));
    live(findLongestDelay());
    const uint64_t firstEvent = Simulator::GetEventCount();
    live(background.window);
    // Where events are few, long batches cost little, and catch what is rare.
    const auto events = static_cast<double>(Simulator::GetEventCount() - firstEvent);
    const double cheapSeconds = background.window.GetSeconds() * leastEvents / events;
    const Time longest = findLongestDelay();
    background.window = std::max({background.window,
                                  longest + background.window,
                                  Seconds(std::min(cheapSeconds, mostWaited.GetSeconds()))});
    return unseenSeconds;
}

} // namespace ns3
