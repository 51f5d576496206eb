// SPDX-License-Identifier: GPL-2.0-only

#include "battery-proxy.h"

#include "ns3/eccwsn-energy-model.h"
#include "ns3/simulator.h"

#include <limits>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnBatteryProxy);

namespace
{

/// @return The models on `battery` whose type `matches`.
std::vector<Ptr<energy::DeviceEnergyModel>>
FindModels(EccwsnBattery& battery, bool (*matches)(TypeId))
{
    // A source lists its models only by type, and a script can register more types at any time.
    static std::vector<TypeId> types;
    static uint16_t seen = 0;
    for (; seen < TypeId::GetRegisteredN(); ++seen)
    {
        const TypeId type = TypeId::GetRegistered(seen);
        const TypeId base = energy::DeviceEnergyModel::GetTypeId();
        if (type == base || type.IsChildOf(base))
        {
            types.push_back(type);
        }
    }
    std::vector<Ptr<energy::DeviceEnergyModel>> models;
    for (const TypeId& type : types)
    {
        if (const auto found = battery.FindDeviceEnergyModels(type);
            found.GetN() > 0 && matches(type))
        {
            models.insert(models.end(), found.Begin(), found.End());
        }
    }
    return models;
}

} // namespace

std::vector<Ptr<energy::DeviceEnergyModel>>
EccwsnFindForeignModels(EccwsnBattery& battery)
{
    return FindModels(battery, [](TypeId type) {
        const TypeId own = EccwsnEnergyModel::GetTypeId();
        return type != own && !type.IsChildOf(own);
    });
}

std::vector<Ptr<energy::DeviceEnergyModel>>
EccwsnFindResumableModels(EccwsnBattery& battery)
{
    // Once Wi-Fi's has been off it stays so, and would bill nothing for a radio that works again.
    return FindModels(battery,
                      [](TypeId type) { return type.GetName() != "ns3::WifiRadioEnergyModel"; });
}

TypeId
EccwsnBatteryProxy::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnBatteryProxy").SetParent<energy::EnergySource>().SetGroupName("Eccwsn");
    return tid;
}

EccwsnBatteryProxy::EccwsnBatteryProxy(EccwsnBattery* battery)
    : m_battery(battery)
{
}

void
EccwsnBatteryProxy::DoDispose()
{
    m_refresh.Cancel();
    m_models.clear();
    BreakDeviceEnergyModelRefCycle();
}

void
EccwsnBatteryProxy::AttachForeignModels()
{
    for (const auto& model : EccwsnFindForeignModels(*m_battery))
    {
        if (m_models.insert(model).second)
        {
            if (const auto node = m_battery->GetNode())
            {
                SetNode(node);
            }
            AppendDeviceEnergyModel(model);
            model->SetEnergySource(this);
        }
    }
}

double
EccwsnBatteryProxy::GetCurrent()
{
    return CalculateTotalCurrent();
}

void
EccwsnBatteryProxy::Refresh()
{
    if (m_battery->IsOn() || m_battery->IsBrownedOut())
    {
        NotifyEnergyChanged();
    }
}

double
EccwsnBatteryProxy::GetSupplyVoltage() const
{
    return m_battery->GetSupplyVoltage();
}

double
EccwsnBatteryProxy::GetInitialEnergy() const
{
    return std::numeric_limits<double>::infinity();
}

double
EccwsnBatteryProxy::GetRemainingEnergy()
{
    if (!m_refresh.IsPending())
    {
        m_refresh = Simulator::Schedule(Seconds(10), &EccwsnBatteryProxy::Refresh, this);
    }
    return COULOMBS * GetSupplyVoltage();
}

double
EccwsnBatteryProxy::GetEnergyFraction()
{
    return m_battery->GetEnergyFraction();
}

void
EccwsnBatteryProxy::UpdateEnergySource()
{
    m_battery->UpdateEnergySource();
}

} // namespace ns3
