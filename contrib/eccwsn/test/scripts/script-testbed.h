// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "../eccwsn-testbed.h"

#include "ns3/aodv-helper.h"
#include "ns3/config.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv6-address-helper.h"
#include "ns3/lr-wpan-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/ripng-helper.h"
#include "ns3/sixlowpan-helper.h"
#include "ns3/string.h"
#include "ns3/udp-client-server-helper.h"
#include "ns3/yans-wifi-helper.h"

namespace ns3::testbed
{

/// A simulation, from its first node to Simulator::Destroy().
struct Script
{
    /// Places `count` nodes in rows of `columns`. The first is the sink.
    explicit Script(uint32_t count, uint32_t columns = 2, double spacing = 10)
        : nodes(count)
    {
        RngSeedManager::SetRun(1);
        RngSeedManager::ResetNextStreamIndex();
        MobilityHelper mobility;
        mobility.SetPositionAllocator("ns3::GridPositionAllocator",
                                      "GridWidth",
                                      UintegerValue(columns),
                                      "DeltaX",
                                      DoubleValue(spacing),
                                      "DeltaY",
                                      DoubleValue(spacing));
        mobility.Install(nodes);
        std::for_each(nodes.Begin() + 1, nodes.End(), [this](const auto& node) {
            sensors.Add(node);
        });
    }

    ~Script()
    {
        Simulator::Destroy();
        Config::Reset();
    }

    /// Adds lr-wpan, 6LoWPAN and, for a `mesh`, RIPng. @return The sink's address.
    Ipv6Address AddLrWpan(bool mesh = false)
    {
        radios = lrWpan.emplace().Install(nodes);
        lrWpan->CreateAssociatedPan(radios, 1);
        InternetStackHelper internet;
        if (mesh)
        {
            Config::SetDefault("ns3::RipNg::SplitHorizon", StringValue("NoSplitHorizon"));
            Config::SetDefault("ns3::Ipv6::IpForward", StringValue("true"));
            Config::SetDefault("ns3::Ipv6L3Protocol::SendIcmpv6Redirect", StringValue("false"));
            internet.SetRoutingHelper(RipNgHelper());
        }
        internet.Install(nodes);
        devices = SixLowPanHelper().Install(radios);
        Ipv6AddressHelper addresses("fd00::", Ipv6Prefix(64));
        Ipv6InterfaceContainer interfaces;
        for (uint32_t index = 0; index < nodes.GetN(); ++index)
        {
            interfaces.Add(addresses.Assign(devices.Get(index)));
            if (mesh)
            {
                addresses.NewNetwork();
            }
        }
        return interfaces.GetAddress(0, 1);
    }

    /// Adds Wi-Fi, IPv4 and AODV. @return The sink's address.
    Ipv4Address AddWifi()
    {
        YansWifiPhyHelper phy;
        phy.SetChannel(YansWifiChannelHelper::Default().Create());
        WifiHelper wifi;
        wifi.SetStandard(WIFI_STANDARD_80211a);
        wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager");
        radios = wifi.Install(phy, WifiMacHelper(), nodes);
        WifiHelper::AssignStreams(radios, 1);
        InternetStackHelper internet;
        internet.SetRoutingHelper(AodvHelper());
        internet.Install(nodes);
        return Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(radios).GetAddress(0);
    }

    /// Lets every sensor send a datagram to `sink` in each `interval`.
    ApplicationContainer AddClients(const Address& sink, Time interval, uint32_t packets = 0) const
    {
        UdpServerHelper(9).Install(nodes.Get(0));
        UdpClientHelper client(sink, 9);
        client.SetAttribute("Interval", TimeValue(interval));
        client.SetAttribute("PacketSize", UintegerValue(32));
        client.SetAttribute("MaxPackets", UintegerValue(packets));
        auto clients = client.Install(sensors);
        clients.StartWithJitter(Seconds(5), CreateObject<UniformRandomVariable>());
        return clients;
    }

    /// @return The battery of `node`, which becomes a mote with `coulombs`.
    Ptr<EccwsnBattery> Power(uint32_t node, std::optional<double> coulombs) const
    {
        return StaticCast<EccwsnBattery>(EccwsnHardwareHelper(MakeMote(coulombs))
                                             .Install(NodeContainer(nodes.Get(node)))
                                             .Get(0));
    }

    EccwsnResult Run(const std::string& method = "extrapolate",
                     const std::string& until = "first-death") const
    {
        Config::SetDefault("ns3::EccwsnLifetime::Method", StringValue(method));
        Config::SetDefault("ns3::EccwsnLifetime::Until", StringValue(until));
        return EccwsnLifetime::Run(nodes);
    }

    NodeContainer nodes;
    NodeContainer sensors;
    std::optional<LrWpanHelper> lrWpan; // It takes the channel with it.
    NetDeviceContainer radios;
    NetDeviceContainer devices;
};

} // namespace ns3::testbed
