// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-hardware-helper.h"

#include "../model/energy/internal/node-devices.h"
#include "eccwsn/crypto/input_error.h"
#include "internal/climate.h"
#include "internal/phy-meter.h"

#include "ns3/eccwsn-logbook.h"
#include "ns3/eccwsn-sensor-application.h"
#include "ns3/eccwsn-sink-application.h"
#include "ns3/sixlowpan-net-device.h"

namespace ns3
{

namespace
{

/// Keeps a node's hardware with the node.
struct HardwareHolder : Object
{
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("ns3::EccwsnHardwareHolder").SetParent<Object>().SetGroupName("Eccwsn");
        return tid;
    }

    std::shared_ptr<const EccwsnHardware> hardware;
};

/// @return The names of the device and the battery.
std::string
Describe(const EccwsnHardware& hardware)
{
    return hardware.device.name + " on " +
           (hardware.battery ? hardware.battery->name : "mains power");
}

/// Takes a script's node off the air while it is browned out, and reboots our applications after.
void
FollowOutages(Ptr<EccwsnBattery> battery)
{
    const auto resume = std::make_shared<std::function<void()>>();
    Node* node = PeekPointer(battery->GetNode());
    battery->TraceConnectWithoutContext("BrownedOut", Callback<void>([=] {
                                            *resume = EccwsnSilenceForNow(node);
                                        }));
    battery->TraceConnectWithoutContext(
        "Restarted",
        Callback<void>([=] {
            std::exchange(*resume, {})();
            for (uint32_t index = 0; index < node->GetNApplications(); ++index)
            {
                if (const auto sensor =
                        DynamicCast<EccwsnSensorApplication>(node->GetApplication(index)))
                {
                    sensor->Reboot();
                }
                if (const auto sink =
                        DynamicCast<EccwsnSinkApplication>(node->GetApplication(index)))
                {
                    sink->Reboot();
                }
            }
        }));
}

} // namespace

std::shared_ptr<EccwsnHardware>
EccwsnHardware::Load(const std::string& device, const std::string& battery)
{
    auto hardware = std::make_shared<EccwsnHardware>();
    hardware->device = eccwsn::device::load_device(device);
    if (!battery.empty())
    {
        hardware->battery =
            eccwsn::device::load_battery(battery, {}, hardware->device.supply.voltage_v);
    }
    return hardware;
}

std::shared_ptr<const EccwsnHardware>
EccwsnHardware::Find(Ptr<const Node> node)
{
    const auto holder = node->GetObject<HardwareHolder>();
    return holder ? holder->hardware : nullptr;
}

EccwsnHardwareHelper::EccwsnHardwareHelper(const std::string& device, const std::string& battery)
    : m_hardware(EccwsnHardware::Load(device, battery))
{
}

EccwsnHardwareHelper::EccwsnHardwareHelper(std::shared_ptr<const EccwsnHardware> hardware)
    : m_hardware(std::move(hardware))
{
}

void
EccwsnHardwareHelper::SetTxPower(int dbm)
{
    m_txPowerDbm = dbm;
}

void
EccwsnHardwareHelper::SetExtraPeakCurrent(double amperes)
{
    if (std::isnan(amperes) || amperes < 0 || amperes > 5)
    {
        throw eccwsn::InputError(
            "EccwsnHardwareHelper: an extra peak current must be from 0 to 5 A.");
    }
    m_extraPeakAmperes = amperes;
}

energy::EnergySourceContainer
EccwsnHardwareHelper::Install(const NodeContainer& nodes) const
{
    energy::EnergySourceContainer batteries;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        batteries.Add(InstallOn(*node));
        for (const auto& radio : EccwsnFindRadios(*node))
        {
            Bill(radio);
        }
    }
    return batteries;
}

energy::EnergySourceContainer
EccwsnHardwareHelper::Install(const NetDeviceContainer& devices) const
{
    energy::EnergySourceContainer batteries;
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        batteries.Add(InstallOn((*device)->GetNode()));
        const auto adaptation = DynamicCast<SixLowPanNetDevice>(*device);
        Bill(adaptation ? adaptation->GetNetDevice() : *device);
    }
    return batteries;
}

