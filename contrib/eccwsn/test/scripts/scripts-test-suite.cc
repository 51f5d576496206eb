// SPDX-License-Identifier: GPL-2.0-only

// Networks that a script builds from ns-3's own parts.

#include "eccwsn/crypto/input_error.h"
#include "script-testbed.h"

#include "ns3/basic-energy-source-helper.h"
#include "ns3/config.h"
#include "ns3/eccwsn-application-helpers.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-spectrum-value-helper.h"
#include "ns3/simple-device-energy-model.h"
#include "ns3/string.h"
#include "ns3/udp-client-server-helper.h"
#include "ns3/udp-server.h"
#include "ns3/wifi-radio-energy-model-helper.h"

#include <iostream>

namespace ns3::testbed
{

namespace
{

constexpr double LISTENING_A = RX_A + WAITING_A + MCU_SLEEP_A;

/// Checks that both methods give the same life for what `run` builds, and that one of them saves
/// work.
void
ExpectSameLife(Case& test, const std::function<EccwsnResult(const std::string& method)>& run)
{
    const auto quick = run("extrapolate");
    const auto full = run("full");
    std::cout << "Extrapolate over full: first death " << quick.firstDeathDays / full.firstDeathDays
              << ", end " << quick.lifetimeDays / full.lifetimeDays << ", delivery "
              << quick.deliveryRatio << " for " << full.deliveryRatio << ", time simulated "
              << quick.simulatedDays / full.simulatedDays << '\n';
    test.ExpectNear(quick.firstDeathDays, full.firstDeathDays, 0.02, "first death");
    test.ExpectNear(quick.lifetimeDays, full.lifetimeDays, 0.02, "end");
    test.Expect(std::isnan(full.deliveryRatio) ||
                    std::abs(quick.deliveryRatio - full.deliveryRatio) < 0.02,
                "delivery");
    test.Expect(quick.simulatedDays < 0.8 * full.simulatedDays,
                "a part of the life that is skipped");
}

void
TestStockRadio(Case& test)
{
    for (const std::string method : {"extrapolate", "full"})
    {
        Script script(2);
        script.AddClients(script.AddLrWpan(), Minutes(1));
        const auto batteries =
            EccwsnHardwareHelper(MakeMote(5000)).Install(NetDeviceContainer(script.devices.Get(1)));
        int deaths = 0;
        double joules = INFINITY;
        batteries.Get(0)->TraceConnectWithoutContext("Depleted", Callback<void>([&] { ++deaths; }));
        batteries.Get(0)->TraceConnectWithoutContext(
            "RemainingEnergy",
            Callback<void, double, double>([&](double, double left) {
                test.Expect(left <= joules * (1 + 1e-12), "energy that only falls");
                joules = left;
            }));
        const auto result = script.Run(method);
        test.ExpectNear(result.lifetimeDays * DAY_S,
                        5000 / LISTENING_A,
                        1e-3,
                        "the life of a listening radio");
        test.Expect(deaths == 1 && joules < 1e-6, "the trace sources");
        test.Expect(result.warnings.empty(), "no warning");
        test.Expect(std::isnan(result.deliveryRatio) && std::isnan(result.reportsSent) &&
                        std::isnan(result.nodes[0].lifetimeDays),
                    "no figures of ours");
    }
}

void
TestSleepingRadio(Case& test)
{
    Script script(2);
    script.AddLrWpan();
    script.Power(1, 100);
    const auto device = DynamicCast<lrwpan::LrWpanNetDevice>(script.radios.Get(1));
    device->GetMac()->SetRxOnWhenIdle(false);
    EccwsnLogbook::Get().Every(script.nodes.Get(1), Minutes(1), [=] {
        device->Send(Create<Packet>(100), device->GetBroadcast(), 0);
    });
    const auto record = script.Run().nodes[1];

    // 6 bytes of PHY, 9 of MAC and 2 of checksum. Before it, on average, 3.5 back-offs, the CCA and
    // two turns.
    const double sending = 117 * 32e-6;
    const double listening = 3.5 * 320e-6 + 128e-6 + 2 * 192e-6;
    const double charge = sending * (TX_A + WAITING_A) + listening * (RX_A + WAITING_A) +
                          WAKE_S * (RADIO_IDLE_A + WAITING_A);
    test.ExpectNear(record.meanCurrentA - MCU_SLEEP_A - RADIO_SLEEP_A,
                    charge / 60,
                    0.05,
                    "a frame's charge");
}

void
TestRipng(Case& test)
{
    ExpectSameLife(test, [&](const std::string& method) {
        // Node 3 is two hops out, by way of node 1 or node 2.
        Script script(4, 2, 92);
        const Ipv6Address sink = script.AddLrWpan(true);
        script.Power(1, 1500);
        script.Power(2, 3000);
        script.Power(3, 4000);
        EccwsnSinkHelper("psk").Install(script.nodes.Get(0));
        EccwsnSensorHelper(sink).Install(script.sensors);
        uint32_t lateFrames = 0;
        const auto dying = DynamicCast<lrwpan::LrWpanNetDevice>(script.radios.Get(1));
        dying->GetPhy()->TraceConnectWithoutContext(
            "PhyTxBegin",
            Callback<void, Ptr<const Packet>>([&](auto) {
                lateFrames += dying->GetNode()->GetObject<EccwsnBattery>()->IsOn() ? 0 : 1;
            }));
        const auto result = script.Run(method, "50%");
        test.Expect(lateFrames == 0, "a dead node that is silent");
        test.ExpectNear(result.nodes[3].deliveryRatio, 1, 0.02, "delivery around it");
        return result;
    });
}

/// @return Wi-Fi's energy model with an idle current so low that the traffic decides.
WifiRadioEnergyModelHelper
MakeThriftyWifi()
{
    WifiRadioEnergyModelHelper models;
    models.Set("IdleCurrentA", DoubleValue(1e-5));
    return models;
}

void
TestAodv(Case& test)
{
    ExpectSameLife(test, [](const std::string& method) {
        Script script(3, 3, 40);
        Config::SetDefault("ns3::aodv::RoutingProtocol::EnableHello", StringValue("false"));
        const Ipv4Address sink = script.AddWifi();
        MakeThriftyWifi().Install(script.radios.Get(1), script.Power(1, 6));
        MakeThriftyWifi().Install(script.radios.Get(2), script.Power(2, 12));
        EccwsnSinkHelper("ecdh:curve25519").Install(script.nodes.Get(0));
        EccwsnSensorHelper(sink).Install(script.sensors);
        return script.Run(method, "100%");
    });
}

void
TestWifiJoules(Case& test)
{
    for (const double idleAmperes : {0.273, 1e-5})
    {
        const auto run = [&](const std::function<Ptr<energy::EnergySource>(Script&)>& power) {
            Script script(2);
            script.AddClients(script.AddWifi(), MilliSeconds(50));
            const auto source = power(script);
            WifiRadioEnergyModelHelper models;
            models.Set("IdleCurrentA", DoubleValue(idleAmperes));
            models.Install(script.radios.Get(1), source);
            Simulator::Stop(Seconds(30));
            Simulator::Run();
            const auto battery = DynamicCast<EccwsnBattery>(source);
            const auto server = DynamicCast<UdpServer>(script.nodes.Get(0)->GetApplication(0));
            test.Expect(server->GetReceived() > 400, "a radio that stays on");
            return battery ? 3 * battery->GetLedger()[EccwsnBattery::OTHER]
                           : source->GetInitialEnergy() - source->GetRemainingEnergy();
        };
        const double theirs = run([](Script& script) {
            BasicEnergySourceHelper basic;
            basic.Set("BasicEnergySourceInitialEnergyJ", DoubleValue(100));
            return basic.Install(script.nodes.Get(1)).Get(0);
        });
        for (const auto coulombs : {std::optional(1000.0), std::optional<double>()})
        {
            const double ours = run([&](Script& script) { return script.Power(1, coulombs); });
            std::cout << "Wi-Fi's joules over BasicEnergySource's: " << ours / theirs << '\n';
            test.ExpectNear(ours, theirs, 1e-3, "joules");
        }
    }
}

void
TestWifiAfterOutages(Case& test)
{
    // It idles at 0.273 A and is given 0.1 A, so it has power for that share of the time.
    Script script(2);
    script.AddClients(script.AddWifi(), MilliSeconds(100));
    const auto battery = DynamicCast<EccwsnBattery>(script.Power(1, 1.0));
    WifiRadioEnergyModelHelper().Install(script.radios.Get(1), battery);
    CreateObject<EccwsnHarvester>(EccwsnHarvester::Design{.powerW = 0.3})->Install(battery);
    std::map<bool, uint32_t> heardByPower;
    script.nodes.Get(0)->GetApplication(0)->TraceConnectWithoutContext(
        "Rx",
        Callback<void, Ptr<const Packet>>(
            [&](Ptr<const Packet>) { ++heardByPower[battery->IsOn()]; }));
    Simulator::Stop(Seconds(100));
    Simulator::Run();
    const double onSeconds = 100 - battery->GetStore()->GetHistory().offSeconds;
    test.ExpectNear(onSeconds, (10 + 0.95) / 0.273, 0.01, "it is billed after each return");
    // A frame that is on air at the brown-out still arrives.
    test.Expect(heardByPower[true] > 200 && heardByPower[false] <= 2,
                "it is heard only with power");
}

/// @return A part on the battery of `node` whose current the script sets.
Ptr<energy::SimpleDeviceEnergyModel>
AddLoad(Ptr<Node> node)
{
    const auto load = CreateObject<energy::SimpleDeviceEnergyModel>();
    load->SetNode(node);
    load->SetEnergySource(node->GetObject<EccwsnBattery>());
    node->GetObject<EccwsnBattery>()->AppendDeviceEnergyModel(load);
    return load;
}

/// Draws 1 C from `load`.
void
Pulse(Ptr<energy::SimpleDeviceEnergyModel> load)
{
    load->SetCurrentA(0.1);
    Simulator::Schedule(Seconds(10), [=] { load->SetCurrentA(0); });
}

void
TestRareActivity(Case& test)
{
    for (const Time& period : {Minutes(1), Hours(5), Days(30)})
    {
        Script script(1);
        script.Power(0, 1000);
        const auto load = AddLoad(script.nodes.Get(0));
        EccwsnLogbook::Get().Every(script.nodes.Get(0), period, [=] { Pulse(load); });
        const auto result = script.Run();
        test.ExpectNear(result.lifetimeDays * DAY_S,
                        1000 / (MCU_SLEEP_A + 1 / period.GetSeconds()),
                        0.003,
                        "life");
        test.Expect(!Warns(result, "script"), "no warning");
    }
}

void
TestOwnTimer(Case& test)
{
    for (const Time& period : {Hours(7), Days(3)})
    {
        Script script(1);
        script.Power(0, 10000);
        const auto load = AddLoad(script.nodes.Get(0));
        std::function<void()> repeat = [&] {
            Pulse(load);
            Simulator::Schedule(period, repeat);
        };
        Simulator::Schedule(period, repeat);
        Simulator::Stop(Minutes(1));
        const auto result = script.Run();
        if (period < Days(1))
        {
            test.ExpectNear(result.lifetimeDays * DAY_S,
                            10000 / (MCU_SLEEP_A + 1 / period.GetSeconds()),
                            0.01,
                            "life");
        }
        test.Expect(Warns(result, "EccwsnLogbook::Every") == (period > Days(1)),
                    "a warning of a timer that is too rare");
    }
}

void
TestClientsThatStop(Case& test)
{
    ExpectSameLife(test, [&](const std::string& method) {
        Script script(2);
        Config::SetDefault("ns3::aodv::RoutingProtocol::EnableHello", StringValue("false"));
        script.AddClients(script.AddWifi(), Seconds(10), 1000);
        MakeThriftyWifi().Install(script.radios.Get(1), script.Power(1, 10));
        auto result = script.Run(method);
        test.Expect(Warns(result, "stops before the life ends"), "a warning");
        return result;
    });
}

void
TestScenarioWithOwnApplication(Case& test)
{
    const auto run = [](const std::string& method) {
        auto scenario = MakePair("psk", 10);
        scenario.method = EccwsnQuestion::Parse(method, "first-death").method;
        EccwsnNetwork network(scenario);
        UdpServerHelper(9).Install(network.GetNode(0));
        UdpClientHelper client(network.GetStack().GetAddress(0, 1), 9);
        client.SetAttribute("Interval", TimeValue(Seconds(10)));
        client.SetAttribute("PacketSize", UintegerValue(32));
        client.SetAttribute("MaxPackets", UintegerValue(0));
        client.Install(network.GetNode(1));
        return EccwsnLifetime::Run(network);
    };
    ExpectSameLife(test, run);
}

void
TestUnbilled(Case& test)
{
    {
        Script script(2);
        script.Power(1, 10);
        script.AddLrWpan();
        test.Expect(Warns(script.Run(), "Nothing bills the ns3::lrwpan::LrWpanNetDevice"),
                    "lr-wpan after the hardware");
    }
    {
        Script script(2);
        Config::SetDefault("ns3::aodv::RoutingProtocol::EnableHello", StringValue("false"));
        script.AddWifi();
        script.Power(1, 10);
        test.Expect(Warns(script.Run(), "Install a WifiRadioEnergyModel"), "Wi-Fi");
    }
    Script script(2);
    script.AddClients(script.AddLrWpan(), Minutes(1));
    script.Power(1, 10);
    DynamicCast<lrwpan::LrWpanNetDevice>(script.radios.Get(1))
        ->GetPhy()
        ->SetTxPowerSpectralDensity(
            lrwpan::LrWpanSpectrumValueHelper().CreateTxPowerSpectralDensity(-10, 11));
    test.Expect(Warns(script.Run(), "sends at -10 dBm, and is billed for 0 dBm"), "another power");
}

void
TestExtraPeak(Case& test)
{
    const auto run = [](double peakAmperes) {
        Script script(1);
        EccwsnHardwareHelper hardware("telosb", "2xaa");
        hardware.SetExtraPeakCurrent(peakAmperes);
        hardware.Install(script.nodes);
        AddLoad(script.nodes.Get(0))->SetCurrentA(0.5);
        return script.Run();
    };
    const auto unsaid = run(0);
    const auto said = run(0.5);
    test.Expect(Warns(unsaid, "SetExtraPeakCurrent") && !Warns(said, "SetExtraPeakCurrent"),
                "the warning");
    test.Expect(said.lifetimeDays < 0.99 * unsaid.lifetimeDays, "a shorter life");
}

void
TestRefusals(Case& test)
{
    const auto refuses = [&](const std::string& words,
                             const std::function<void(Script&, Ipv6Address)>& action) {
        Script script(2);
        try
        {
            action(script, script.AddLrWpan());
            test.Expect(false, "a refusal with \"" + words + "\"");
        }
        catch (const eccwsn::InputError& error)
        {
            test.Expect(std::string(error.what()).find(words) != std::string::npos, error.what());
        }
    };
    refuses("none of these nodes has a battery", [](Script& script, auto) { script.Run(); });
    refuses("Did you mean \"full\"", [](Script& script, auto) { script.Run("ful"); });
    refuses("has no unit", [](Script& script, auto) { script.Run("full", "30"); });
    refuses("no share", [](Script& script, auto) { script.Run("full", "150%"); });
    refuses("partition", [](Script& script, auto) {
        script.Power(1, 1);
        script.Run("full", "partition");
    });
    refuses("lives only once", [](Script& script, auto) {
        script.Power(1, 1);
        script.Run();
        script.Run();
    });
    refuses("Install EccwsnSinkHelper first", [](Script&, auto sink) { EccwsnSensorHelper{sink}; });
    refuses("has no hardware", [](Script& script, auto sink) {
        EccwsnSinkHelper("psk").Install(script.nodes.Get(0));
        EccwsnSensorHelper(sink).Install(script.sensors);
    });
    refuses("is already a gateway", [](Script& script, auto) {
        EccwsnSinkHelper("psk").Install(script.nodes.Get(0));
        script.Power(0, 1);
    });
    test.Expect(EccwsnQuestion::Parse(" Full", "2 Weeks").duration == Days(14),
                "a scenario's words");
}

const Suite g_scriptsSuite(
    "eccwsn-scripts",
    {{"A stock radio that listens is billed for it, by both methods", TestStockRadio},
     {"A stock radio that sleeps is billed by its PHY's states", TestSleepingRadio},
     {"A dead node falls silent, and RIPng finds the way round", TestRipng},
     {"Extrapolate agrees with full over Wi-Fi and AODV", TestAodv},
     {"Wi-Fi draws the same joules as from BasicEnergySource, also on mains power", TestWifiJoules},
     {"Wi-Fi is silent in an outage, and billed again after it", TestWifiAfterOutages},
     {"An activity that the script registers is billed at its rate", TestRareActivity},
     {"A script's own timer is measured, or warned of", TestOwnTimer},
     {"Applications that stop are not extrapolated as if they went on", TestClientsThatStop},
     {"A scenario's network takes other people's applications", TestScenarioWithOwnApplication},
     {"A radio that is not billed, or not for its power, gets a warning", TestUnbilled},
     {"A real cell gives less at a script's higher peak", TestExtraPeak},
     {"A script's mistakes are refused with their cause", TestRefusals}});

} // namespace

} // namespace ns3::testbed
