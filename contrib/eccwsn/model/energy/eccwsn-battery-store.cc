// SPDX-License-Identifier: GPL-2.0-only

// What an EccwsnBattery does under a harvester or changing weather.

#include "eccwsn-battery.h"
#include "eccwsn/crypto/input_error.h"
#include "internal/battery-proxy.h"

#include "ns3/abort.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ns3
{

void
EccwsnBattery::SetDesign(EccwsnStore::Design design)
{
    NS_ABORT_MSG_IF(m_store, "A battery's design comes before its harvester");
    const bool changes = design.conditions->size() > 1;
    m_design = std::move(design);
    if (changes)
    {
        OpenStore();
        Watch();
    }
}

void
EccwsnBattery::SetHarvester(Ptr<const EccwsnHarvester> harvester)
{
    if (std::isinf(m_budget.usable_charge_c) || (m_design && !m_design->rechargeable))
    {
        throw eccwsn::InputError("harvester: " + (m_name.empty() ? "mains power" : m_name) +
                                 " cannot be recharged. Try the battery supercap or li-ion, or an "
                                 "ideal one such as \"10 mAh\".");
    }
    if (m_store && m_store->GetHarvester())
    {
        throw eccwsn::InputError("harvester: a battery takes one EccwsnHarvester.");
    }
    OpenStore().SetHarvester(harvester);
    Watch();
}

EccwsnStore&
EccwsnBattery::OpenStore()
{
    Settle();
    if (m_store)
    {
        return *m_store;
    }
    const EccwsnStore::Conditions budgeted{m_budget.usable_charge_c,
                                           m_budget.self_discharge_a,
                                           0,
                                           1 / m_budget.mean_voltage_v};
    auto& store =
        m_store.emplace(m_design.value_or(EccwsnStore::Design{
                            std::make_shared<std::vector<EccwsnStore::Conditions>>(1, budgeted),
                            nullptr,
                            m_budget.usable_charge_c,
                            eccwsn::device::Recharging().restart,
                            true}),
                        Simulator::Now().GetSeconds());
    m_storeSettled = Simulator::Now();
    store.Take(m_frozen ? m_frozen->second : m_drawn);
    m_totalCurrent -= std::exchange(m_currents[SELF_DISCHARGE], 0);
    return store;
}

void
EccwsnBattery::SetForeignHarvest(double watts)
{
    if (std::isinf(m_budget.usable_charge_c))
    {
        return;
    }
    const Time now = Simulator::Now();
    auto& harvest =
        m_foreignHarvest.emplace(m_foreignHarvest.value_or(ForeignHarvest{watts, now, now}));
    harvest.joules += harvest.watts * (now - harvest.changed).GetSeconds();
    harvest.unsteady |= std::abs(watts - harvest.watts) > 1e-3 * watts;
    harvest.changed = now;
    harvest.watts = watts;
    OpenStore().SetForeignPower(watts);
    Watch();
}

double
EccwsnBattery::ForeignHarvest::GetMeanWatts() const
{
    const Time now = Simulator::Now();
    return now > first
               ? (joules + watts * (now - changed).GetSeconds()) / (now - first).GetSeconds()
               : watts;
}

void
EccwsnBattery::SettleStore() const
{
    if (m_store && !m_frozen && (m_on || m_brownedOut))
    {
        const Time now = Simulator::Now();
        m_store->Flow((now - std::exchange(m_storeSettled, now)).GetSeconds(), m_totalCurrent);
    }
}

void
EccwsnBattery::CheckStore()
{
    auto& store = OpenStore();
    store.Switch();
    if (!store.IsOn() && !store.IsCharged())
    {
        Disconnect();
        m_depletedTrace();
        return;
    }
    SetPower(store.IsOn());
    Watch();
}

void
EccwsnBattery::SetPower(bool on)
{
    if (on && m_brownedOut)
    {
        Settle();
        m_on = true;
        m_brownedOut = false;
        std::ranges::for_each(EccwsnFindResumableModels(*this),
                              &energy::DeviceEnergyModel::HandleEnergyRecharged);
        ReadForeignCurrent();
        m_restartedTrace();
    }
    else if (!on && m_on)
    {
        m_brownedOut = true;
        PowerDown();
        std::ranges::for_each(EccwsnFindResumableModels(*this),
                              &energy::DeviceEnergyModel::HandleEnergyDepletion);
        m_brownedOutTrace();
    }
}

EccwsnStore::Uptime
EccwsnBattery::SkipThroughWeather(double seconds, const Ledger& amperes, const Ledger& bootCoulombs)
{
    if (!m_on && !m_brownedOut)
    {
        return {};
    }
    auto& store = OpenStore();
    if (m_foreignHarvest)
    {
        store.SetForeignPower(m_foreignHarvest->GetMeanWatts());
    }
    const auto sum = [](const Ledger& ledger) { return std::reduce(ledger.begin(), ledger.end()); };
    const auto uptime = store.Skip(seconds, sum(amperes), sum(bootCoulombs));
    for (size_t use = 0; use < USES; ++use)
    {
        const double coulombs = amperes[use] * uptime.seconds + bootCoulombs[use] * uptime.boots;
        m_ledger[use] += coulombs;
        m_drawn += coulombs;
    }
    if (m_foreignHarvest)
    {
        store.SetForeignPower(m_foreignHarvest->watts);
    }
    Settle();
    Watch();
    return uptime;
}

bool
EccwsnBattery::IsBrownedOut() const
{
    return m_brownedOut;
}

const EccwsnStore*
EccwsnBattery::GetStore() const
{
    SettleStore();
    return m_store ? &*m_store : nullptr;
}

std::optional<EccwsnStore>
EccwsnBattery::GetOutlook() const
{
    SettleStore();
    auto outlook = m_store;
    if (outlook && m_foreignHarvest)
    {
        outlook->SetForeignPower(m_foreignHarvest->GetMeanWatts());
    }
    return outlook;
}

bool
EccwsnBattery::HasUnsteadyHarvest() const
{
    return m_foreignHarvest && m_foreignHarvest->unsteady;
}

} // namespace ns3
