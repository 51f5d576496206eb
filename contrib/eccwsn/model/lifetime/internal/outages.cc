// SPDX-License-Identifier: GPL-2.0-only

#include "outages.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnOutages");

EccwsnOutages::EccwsnOutages(EccwsnPopulation& population,
                             EccwsnLife& life,
                             Ptr<EccwsnSampler> sampler)
    : m_population(population),
      m_life(life),
      m_sampler(sampler),
      m_boots(population.GetN())
{
}

std::map<uint32_t, Ptr<EccwsnBattery>>
EccwsnOutages::FindHarvesters() const
{
    std::map<uint32_t, Ptr<EccwsnBattery>> batteries;
    for (uint32_t node = 0; node < m_population.GetN(); ++node)
    {
        if (m_population.GetChargedStore(node) && m_life.GetSurvival().CanDie(node))
        {
            batteries[node] = m_population.GetBattery(node);
        }
    }
    return batteries;
}

bool
EccwsnOutages::Review()
{
    constexpr uint64_t mostLivedEvents = 3000000;

    if (m_life.GetTurn() == EccwsnLife::Turn::OUTAGE && !m_skipped && !m_forced)
    {
        const uint64_t first =
            m_firstEvent.emplace(m_firstEvent.value_or(Simulator::GetEventCount()));
        m_forced = Simulator::GetEventCount() - first > mostLivedEvents;
        if (m_forced)
        {
            EccwsnLogbook::Get().Warn(
                "The extrapolation does not hold: nodes that others depend on, or whose boot or "
                "rekey takes much of their store, brown out too often to follow. From then on, "
                "none "
                "is routed around and every boot is the mean one. Use "
                "lifetime.method = \"full\" for a shorter time, or a larger store or harvester.");
            m_independent = m_skipped = true;
            m_life.StopAtOutages(false);
            return false;
        }
    }
    // A mesh does not become a star because its far nodes are dark for now.
    m_entangled |= !m_population.AreNodesIndependent();
    const bool were = std::exchange(m_independent, m_forced || !m_entangled);
    // Until a measurement shows otherwise, so that outages do not keep that from being made.
    m_skipped = m_independent && (m_skipped || !were);
    m_life.StopAtOutages(!m_skipped);
    return !ArePossible() || (were && m_independent) ||
           (!were && !m_independent && m_life.GetTurn() != EccwsnLife::Turn::OUTAGE);
}

bool
EccwsnOutages::AreIndependent() const
{
    return m_independent;
}

bool
EccwsnOutages::ArePossible() const
{
    return !FindHarvesters().empty();
}

void
EccwsnOutages::WakeAll()
{
    for (const auto& [node, battery] : FindHarvesters())
    {
        battery->SetPower(true);
    }
}

void
EccwsnOutages::Learn(const EccwsnCounters& rate, bool lumpy)
{
    // A boot that takes more of what a node restarts with may not finish.
    constexpr double mostBootShare = 0.25;

    m_skipped = m_forced || (m_independent && !lumpy);
    m_boots = EccwsnCounters(m_population.GetN());
    const auto harvesters = FindHarvesters();
    const auto runsOut = [&](const auto& entry) {
        const auto outlook = entry.second->GetOutlook();
        return outlook &&
               (!outlook->IsOn() || std::isfinite(outlook->Forecast(rate.GetLoad(entry.first))));
    };
    if (m_skipped && std::ranges::any_of(harvesters, runsOut))
    {
        std::vector<std::function<void()>> blinks;
        blinks.reserve(harvesters.size());
        for (const auto& [node, battery] : harvesters)
        {
            blinks.emplace_back([battery = battery] {
                battery->SetPower(false);
                battery->SetPower(true);
            });
        }
        m_boots = m_sampler->MeasureOnce(blinks);
    }
    for (const auto& [node, battery] : harvesters)
    {
        const double restart =
            battery->GetStore()->GetDesign().restartShare * battery->GetUsableCharge();
        NS_LOG_INFO("node " << node << " draws " << rate.GetLoad(node) << " A, and "
                            << m_boots.At(node, EccwsnCounters::LOAD) << " C to boot of the "
                            << restart << " C that it restarts with");
        m_skipped &= m_forced || m_boots.At(node, EccwsnCounters::LOAD) <= mostBootShare * restart;
    }
    m_life.StopAtOutages(!m_skipped);
}

void
EccwsnOutages::Skip(const EccwsnCounters& rate, double seconds)
{
    auto& accounts = m_life.GetAccounts();
    if (!m_forced)
    {
        accounts.Skip(rate, seconds, m_boots);
        return;
    }
    accounts.Post();
    EccwsnCounters& life = *accounts.GetLife();
    const EccwsnCounters before = life;
    accounts.Skip(rate, seconds, m_boots);

    // All are under one sky, so a path is dark for about as long as its darkest node.
    const auto getOffSeconds = [&](uint32_t node) {
        return life.At(node, EccwsnCounters::OFF_SECONDS) -
               before.At(node, EccwsnCounters::OFF_SECONDS);
    };
    const auto& fates = m_life.GetSurvival().GetFates();
    for (uint32_t node = 0; node < fates.size(); ++node)
    {
        double cutOffSeconds = 0;
        for (auto relay = fates[node].parent; relay; relay = fates[*relay].parent)
        {
            cutOffSeconds = std::max(cutOffSeconds, getOffSeconds(*relay) - getOffSeconds(node));
        }
        const double lost = cutOffSeconds * rate.At(node, EccwsnCounters::DELIVERED);
        life.At(node, EccwsnCounters::DELIVERED) -= lost;
        life[EccwsnCounters::LOST_TO_ROUTING] += lost;
    }
}

double
EccwsnOutages::GetSecondsToTurn(uint32_t node, const EccwsnCounters& rate, double mostSeconds) const
{
    const auto outlook = m_population.GetBattery(node)->GetOutlook();
    const bool mayEnd = m_population.GetQuestion().until != EccwsnQuestion::Until::DURATION &&
                        !m_life.GetSurvival().GetFates()[node].ranOutSeconds;
    if (!outlook || (outlook->IsCharged() && m_skipped && !mayEnd))
    {
        return INFINITY;
    }
    return outlook->Forecast(std::fmax(rate.GetLoad(node), 0), mostSeconds);
}

double
EccwsnOutages::GetSecondsToProof() const
{
    double seconds = 0;
    for (const auto& [node, battery] : FindHarvesters())
    {
        seconds = std::max(seconds, battery->GetStore()->GetCycleSeconds());
    }
    const bool timed = m_population.GetQuestion().until == EccwsnQuestion::Until::DURATION;
    return timed || seconds == 0 ? INFINITY : std::max(seconds, m_life.GetAccounts().GetAge());
}

} // namespace ns3
