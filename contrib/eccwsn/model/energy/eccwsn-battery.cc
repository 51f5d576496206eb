// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-battery.h"

#include "internal/battery-proxy.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnBattery");
NS_OBJECT_ENSURE_REGISTERED(EccwsnBattery);

TypeId
EccwsnBattery::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnBattery")
            .SetParent<energy::EnergySource>()
            .SetGroupName("Eccwsn")
            .AddTraceSource("Depleted",
                            "The battery is empty, and the node has stopped.",
                            MakeTraceSourceAccessor(&EccwsnBattery::m_depletedTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource(
                "Stopped",
                "The node has lost its power, because the battery is empty or was disconnected.",
                MakeTraceSourceAccessor(&EccwsnBattery::m_stoppedTrace),
                "ns3::TracedValueCallback::Void")
            .AddTraceSource("BrownedOut",
                            "A harvesting node has lost its power, until its store has recovered.",
                            MakeTraceSourceAccessor(&EccwsnBattery::m_brownedOutTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("Restarted",
                            "It has its power back, and boots.",
                            MakeTraceSourceAccessor(&EccwsnBattery::m_restartedTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("RemainingEnergy",
                            "The joules that the node can still draw, at each change of current.",
                            MakeTraceSourceAccessor(&EccwsnBattery::m_remainingJoules),
                            "ns3::TracedValueCallback::Double");
    return tid;
}

EccwsnBattery::EccwsnBattery(double supplyVoltage)
    : EccwsnBattery({.usable_charge_c = std::numeric_limits<double>::infinity(),
                     .mean_voltage_v = supplyVoltage,
                     .warnings = {}},
                    supplyVoltage)
{
}

EccwsnBattery::EccwsnBattery(const eccwsn::device::PowerBudget& budget, double supplyVoltage)
    : m_budget(budget),
      m_supplyVoltage(supplyVoltage),
      m_totalCurrent(budget.self_discharge_a),
      m_settled(Simulator::Now()),
      m_checkSeconds(std::numeric_limits<double>::infinity()),
      m_shelfLifeSeconds(std::numeric_limits<double>::infinity())
{
    m_remainingJoules = GetJoulesLeft();
    m_currents[SELF_DISCHARGE] = budget.self_discharge_a;
}

void
EccwsnBattery::DoInitialize()
{
    UpdateEnergySource();
}

void
EccwsnBattery::DoDispose()
{
    m_check.Cancel();
    m_foreignRead.Cancel();
    if (m_proxy)
    {
        m_proxy->Dispose();
    }
    m_store.reset();
    BreakDeviceEnergyModelRefCycle();
}

void
EccwsnBattery::ChangeCurrents(const Ledger& before, const Ledger& after)
{
    if (!m_on)
    {
        return;
    }
    Settle();
    for (size_t use = 0; use < USES; ++use)
    {
        m_currents[use] += (after[use] - before[use]) * m_budget.draw_ratio;
    }
    m_totalCurrent = std::accumulate(m_currents.begin(), m_currents.end(), 0.0);
    Watch();
}

void
EccwsnBattery::Draw(Use use, double coulombs)
{
    if (!m_on)
    {
        return;
    }
    Settle();
    double charge = coulombs * m_budget.draw_ratio;
    if (!m_bottomless && !m_frozen)
    {
        charge = std::min(charge,
                          m_store ? m_store->GetChargeLeft() : m_budget.usable_charge_c - m_drawn);
    }
    if (m_store && !m_frozen)
    {
        m_store->Take(charge);
    }
    m_ledger[use] += charge;
    m_drawn += charge;
    Watch();
}

void
EccwsnBattery::UpdateEnergySource()
{
    if (!m_proxy)
    {
        m_proxy = CreateObject<EccwsnBatteryProxy>(this);
    }
    StaticCast<EccwsnBatteryProxy>(m_proxy)->AttachForeignModels();

    // SimpleDeviceEnergyModel has its new current by now, and WifiRadioEnergyModel its old one.
    ReadForeignCurrent();
    if (!m_foreignRead.IsPending())
    {
        m_foreignRead = Simulator::ScheduleNow(&EccwsnBattery::ReadForeignCurrent, this);
    }
}

void
EccwsnBattery::ReadForeignCurrent()
{
    constexpr double roundingWatts = 1e-12;

    // ns-3 lists no harvesters. They show only as what its total lacks of the models' currents.
    const double own =
        (m_totalCurrent - m_currents[SELF_DISCHARGE]) / m_budget.draw_ratio - m_foreignCurrent;
    const double foreign = m_proxy ? StaticCast<EccwsnBatteryProxy>(m_proxy)->GetCurrent() : 0;
    const auto harvester = m_store ? m_store->GetHarvester() : nullptr;
    const double watts = (own + foreign - CalculateTotalCurrent()) * m_supplyVoltage -
                         (harvester ? harvester->GetPower() : 0);
    if (watts > roundingWatts || m_foreignHarvest)
    {
        SetForeignHarvest(watts > roundingWatts ? watts : 0);
    }
    if (m_on)
    {
        Ledger before{};
        Ledger after{};
        before[OTHER] = m_foreignCurrent;
        after[OTHER] = m_foreignCurrent = foreign;
        m_overdrawn |= m_foreignCurrent > m_foreignAllowance;
        ChangeCurrents(before, after);
    }
}

void
EccwsnBattery::SetForeignAllowance(double amperes)
{
    m_foreignAllowance = amperes;
}

bool
EccwsnBattery::IsOverdrawn() const
{
    return m_overdrawn;
}

void
EccwsnBattery::Disconnect()
{
    if (!m_on && !m_brownedOut)
    {
        return;
    }
    PowerDown();
    m_brownedOut = false;
    Simulator::Remove(m_check);
    NotifyEnergyDrained();
    m_stoppedTrace();
}

void
EccwsnBattery::PowerDown()
{
    Settle();
    m_on = false;
    m_currents = {};
    m_totalCurrent = m_foreignCurrent = 0;
}

void
EccwsnBattery::SetBottomless()
{
    m_bottomless = true;
    Simulator::Remove(m_check);
}

void
EccwsnBattery::Freeze()
{
    Settle();
    m_frozen = {m_ledger, m_drawn};
}

void
EccwsnBattery::Thaw()
{
    if (m_frozen)
    {
        std::tie(m_ledger, m_drawn) = *m_frozen;
        m_frozen.reset();
        m_settled = m_storeSettled = Simulator::Now();
        Watch();
    }
}

void
EccwsnBattery::Skip(const Ledger& coulombs)
{
    if (!m_on)
    {
        return;
    }
    Settle();
    for (size_t use = 0; use < USES; ++use)
    {
        m_ledger[use] += coulombs[use];
        m_drawn += coulombs[use];
    }
    Settle();
    Watch();
}

void
EccwsnBattery::SetRangeFinder(RangeFinder finder)
{
    m_rangeFinder = std::move(finder);
}

eccwsn::device::LifetimeRange
EccwsnBattery::FindRange(eccwsn::device::Usage usage) const
{
    return m_rangeFinder ? m_rangeFinder(usage) : eccwsn::device::LifetimeRange{};
}

void
EccwsnBattery::SetShelfLife(const std::string& name, double seconds)
{
    m_name = name;
    m_shelfLifeSeconds = seconds;
}

const std::string&
EccwsnBattery::GetName() const
{
    return m_name;
}

double
EccwsnBattery::GetShelfLife() const
{
    return m_shelfLifeSeconds;
}

void
EccwsnBattery::Settle()
{
    SettleStore();
    if (const Time now = Simulator::Now(); now != m_settled)
    {
        const double seconds = (now - m_settled).GetSeconds();
        for (size_t use = 0; use < USES; ++use)
        {
            m_ledger[use] += m_currents[use] * seconds;
        }
        m_drawn += m_totalCurrent * seconds;
        m_settled = now;
    }
    m_remainingJoules = GetJoulesLeft();
}

double
EccwsnBattery::GetSecondsLeft() const
{
    // A check that is this late finds the store past its switch, whatever the clock's rounding.
    constexpr double lateSeconds = 2e-9;

    if (m_store)
    {
        return m_store->IsOn() == m_on ? m_store->GetSecondsToChange(m_totalCurrent) + lateSeconds
                                       : 0;
    }
    const double left = m_budget.usable_charge_c - m_drawn;
    return left > 0 ? left / std::max(m_totalCurrent, 0.0) : 0;
}

void
EccwsnBattery::Watch()
{
    // ns-3's clock ends after 292 years.
    constexpr double endOfTimeSeconds = 9e9;
    constexpr double farSeconds = 1;

    // A check that comes too early is left standing, so that few are ever scheduled. Each draw
    // brings the end closer, so a distant one is checked halfway.
    const double left = GetSecondsLeft();
    const double empty = m_settled.GetSeconds() + left;
    const bool stopped = !m_on && !m_brownedOut;
    if (!m_bottomless && !m_frozen && !stopped &&
        empty < std::min(m_checkSeconds, endOfTimeSeconds))
    {
        Simulator::Remove(m_check);
        const double wait = left > farSeconds && !m_store ? left / 2 : left;
        m_checkSeconds = m_settled.GetSeconds() + wait;
        m_check = Simulator::Schedule(Seconds(wait), &EccwsnBattery::Check, this);
    }
}

void
EccwsnBattery::Check()
{
    constexpr double clockTickSeconds = 1e-9;

    Settle();
    m_checkSeconds = std::numeric_limits<double>::infinity();
    if (m_store && !m_frozen)
    {
        CheckStore();
        return;
    }
    if (m_frozen || GetSecondsLeft() > clockTickSeconds)
    {
        Watch();
        return;
    }
    NS_LOG_INFO("empty after " << m_drawn << " C");
    Disconnect();
    m_depletedTrace();
}

EccwsnBattery::Ledger
EccwsnBattery::GetLedger() const
{
    const double seconds = (Simulator::Now() - m_settled).GetSeconds();
    Ledger ledger = m_ledger;
    for (size_t use = 0; use < USES; ++use)
    {
        ledger[use] += m_currents[use] * seconds;
    }
    if (const auto* store = GetStore())
    {
        ledger[SLEEP] += store->GetHistory().sleepC;
        ledger[SELF_DISCHARGE] += store->GetHistory().leakedC;
    }
    return ledger;
}

double
EccwsnBattery::GetDrawnCharge() const
{
    const auto* store = GetStore();
    return GetLoadCharge() + (store ? store->GetHistory().sleepC + store->GetHistory().leakedC : 0);
}

double
EccwsnBattery::GetLoadCharge() const
{
    return m_drawn + m_totalCurrent * (Simulator::Now() - m_settled).GetSeconds();
}

double
EccwsnBattery::GetUsableCharge() const
{
    return m_budget.usable_charge_c;
}

double
EccwsnBattery::GetMeanVoltage() const
{
    return m_budget.mean_voltage_v;
}

bool
EccwsnBattery::IsOn() const
{
    return m_on;
}

double
EccwsnBattery::GetSupplyVoltage() const
{
    return m_supplyVoltage;
}

double
EccwsnBattery::GetInitialEnergy() const
{
    return m_budget.usable_charge_c * m_budget.mean_voltage_v;
}

double
EccwsnBattery::GetRemainingEnergy()
{
    // A model that is being installed divides this by its current, and makes a Time of that.
    const double joules = GetJoulesLeft();
    const bool endless = std::isinf(joules) && !EccwsnFindForeignModels(*this).empty();
    return endless ? EccwsnBatteryProxy::COULOMBS * m_supplyVoltage : joules;
}

double
EccwsnBattery::GetJoulesLeft() const
{
    if (const auto* store = GetStore())
    {
        return store->GetChargeLeft() * m_budget.mean_voltage_v;
    }
    const double drawn = m_frozen ? m_frozen->second : GetDrawnCharge();
    return std::max(m_budget.usable_charge_c - drawn, 0.0) * m_budget.mean_voltage_v;
}

double
EccwsnBattery::GetEnergyFraction()
{
    if (const auto* store = GetStore())
    {
        return store->GetShare();
    }
    const double drawn = m_frozen ? m_frozen->second : GetDrawnCharge();
    return m_budget.usable_charge_c > 0 ? std::max(1 - drawn / m_budget.usable_charge_c, 0.0) : 0;
}

} // namespace ns3
