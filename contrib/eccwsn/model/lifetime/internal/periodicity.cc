// SPDX-License-Identifier: GPL-2.0-only

#include "periodicity.h"

#include "ns3/eccwsn-logbook.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3
{

namespace
{

/// A cycle holds at most this many of the period that it is measured against.
constexpr double MOST_PERIODS = 20;

/// Beyond this many of the shortest, a period's jitter spans the shortest, so a trigger at any
/// moment is true to life.
constexpr double MOST_PHASED_PERIODS = 9;

/// @return The least common multiple of `cycle` and `period`, unless it is over `mostSteps`.
std::optional<Time>
FindCommonCycle(Time cycle, Time period, double mostSteps)
{
    const int64_t times =
        period.GetTimeStep() / std::gcd(cycle.GetTimeStep(), period.GetTimeStep());
    const bool fits = static_cast<double>(times) * cycle.GetDouble() <= mostSteps;
    return fits ? std::optional(cycle * times) : std::nullopt;
}

} // namespace

EccwsnPeriodicity
EccwsnPeriodicity::Find(uint32_t windowPeriods)
{
    auto& logbook = EccwsnLogbook::Get();
    const auto& background = logbook.GetBackground();
    std::map<Time, std::vector<EccwsnPeriodicTimer*>> byPeriod;
    for (auto* timer : logbook.GetTimers())
    {
        byPeriod[timer->GetPeriod()].push_back(timer);
    }
    std::set<Time> periods = background.periods;
    for (const auto& [period, timers] : byPeriod)
    {
        periods.insert(period);
    }

    // Where the script's unknown timers set the window, what is rarer than that is triggered.
    Time shortest = periods.empty() ? Seconds(1) : *periods.begin();
    if (background.periods.empty() && background.unknown &&
        shortest > std::max(background.window, Hours(1)))
    {
        shortest = Minutes(1);
    }

    EccwsnPeriodicity periodicity{.cycle = shortest,
                                  .longest = periods.empty() ? shortest : *periods.rbegin()};
    for (auto& [period, timers] : byPeriod)
    {
        // An attack has no phase, and must be under way in the trials of what it disturbs.
        const bool scattered = std::ranges::any_of(timers, &EccwsnPeriodicTimer::IsScattered);
        const double most = (scattered ? MOST_PERIODS : MOST_PHASED_PERIODS) * shortest.GetDouble();
        if (const auto common = FindCommonCycle(
                periodicity.cycle,
                period,
                std::max(
                    {most, periodicity.cycle.GetDouble(), background.longestLived.GetDouble()})))
        {
            periodicity.cycle = *common;
            periodicity.frequent.insert(periodicity.frequent.end(), timers.begin(), timers.end());
        }
        else
        {
            periodicity.rare[period] = std::move(timers);
        }
    }
    for (const Time& period : background.periods)
    {
        periodicity.cycle = FindCommonCycle(periodicity.cycle,
                                            period,
                                            MOST_PERIODS * std::max(period, shortest).GetDouble())
                                .value_or(periodicity.RoundUp(period));
    }
    const Time most = Years(100);
    const Time least =
        shortest.GetDouble() * windowPeriods < most.GetDouble() ? shortest * windowPeriods : most;
    periodicity.window = periodicity.RoundUp(std::max(least, background.window));
    return periodicity;
}

Time
EccwsnPeriodicity::RoundUp(Time span) const
{
    return cycle * std::max<int64_t>((span.GetTimeStep() - 1) / cycle.GetTimeStep() + 1, 1);
}

} // namespace ns3
