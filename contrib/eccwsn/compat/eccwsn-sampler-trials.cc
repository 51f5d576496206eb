// SPDX-License-Identifier: GPL-2.0-only

#include "../model/lifetime/internal/accounts.h"
#include "../model/lifetime/internal/periodicity.h"

#include "ns3/eccwsn-sampler.h"
#include "ns3/simulator.h"

namespace ns3
{

EccwsnCounters
EccwsnSampler::Boot()
{
    const EccwsnCounters before = m_population.Read();
    Simulator::Run();
    const EccwsnCounters booted = m_population.Read();
    EccwsnAccounts::Simulate(Hours(1));
    const EccwsnCounters idle = m_population.Read().Add(booted, -1);
    EccwsnCounters cost = EccwsnCounters(booted).Add(before, -1);
    return cost.Add(idle, -cost[EccwsnCounters::SECONDS] / idle[EccwsnCounters::SECONDS]);
}

EccwsnCounters
EccwsnSampler::MeasureOneOff(const std::function<void()>& disturb)
{
    m_population.Start();
    const EccwsnPeriodicity periodicity = GetPeriodicity();
    EccwsnCounters usual = m_rate;
    for (const auto& [period, timers] : periodicity.rare)
    {
        std::ranges::for_each(timers, &EccwsnPeriodicTimer::Pause);
        if (m_rareRates.contains(period))
        {
            usual.Add(m_rareRates.at(period), -1);
        }
    }
    Outlast(periodicity);
    const EccwsnCounters before = m_population.Read();
    disturb();
    RunCycles(periodicity, periodicity.window);
    Outlast(periodicity);
    for (const auto& [period, timers] : periodicity.rare)
    {
        std::ranges::for_each(timers, &EccwsnPeriodicTimer::Resume);
    }
    EccwsnCounters cost = m_population.Read().Add(before, -1);
    return cost.Add(usual, -cost[EccwsnCounters::SECONDS]);
}

} // namespace ns3
