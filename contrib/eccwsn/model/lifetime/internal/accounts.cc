// SPDX-License-Identifier: GPL-2.0-only

#include "accounts.h"

#include "eccwsn/crypto/input_error.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3
{

std::shared_ptr<EccwsnAccounts>
EccwsnAccounts::Open(const EccwsnPopulation& population)
{
    auto accounts = std::make_shared<EccwsnAccounts>(population);
    EccwsnLogbook::Get().SetDeliveryListener(
        [weak = std::weak_ptr(accounts)](std::optional<uint32_t> nodeId, Time latency) {
            if (const auto open = weak.lock())
            {
                open->Credit(nodeId, latency);
            }
        });
    return accounts;
}

EccwsnAccounts::EccwsnAccounts(const EccwsnPopulation& population)
    : m_population(population),
      m_posted(population.Read()),
      m_postedAt(Simulator::Now()),
      m_life(std::make_shared<EccwsnCounters>(m_posted)),
      m_history{{Time(0), m_life}}
{
    for (uint32_t index = 0; index < population.GetN(); ++index)
    {
        m_indices[population.GetNode(index)->GetId()] = index;
    }
}

EccwsnAccounts::Account
EccwsnAccounts::MakeAccount() const
{
    return std::make_shared<EccwsnCounters>(m_population.GetN());
}

void
EccwsnAccounts::Use(const Account& account)
{
    const Time now = Simulator::Now();
    Post();
    if ((account == m_life) != (GetCurrent() == m_life))
    {
        for (uint32_t node = 0; node < m_population.GetN(); ++node)
        {
            if (const auto battery = m_population.GetBattery(node))
            {
                account == m_life ? battery->Thaw() : battery->Freeze();
            }
        }
        m_posted = m_population.Read();
    }
    m_history[now] = account;
    const auto recent = m_history.upper_bound(
        std::max(now - EccwsnLogbook::Get().GetBackground().patience, Time(0)));
    m_history.erase(m_history.begin(), std::prev(recent));
}

EccwsnCounters
EccwsnAccounts::Post()
{
    EccwsnCounters growth = m_population.Read();
    std::swap(growth, m_posted);
    growth.Scale(-1).Add(m_posted);
    growth[EccwsnCounters::SECONDS] = (Simulator::Now() - m_postedAt).GetSeconds();
    m_postedAt = Simulator::Now();
    GetCurrent()->Add(growth);
    return growth;
}

const EccwsnAccounts::Account&
EccwsnAccounts::GetCurrent() const
{
    return m_history.rbegin()->second;
}

const EccwsnAccounts::Account&
EccwsnAccounts::GetLife() const
{
    return m_life;
}

void
EccwsnAccounts::Credit(std::optional<uint32_t> nodeId, Time latency)
{
    if ((nodeId && !m_indices.contains(*nodeId)) ||
        latency > EccwsnLogbook::Get().GetBackground().patience)
    {
        return;
    }
    const Account& payer = std::prev(m_history.upper_bound(Simulator::Now() - latency))->second;
    if (payer == GetCurrent())
    {
        return;
    }
    for (const auto& [account, weight] : {std::pair(GetCurrent(), -1), std::pair(payer, 1)})
    {
        nodeId ? account->AddDelivery(m_indices.at(*nodeId), latency, weight)
               : account->AddCommand(latency, weight);
    }
}

void
EccwsnAccounts::Simulate(Time span, const std::function<bool()>& interrupted)
{
    // What is left to the end of ns-3's clock is for the timers, which look ahead.
    if (span > Years(EccwsnQuestion::MAX_YEARS + 1) - Simulator::Now())
    {
        throw eccwsn::InputError("traffic.period: trials at this period overrun ns-3's clock. Try "
                                 "a shorter one, or lifetime.method = \"full\".");
    }
    // The script may stop the simulator too, for a run of its own that this one replaces.
    const EventId end = Simulator::Schedule(span, [] { Simulator::Stop(); });
    do
    {
        Simulator::Run();
    } while (end.IsPending() && !(interrupted && interrupted()));
    Simulator::Remove(end);
}

void
EccwsnAccounts::Skip(const EccwsnCounters& rate, double seconds, const EccwsnCounters& boots)
{
    Post();
    const double age = GetAge();
    const uint32_t nodes = m_population.GetN();
    m_life->Add(rate, seconds);
    double missedReadings = 0;
    double bootCount = 0;
    double harvesters = 0;
    for (uint32_t node = 0; node < nodes; ++node)
    {
        const auto battery = m_population.GetBattery(node);
        if (battery && battery->GetStore())
        {
            const auto uptime = SkipStore(node, rate, seconds, boots);
            missedReadings += rate.At(node, EccwsnCounters::SENSED) * (seconds - uptime.seconds);
            bootCount += uptime.boots;
            harvesters += boots.At(node, EccwsnCounters::LOAD) != 0 ? 1 : 0;
        }
        else if (battery)
        {
            EccwsnBattery::Ledger coulombs{};
            for (size_t use = 0; use < EccwsnBattery::USES; ++use)
            {
                coulombs[use] = rate.At(node, use) * seconds;
            }
            battery->Skip(coulombs);
        }
    }

    // What is counted for the whole network, and the sink's work, follow the nodes that are on.
    const auto addShared = [&](const EccwsnCounters& counted, double weight) {
        m_life->Add(EccwsnCounters(counted, nodes), weight);
        if (const auto sink = m_population.GetSinkIndex())
        {
            m_life->At(*sink, EccwsnCounters::CPU_SECONDS) +=
                weight * counted.At(*sink, EccwsnCounters::CPU_SECONDS);
        }
    };
    if (missedReadings > 0)
    {
        addShared(rate, -missedReadings / rate.GetSum(EccwsnCounters::SENSED));
    }
    if (bootCount > 0 && harvesters > 0)
    {
        addShared(boots, bootCount / harvesters);
    }
    (*m_life)[EccwsnCounters::SECONDS] = age + seconds;

    // A store adds to the ledger what no rate holds.
    const EccwsnCounters before = std::exchange(m_posted, m_population.Read());
    for (uint32_t node = 0; node < nodes; ++node)
    {
        const auto battery = m_population.GetBattery(node);
        for (size_t counter = 0;
             battery && battery->GetStore() && counter < EccwsnCounters::NODE_COUNTERS;
             ++counter)
        {
            m_life->At(node, counter) += m_posted.At(node, counter) - before.At(node, counter);
        }
    }
}

EccwsnStore::Uptime
EccwsnAccounts::SkipStore(uint32_t node,
                          const EccwsnCounters& rate,
                          double seconds,
                          const EccwsnCounters& boots)
{
    EccwsnBattery::Ledger amperes{};
    EccwsnBattery::Ledger bootCoulombs{};
    for (size_t use = 0; use < EccwsnBattery::USES; ++use)
    {
        amperes[use] = rate.At(node, use);
        bootCoulombs[use] = boots.At(node, use);
    }
    const auto uptime =
        m_population.GetBattery(node)->SkipThroughWeather(seconds, amperes, bootCoulombs);
    for (size_t counter = 0; counter < EccwsnCounters::NODE_COUNTERS; ++counter)
    {
        const bool isBatterys = counter <= EccwsnCounters::DRAWN || counter == EccwsnCounters::LOAD;
        const double done =
            rate.At(node, counter) * uptime.seconds + boots.At(node, counter) * uptime.boots;
        m_life->At(node, counter) += (isBatterys ? 0 : done) - rate.At(node, counter) * seconds;
    }
    return uptime;
}

double
EccwsnAccounts::GetAge() const
{
    const Time unposted = GetCurrent() == m_life ? Simulator::Now() - m_postedAt : Time(0);
    return (*m_life)[EccwsnCounters::SECONDS] + unposted.GetSeconds();
}

void
EccwsnAccounts::SetAge(double seconds)
{
    Post();
    (*m_life)[EccwsnCounters::SECONDS] = seconds;
}

} // namespace ns3
