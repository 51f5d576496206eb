// SPDX-License-Identifier: GPL-2.0-only

#include "life.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnLife");

EccwsnLife::EccwsnLife(EccwsnPopulation& population, double mostSeconds)
    : m_population(population),
      m_survival(population),
      m_endSeconds(mostSeconds)
{
    const auto& question = population.GetQuestion();
    if (question.until == EccwsnQuestion::Until::DURATION)
    {
        m_endSeconds = question.duration.GetSeconds();
    }
    std::ranges::copy_if(
        question.incidents,
        std::back_inserter(m_incidents),
        [this](const auto& incident) { return incident.at.GetSeconds() < m_endSeconds; });
    std::ranges::stable_sort(m_incidents, {}, &EccwsnQuestion::Incident::at);

    population.Start();
    for (uint32_t node = 0; node < population.GetN(); ++node)
    {
        m_burials.emplace_back([this, node] { Bury(node); });
        m_outages.emplace_back([this, node] { NoteOutage(node); });
    }
    Listen(&ObjectBase::TraceConnectWithoutContext);
}

EccwsnLife::~EccwsnLife()
{
    Listen(&ObjectBase::TraceDisconnectWithoutContext);
}

void
EccwsnLife::Listen(bool (ObjectBase::*connect)(std::string, const CallbackBase&))
{
    for (uint32_t node = 0; node < m_burials.size(); ++node)
    {
        if (const auto battery = m_population.GetBattery(node))
        {
            std::invoke(connect, *battery, "Stopped", m_burials[node]);
            std::invoke(connect, *battery, "BrownedOut", m_outages[node]);
            std::invoke(connect, *battery, "Restarted", m_outages[node]);
        }
    }
}

void
EccwsnLife::Bury(uint32_t node)
{
    if (m_survival.GetFates()[node].state != EccwsnSurvival::State::ALIVE || m_afterlife)
    {
        return;
    }
    // The script can disconnect a battery too.
    const bool empty = m_population.GetBattery(node)->GetEnergyFraction() < 1e-6 &&
                       !m_population.GetChargedStore(node);
    const double age = GetAccounts().GetAge();
    NS_LOG_INFO("node " << m_population.GetName(node) << (empty ? " dies" : " fails")
                        << " at the age of " << age << " s");
    m_survival.Remove(node,
                      empty ? EccwsnSurvival::State::DEAD : EccwsnSurvival::State::FAILED,
                      age);
    m_turn = Turn::LOSS;
    Simulator::Stop();
}

void
EccwsnLife::NoteOutage(uint32_t node)
{
    const bool mayEnd = m_population.GetQuestion().until != EccwsnQuestion::Until::DURATION &&
                        !m_survival.GetFates()[node].ranOutSeconds;
    if ((m_stopsAtOutages || mayEnd) && GetAccounts().GetCurrent() == GetAccounts().GetLife() &&
        m_turn == Turn::NONE)
    {
        m_turn = Turn::OUTAGE;
        Simulator::Stop();
    }
}

void
EccwsnLife::StopAtOutages(bool stops)
{
    m_stopsAtOutages = stops;
}

bool
EccwsnLife::Live(Time span)
{
    m_turn = Turn::NONE;
    if (m_afterlife)
    {
        EccwsnAccounts::Simulate(span);
        return true;
    }
    const bool stops = GetSecondsToIncident() <= span.GetSeconds();
    EccwsnAccounts::Simulate(stops ? Seconds(GetSecondsToIncident()) : span,
                             [this] { return m_turn != Turn::NONE; });
    m_survival.CountBrownOuts();
    if (stops && m_turn == Turn::NONE)
    {
        GetAccounts().SetAge(std::max(GetNextStop(), 0.0));
        m_timeIsUp = m_incidents.empty();
        if (!m_timeIsUp)
        {
            const auto incident = m_incidents.front();
            m_incidents.pop_front();
            m_survival.Apply(incident);
            m_turn = incident.kind == EccwsnQuestion::Incident::REBOOT ? Turn::REBOOT : Turn::LOSS;
        }
    }
    if (m_incidents.empty())
    {
        m_survival.SeekProof();
    }
    if (IsOver())
    {
        m_turn = Turn::END;
    }
    return m_turn == Turn::NONE;
}

bool
EccwsnLife::Outlast(Time step)
{
    for (const EccwsnLogbook::Wait wait; !wait.IsOver();)
    {
        if (!Live(step))
        {
            return false;
        }
    }
    return true;
}

void
EccwsnLife::End()
{
    if (!m_afterlife)
    {
        m_afterlife = GetAccounts().MakeAccount();
        GetAccounts().Use(m_afterlife);
    }
}

EccwsnCounters
EccwsnLife::Finish()
{
    auto& accounts = GetAccounts();
    auto& logbook = EccwsnLogbook::Get();
    const bool justEnded = !m_afterlife;
    End();
    logbook.Close();
    if (!logbook.GetReporting().sensors.empty())
    {
        EccwsnAccounts::Simulate(logbook.GetBackground().patience);
    }
    accounts.Use(accounts.GetLife());

    // Nothing new has begun since, so these are the ends of what the life began.
    EccwsnCounters total = *accounts.GetLife();
    for (size_t counter = EccwsnCounters::QUEUE_DROPS;
         justEnded && counter < EccwsnCounters::COUNTERS;
         ++counter)
    {
        total[EccwsnCounters::Counter(counter)] += (*m_afterlife)[EccwsnCounters::Counter(counter)];
    }
    return total;
}

EccwsnLife::Turn
EccwsnLife::GetTurn() const
{
    return m_turn;
}

bool
EccwsnLife::IsOver() const
{
    return m_timeIsUp || m_survival.IsOver();
}

double
EccwsnLife::GetNextStop() const
{
    return m_incidents.empty() ? m_endSeconds : m_incidents.front().at.GetSeconds();
}

double
EccwsnLife::GetSecondsToIncident() const
{
    return std::max(GetNextStop() - GetAccounts().GetAge(), 0.0);
}

std::vector<double>
EccwsnLife::GetChargeLeft() const
{
    std::vector<double> left(m_population.GetN(), INFINITY);
    for (uint32_t node = 0; node < left.size(); ++node)
    {
        if (m_survival.CanDie(node))
        {
            const auto battery = m_population.GetBattery(node);
            const bool refills = m_population.GetChargedStore(node) != nullptr;
            left[node] = battery->GetUsableCharge() * (refills ? 1 : battery->GetEnergyFraction());
        }
    }
    return left;
}

const EccwsnSurvival&
EccwsnLife::GetSurvival() const
{
    return m_survival;
}

EccwsnAccounts&
EccwsnLife::GetAccounts() const
{
    return m_population.GetAccounts();
}

} // namespace ns3
