// SPDX-License-Identifier: GPL-2.0-only

#include "node-devices.h"

#include "battery-proxy.h"

#include "ns3/antenna-model.h"
#include "ns3/channel.h"
#include "ns3/double.h"
#include "ns3/eccwsn-radio-energy-model.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/lr-wpan-spectrum-value-helper.h"
#include "ns3/object-factory.h"
#include "ns3/pointer.h"
#include "ns3/sixlowpan-net-device.h"
#include "ns3/spectrum-channel.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

namespace
{

constexpr double INAUDIBLE_DB = -300;

/// Takes down every interface of the node's `Ip`, if it has one, but the loopback.
template <typename Ip>
void
SetInterfacesDown(Ptr<Node> node)
{
    const auto ip = node->GetObject<Ip>();
    for (uint32_t interface = 1; ip && interface < ip->GetNInterfaces(); ++interface)
    {
        if (ip->IsUp(interface))
        {
            ip->SetDown(interface);
        }
    }
}

} // namespace

std::vector<Ptr<NetDevice>>
EccwsnFindRadios(Ptr<Node> node)
{
    std::vector<Ptr<NetDevice>> radios;
    for (uint32_t index = 0; index < node->GetNDevices(); ++index)
    {
        const auto device = node->GetDevice(index);
        if (!DynamicCast<SixLowPanNetDevice>(device) && device->GetChannel())
        {
            radios.push_back(device);
        }
    }
    return radios;
}

std::vector<std::string>
EccwsnWarnOfUnbilledRadios(Ptr<Node> node)
{
    const auto battery = node->GetObject<EccwsnBattery>();
    if (!battery || std::isinf(battery->GetUsableCharge()))
    {
        return {};
    }
    // A model does not say which device it bills. Ours and Wi-Fi's are known by their type.
    size_t own = battery->FindDeviceEnergyModels(EccwsnRadioEnergyModel::GetTypeId()).GetN();
    size_t wifi = battery->FindDeviceEnergyModels("ns3::WifiRadioEnergyModel").GetN();
    size_t others = EccwsnFindForeignModels(*battery).size() - wifi -
                    battery->FindDeviceEnergyModels("ns3::energy::SimpleDeviceEnergyModel").GetN();

    std::vector<std::string> sentences;
    for (const auto& radio : EccwsnFindRadios(node))
    {
        const std::string type = radio->GetInstanceTypeId().GetName();
        const bool isWifi = type == "ns3::WifiNetDevice";
        const bool isLrWpan = DynamicCast<lrwpan::LrWpanNetDevice>(radio) != nullptr;
        size_t& fitting = isWifi ? wifi : own;
        if (size_t& spare = fitting > 0 ? fitting : others; spare > 0)
        {
            --spare;
            continue;
        }
        sentences.push_back("Nothing bills the " + type +
                            " of a node on a battery, so its life is too long. " +
                            (isLrWpan ? "Install EccwsnHardwareHelper on it, after its devices."
                             : isWifi ? "Install a WifiRadioEnergyModel on that battery."
                                      : "Give that battery a DeviceEnergyModel of it."));
    }
    return sentences;
}

void
EccwsnSilence(Ptr<Node> node)
{
    SetInterfacesDown<Ipv4>(node);
    SetInterfacesDown<Ipv6>(node);
    for (const auto& radio : EccwsnFindRadios(node))
    {
        radio->SetReceiveCallback(NetDevice::ReceiveCallback([](auto&&...) { return false; }));
        if (const auto device = DynamicCast<lrwpan::LrWpanNetDevice>(radio))
        {
            // Forcing this PHY off is fatal in mid-frame, and the MAC would switch it on again.
            const auto phy = device->GetPhy();
            phy->GetChannel()->RemoveRx(phy);
            phy->SetTxPowerSpectralDensity(
                lrwpan::LrWpanSpectrumValueHelper().CreateTxPowerSpectralDensity(
                    INAUDIBLE_DB,
                    phy->GetCurrentChannelNum()));
        }
        else if (PointerValue phy; radio->GetAttributeFailSafe("Phy", phy) && phy.GetObject())
        {
            // Wi-Fi's, which this module does not link, and which would still acknowledge.
            phy.GetObject()->SetAttributeFailSafe("RxGain", DoubleValue(INAUDIBLE_DB));
            phy.GetObject()->SetAttributeFailSafe("TxGain", DoubleValue(INAUDIBLE_DB));
        }
    }
}

std::function<void()>
EccwsnSilenceForNow(Ptr<Node> node)
{
    // The interfaces stay up, since ns-3 forgets the addresses and routes of one that goes down.
    std::vector<std::function<void()>> undo;
    for (const auto& radio : EccwsnFindRadios(node))
    {
        if (const auto device = DynamicCast<lrwpan::LrWpanNetDevice>(radio))
        {
            const auto phy = device->GetPhy();
            undo.emplace_back([phy, antenna = StaticCast<AntennaModel>(phy->GetAntenna())] {
                phy->SetAntenna(antenna);
                phy->GetChannel()->AddRx(phy);
            });
            const ObjectFactory deaf("ns3::IsotropicAntennaModel",
                                     "Gain",
                                     DoubleValue(INAUDIBLE_DB));
            phy->SetAntenna(StaticCast<AntennaModel>(deaf.Create()));
            phy->GetChannel()->RemoveRx(phy);
        }
        else if (PointerValue value; radio->GetAttributeFailSafe("Phy", value) && value.GetObject())
        {
            for (const char* name : {"RxGain", "TxGain"})
            {
                if (DoubleValue gain; value.GetObject()->GetAttributeFailSafe(name, gain))
                {
                    undo.emplace_back(
                        [phy = value.GetObject(), name, gain] { phy->SetAttribute(name, gain); });
                    value.GetObject()->SetAttribute(name, DoubleValue(INAUDIBLE_DB));
                }
            }
        }
    }
    return [undo] { std::ranges::for_each(undo, &std::function<void()>::operator()); };
}

} // namespace ns3
