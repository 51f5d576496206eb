// SPDX-License-Identifier: GPL-2.0-only

#include "life.h"
#include "methods.h"
#include "periodicity.h"

#include <algorithm>

namespace ns3
{

namespace
{

/// @return The share of `life` that has passed, as estimated.
double
EstimateProgress(const EccwsnLife& life, const EccwsnPopulation& population)
{
    const auto& question = population.GetQuestion();
    if (question.until == EccwsnQuestion::Until::DURATION)
    {
        return life.GetAccounts().GetAge() / question.duration.GetSeconds();
    }
    std::vector<double> spent(population.GetN());
    for (uint32_t node = 0; node < spent.size(); ++node)
    {
        const auto battery = population.GetBattery(node);
        spent[node] = battery ? 1 - battery->GetEnergyFraction() : 0;
    }
    std::ranges::sort(spent, std::greater());
    return spent.at(life.GetSurvival().GetDeathsNeeded() - 1);
}

} // namespace

EccwsnResult
EccwsnRunFull(EccwsnPopulation& population, const EccwsnLifetime::Progress& progress)
{
    constexpr int64_t bootCycles = 10;
    constexpr double leastCount = 20;

    EccwsnLife life(population, Years(EccwsnQuestion::MAX_YEARS).GetSeconds());
    auto& accounts = life.GetAccounts();
    const auto& background = EccwsnLogbook::Get().GetBackground();
    const auto liveUntil = [&](double age) {
        while (!life.IsOver() && age - accounts.GetAge() > 1e-9 * age)
        {
            life.Live(Seconds(age - accounts.GetAge()));
        }
    };

    // The boot is no part of the rate from which the survivors' lives are projected.
    liveUntil(accounts.GetAge() + std::max(background.settling, MilliSeconds(1)).GetSeconds());
    const EccwsnPeriodicity periodicity = EccwsnPeriodicity::Find(bootCycles);
    while (!life.IsOver() && !life.Outlast(periodicity.cycle))
    {
    }
    liveUntil(periodicity.window.GetSeconds());
    accounts.Post();
    const EccwsnCounters booted = *accounts.GetLife();

    while (!life.IsOver())
    {
        life.Live(std::max(periodicity.window, Seconds(accounts.GetAge() / 50)));
        progress(EstimateProgress(life, population));
    }

    accounts.Post();
    EccwsnCounters rate = EccwsnCounters(*accounts.GetLife()).Add(booted, -1);
    const double seconds = rate[EccwsnCounters::SECONDS];
    const bool typical = seconds >= std::max(leastCount * periodicity.longest.GetSeconds(),
                                             background.window.GetSeconds());
    rate.Scale(typical ? 1 / seconds : 0);
    return {population, life.GetSurvival(), life.Finish(), rate, 0};
}

} // namespace ns3