Ptr<EccwsnBattery>
EccwsnHardwareHelper::InstallOn(Ptr<Node> node) const
{
    if (const auto installed = EccwsnHardware::Find(node);
        !installed || Describe(*installed) != Describe(*m_hardware))
    {
        Equip(node);
        FollowOutages(node->GetObject<EccwsnBattery>());
    }
    const auto battery = node->GetObject<EccwsnBattery>();
    battery->TraceConnectWithoutContext("Stopped", Callback<void>([node = PeekPointer(node)] {
                                            EccwsnSilence(node);
                                        }));
    return battery;
}

std::vector<std::string>
EccwsnHardwareHelper::Equip(Ptr<Node> node) const
{
    if (const auto installed = EccwsnHardware::Find(node))
    {
        throw eccwsn::InputError("node " + std::to_string(node->GetId()) + " is already a " +
                                 Describe(*installed) +
                                 ". Install a node's hardware once, and before its applications.");
    }
    const auto hardware = EccwsnAcclimatise(m_hardware);
    const auto& device = hardware->device;
    std::vector<std::string> warnings;
    Ptr<EccwsnBattery> battery;
    if (const auto& cell = hardware->battery; cell && !device.supply.mains)
    {
        auto loaded = device;
        loaded.mcu.active_a += m_extraPeakAmperes;
        const auto budget = eccwsn::device::power_budget(loaded, *cell, m_txPowerDbm);
        warnings = budget.warnings;
        std::ranges::copy(EccwsnWarnOfTemperature(*hardware), std::back_inserter(warnings));
        battery = CreateObject<EccwsnBattery>(budget, device.supply.voltage_v);
        battery->SetShelfLife(cell->name, cell->shelf_life_s);
        battery->SetDesign(EccwsnDesignStore(hardware, m_txPowerDbm, m_extraPeakAmperes));
        battery->SetRangeFinder([hardware, txPowerDbm = m_txPowerDbm](auto usage) {
            return eccwsn::device::lifetime_range(hardware->device,
                                                  *hardware->battery,
                                                  txPowerDbm,
                                                  usage);
        });
        if (!cell->is_ideal())
        {
            // What is small beside the node's own peak hardly moves the usable charge.
            battery->SetForeignAllowance(m_extraPeakAmperes + loaded.peak_a(m_txPowerDbm) / 4);
        }
    }
    else
    {
        battery = CreateObject<EccwsnBattery>(device.supply.voltage_v);
    }
    for (const auto& sentence : warnings)
    {
        EccwsnLogbook::Get().Warn(sentence);
    }

    const auto cpu = CreateObject<EccwsnCpu>(device);
    const auto holder = CreateObject<HardwareHolder>();
    holder->hardware = m_hardware;
    battery->SetNode(node);
    cpu->SetEnergySource(battery);
    if (const auto& design = hardware->harvester)
    {
        CreateObject<EccwsnHarvester>(*design, hardware->weather)->Install(battery);
    }
    node->AggregateObject(battery);
    node->AggregateObject(cpu);
    node->AggregateObject(holder);
    return warnings;
}

Ptr<EccwsnRadioEnergyModel>
EccwsnHardwareHelper::AddRadio(Ptr<Node> node) const
{
    const auto radio = CreateObject<EccwsnRadioEnergyModel>(m_hardware->device, m_txPowerDbm);
    radio->SetEnergySource(node->GetObject<EccwsnBattery>());
    node->GetObject<EccwsnCpu>()->SetRadio(radio);
    return radio;
}

void
EccwsnHardwareHelper::Bill(Ptr<NetDevice> device) const
{
    const auto stock = DynamicCast<lrwpan::LrWpanNetDevice>(device);
    if (stock && m_hardware->device.radio.lora)
    {
        throw eccwsn::InputError(m_hardware->device.name +
                                 " has a LoRa radio, and cannot pay for an "
                                 "LrWpanNetDevice. Try EccwsnLorawanHelper, or another device.");
    }
    if (stock && !stock->GetPhy()->GetObject<EccwsnPhyMeter>())
    {
        stock->GetPhy()->AggregateObject(
            CreateObject<EccwsnPhyMeter>(stock, AddRadio(stock->GetNode())));
    }
}

} // namespace ns3
