// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-testbed.h"

#include "ns3/config.h"
#include "ns3/eccwsn-sampler.h"
#include "ns3/string.h"

#include <iostream>

namespace ns3::testbed
{

namespace
{

using Until = EccwsnScenario::Until;

/// Checks that both methods agree, over a life of at least 50 rekeys.
void
ExpectAgreement(Case& test, EccwsnScenario scenario)
{
    SetLoss(scenario, 0.1);
    const auto quick = Simulate(scenario);
    scenario.method = EccwsnScenario::Method::FULL;
    const auto full = Simulate(scenario);
    std::cout << scenario.scheme << ", " << full.firstDeathDays / scenario.rekey.GetDays()
              << " rekeys. Extrapolate over full: first death "
              << quick.firstDeathDays / full.firstDeathDays << ", end "
              << quick.lifetimeDays / full.lifetimeDays << '\n';
    test.Expect(full.firstDeathDays >= 50 * scenario.rekey.GetDays(), "a life of 50 rekeys");
    test.ExpectNear(quick.firstDeathDays, full.firstDeathDays, 0.02, "first death");
    test.ExpectNear(quick.lifetimeDays, full.lifetimeDays, 0.02, "end");
    test.ExpectNear(quick.deliveryRatio, full.deliveryRatio, 0.02, "delivery");
    test.ExpectNear(quick.latencyP95S, full.latencyP95S, 0.1, "latency");
}

void
TestStarAgreement(Case& test)
{
    // Rekeys come more rarely than in a trial, and then several times in one.
    auto scenario = MakeGrid("ecdh:curve25519", 5, 3, 10, 3);
    scenario.until = Until::DEAD_SHARE;
    ExpectAgreement(test, scenario);

    scenario = MakeGrid("hmqv:curve25519:cert", 3, 3, 10, 4);
    scenario.until = Until::DEAD_SHARE;
    scenario.rekey = Minutes(5);
    scenario.renew = Minutes(40);
    scenario.outsider = EccwsnScenario::Outsider{};
    ExpectAgreement(test, scenario);
}

void
TestBusyAgreement(Case& test)
{
    // A rekey takes most of its period, and is skipped if it comes while the last one is under way.
    auto scenario = MakeGrid("hmqv:curve25519:cert", 3, 3, 10, 5);
    scenario.period = MilliSeconds(250);
    scenario.rekey = MilliSeconds(1250);
    const auto quick = Simulate(scenario);
    scenario.method = EccwsnScenario::Method::FULL;
    const auto full = Simulate(scenario);
    std::cout << "A busy processor. Extrapolate over full: "
              << quick.lifetimeDays / full.lifetimeDays << '\n';
    test.ExpectNear(quick.lifetimeDays, full.lifetimeDays, 0.02, "life");
}

void
TestProjection(Case& test)
{
    auto scenario = MakePair("ecdh:curve25519");
    const double days = Simulate(scenario).lifetimeDays;
    RunFor(scenario, Days(1));
    test.ExpectNear(Simulate(scenario).lifetimeDays, days, 0.01, "life");

    // Ten minutes hold the first handshake and no rekey, and so say nothing of the life.
    RunFor(scenario, Minutes(10));
    const auto result = Simulate(scenario);
    test.Expect(std::isnan(result.lifetimeDays) && Warns(result, "too short"), "no life");
}

void
TestRates(Case& test)
{
    // A rekey is two multiplications, whether it comes twice in a period or once a month.
    // Up to two fall before the boot, which is anywhere in the first minute.
    for (const Time& rekey : {Seconds(25), Minutes(7), Days(30)})
    {
        auto scenario = MakePair("ecdh:curve25519", 1e6);
        scenario.rekey = rekey;
        scenario.until = Until::DURATION;
        scenario.duration = 1000 * rekey;
        const auto result = Simulate(scenario);
        test.ExpectNear(result.tally[EccwsnCounters::HANDSHAKES], 1001, 2.1e-3, "handshakes");
        test.ExpectNear(result.reportsSent,
                        scenario.duration.GetMinutes(),
                        2 / scenario.duration.GetMinutes(),
                        "reports");
        test.ExpectNear(result.tally.At(1, EccwsnCounters::CPU_SECONDS),
                        1001 * 2 * MULTIPLICATION_S,
                        2.1e-3,
                        "computing");
    }
}

void
TestOneOff(Case& test)
{
    auto scenario = MakePair("ecies:curve25519:cert");
    auto result = Simulate(scenario);
    test.ExpectNear(result.tally[EccwsnCounters::HANDSHAKES], 1, 1e-9, "exchanges without renewal");

    scenario.renew = Days(1);
    result = Simulate(scenario);
    test.ExpectNear(result.tally[EccwsnCounters::HANDSHAKES],
                    1 + result.lifetimeDays,
                    1 / result.lifetimeDays,
                    "exchanges");
}

void
TestUntil(Case& test)
{
    const double weakDays = 50 / (RX_A + WAITING_A + MCU_SLEEP_A) / DAY_S;
    for (const auto method : {EccwsnScenario::Method::EXTRAPOLATE, EccwsnScenario::Method::FULL})
    {
        auto scenario = MakeWeakLine(method);
        for (const auto& [until, days] : {std::pair(Until::FIRST_DEATH, weakDays),
                                          std::pair(Until::PARTITION, weakDays),
                                          std::pair(Until::DEAD_SHARE, 2 * weakDays)})
        {
            scenario.until = until;
            test.ExpectNear(Simulate(scenario).lifetimeDays, days, 1e-3, "life");
        }

        scenario.until = Until::DURATION;
        scenario.duration = Days(1.5 * weakDays);
        const auto result = Simulate(scenario);
        const auto& last = result.liveNodes.back();
        test.Expect(result.liveNodes.size() == 2 && last.alive == 3 && last.connected == 1,
                    "the curve");
        test.ExpectNear(last.seconds / DAY_S, weakDays, 1e-3, "its step");
        test.ExpectNear(result.nodes[4].lifetimeDays, 2 * weakDays, 1e-3, "a projected life");
        test.ExpectNear(result.nodes[4].deliveryRatio,
                        1 / 1.5,
                        0.03,
                        "delivery from behind the gap");
    }
}

void
TestFailure(Case& test)
{
    for (const auto method : {EccwsnScenario::Method::EXTRAPOLATE, EccwsnScenario::Method::FULL})
    {
        // Node 3 is two hops out, by way of node 1 or node 2.
        auto scenario = MakeGrid("ecdh:curve25519", 4, 2, 60, 200);
        scenario.mac = "always-on";
        scenario.method = method;
        const auto relay = Simulate(scenario).nodes[3].fate.parent.value_or(0);
        test.Expect(relay != 0, "a relay");

        scenario.incidents = {{relay, Minutes(30), EccwsnScenario::Incident::FAILURE}};
        const auto result = Simulate(scenario);
        test.Expect(result.nodes[relay].fate.state == EccwsnSurvival::State::FAILED, "the failure");
        test.Expect(result.lifetimeDays * DAY_S > 9000, "a life that the failure does not end");
        test.ExpectNear(result.nodes[relay].reportsSent, 30, 0.04, "its reports");
        test.ExpectNear(result.nodes[3].deliveryRatio, 1, 0.01, "delivery around it");
    }
}

void
TestUnreachable(Case& test)
{
    auto scenario = MakePair("none");
    const double alone = Simulate(scenario).lifetimeDays;
    scenario.nodes.push_back({"far", {500, 0, 0}, MakeMote(0.001)});
    auto result = Simulate(scenario);
    test.ExpectNear(result.lifetimeDays, alone, 1e-9, "life");
    test.Expect(result.deliveryRatio == 1 && Warns(result, "Node far: out of the sink's range"),
                "the warning");

    scenario.nodes.erase(scenario.nodes.begin() + 1);
    for (const auto method : {EccwsnScenario::Method::EXTRAPOLATE, EccwsnScenario::Method::FULL})
    {
        scenario.method = method;
        result = Simulate(scenario);
        test.Expect(std::isnan(result.lifetimeDays) && std::isnan(result.deliveryRatio),
                    "no figures");
    }
}

void
TestSinkBattery(Case& test)
{
    auto scenario = MakePair("none");
    scenario.nodes[0].hardware = MakeMote(100);
    scenario.until = Until::DEAD_SHARE;
    test.ExpectNear(Simulate(scenario).lifetimeDays * DAY_S,
                    100 / (RX_A + WAITING_A + MCU_SLEEP_A),
                    1e-3,
                    "life");
}

void
TestSaturation(Case& test)
{
    auto scenario = MakeGrid("ecies:curve25519", 3, 3, 10, 1000);
    scenario.nodes[0].hardware = MakeMote(std::nullopt);
    auto result = Simulate(scenario);
    test.ExpectNear(result.sinkCpuLoad, 2 * MULTIPLICATION_S / 60, 1e-3, "the sink's load");
    test.Expect(!Warns(result, "saturated") && !Warns(result, "steady"), "no warning");

    // A sink that is 120 times slower opens one report a minute, and gets two.
    const auto slow = MakeMote(std::nullopt);
    slow->device.timings.by_curve["curve25519"][eccwsn::crypto::OperationKind::variable_base]
        .time_s = 60;
    scenario.nodes[0].hardware = slow;
    result = Simulate(scenario);
    test.Expect(Warns(result, "sink is saturated"), "a warning of the sink");
    test.ExpectNear(result.deliveryRatio, 0.5, 0.05, "delivery");
    test.ExpectNear(result.sinkCpuLoad, 1, 0.05, "the sink's load");

    // A sensor seals one report a second, and takes four readings.
    scenario = MakePair("ecies:curve25519");
    scenario.period = MilliSeconds(250);
    result = Simulate(scenario);
    test.Expect(Warns(result, "skip readings"), "a warning of the sensor");
    test.ExpectNear(result.nodes[1].cpuLoad, 1, 0.02, "the sensor's load");

    // Rekeys are due faster than they end, and one outlasts twelve reports.
    scenario = MakePair("ecdh:curve25519");
    scenario.period = MilliSeconds(50);
    scenario.rekey = MilliSeconds(100);
    scenario.mac = "point-to-point";
    test.ExpectNear(Simulate(scenario).nodes[1].cpuLoad, 0.95, 0.06, "the load of endless rekeys");

    scenario = MakeGrid("none", 50, 7, 10, 1000);
    scenario.period = MilliSeconds(100);
    RunFor(scenario, Seconds(5));
    test.Expect(Warns(Simulate(scenario), "network is saturated"), "a warning of the channel");
}

/// @return The life on a link that carries 1,200 B a second, and is given a little over 2,000.
EccwsnResult
SimulateOverloadedLink()
{
    auto scenario = MakePair("none", 30);
    scenario.mac = "point-to-point";
    scenario.payloadBytes = 1000;
    scenario.period = MilliSeconds(500);
    Config::SetDefault("ns3::EccwsnPointToPointMac::DataRate", StringValue("9600bps"));
    Config::SetDefault("ns3::EccwsnPointToPointMac::QueueFrames", StringValue("20"));
    auto result = Simulate(scenario);
    Config::Reset();
    return result;
}

constexpr double OVERLOADED_FRAME_S = (1000 + 8 + 40 + 2) / 1200.0;

void
TestShortSettling(Case& test)
{
    // The budgets are spent long before the queue is full, as they are in a very large network.
    Config::SetDefault("ns3::EccwsnSampler::MaxBatchFrames", StringValue("2"));
    Config::SetDefault("ns3::EccwsnSampler::MaxFrames", StringValue("2"));
    const auto result = SimulateOverloadedLink();
    test.ExpectNear(result.latencyMeanS, 21 * OVERLOADED_FRAME_S, 0.1, "a full queue's latency");
    // Its two batches hold four reports, each of which takes longer than both together.
    test.ExpectNear(result.deliveryRatio, 0.5 / OVERLOADED_FRAME_S, 0.6, "delivery");
}

void
TestOverloadedLink(Case& test)
{
    const auto result = SimulateOverloadedLink();
    test.ExpectNear(result.deliveryRatio, 0.5 / OVERLOADED_FRAME_S, 0.02, "delivery");
    test.ExpectNear(result.latencyMeanS,
                    21 * OVERLOADED_FRAME_S,
                    0.05,
                    "the latency behind a full queue");
    test.ExpectNear(result.nodes[1].radioDutyCycle, 1, 0.01, "a radio that never rests");
    test.ExpectNear(result.lifetimeDays * DAY_S,
                    30 / (TX_A + WAITING_A + MCU_SLEEP_A),
                    0.01,
                    "life");
    test.Expect(Warns(result, "network is saturated") && Warns(result, "most to full queues"),
                "the warnings");
}

void
TestFewRekeys(Case& test)
{
    // A rekey takes 8 mC, over 5% of the cell.
    const auto mote = MakeMote(0.15);
    mote->device.mcu.sleep_a = 1e-6;
    auto scenario = MakeGrid("ecdh:curve25519", 1, 1, 0, 0);
    scenario.period = Seconds(30);
    scenario.rekey = Hours(2);
    for (int node = 1; node <= 5; ++node)
    {
        scenario.AddNode({3.0 * node, 0, 0}, mote);
    }
    const auto [quick, full] = SimulateBoth(scenario);
    test.Expect(full.tally[EccwsnCounters::HANDSHAKES] < 5 * 6, "few rekeys");
    test.ExpectNear(quick.lifetimeDays, full.lifetimeDays, 0.01, "life");
    test.Expect(quick.tally[EccwsnCounters::HANDSHAKES] == full.tally[EccwsnCounters::HANDSHAKES],
                "whole handshakes");
}

void
TestReleasedSampler(Case& test)
{
    EccwsnNetwork network(MakePair("ecdh:curve25519"));
    network.GetBattery(1)->SetBottomless();
    const auto sampler = CreateObject<EccwsnSampler>(std::ref(network));
    test.ExpectNear(sampler->Boot().At(1, EccwsnCounters::CPU_SECONDS),
                    2 * MULTIPLICATION_S,
                    1e-6,
                    "the boot");
    const auto [rate, error] = sampler->Measure({INFINITY, 1000}, [](uint32_t) {});
    test.ExpectNear(rate.At(1, EccwsnCounters::CPU_SECONDS),
                    2 * MULTIPLICATION_S / 3600,
                    1e-6,
                    "the rate");
    test.ExpectNear(sampler->MeasureOneOff([&] { network.Reboot(1); })[EccwsnCounters::HANDSHAKES],
                    1,
                    1e-6,
                    "a reboot");
}

const Suite g_lifetimeSuite(
    "eccwsn-lifetime",
    {{"Extrapolate agrees with full on a lossy star", TestStarAgreement},
     {"Extrapolate agrees with full on a busy processor", TestBusyAgreement},
     {"A full run projects a life only from enough rekeys", TestProjection},
     {"Rekeys are billed at their rate, however rare", TestRates},
     {"Credentials are billed once, and again at each renewal", TestOneOff},
     {"A life ends at the first death, a partition, a share or a duration", TestUntil},
     {"Routes go around a failed node, which is no death", TestFailure},
     {"A node without a route is named, and is no death", TestUnreachable},
     {"The death of the sink ends the life", TestSinkBattery},
     {"A saturated sink, sensor or channel gets a warning and true figures", TestSaturation},
     {"An overloaded link delivers what it can carry", TestOverloadedLink},
     {"Short settling and short batches miss neither a filling queue nor slow reports",
      TestShortSettling},
     {"A life that holds few rekeys pays for whole ones", TestFewRekeys},
     {"The sampler can be driven by hand, as in release 0.1", TestReleasedSampler}});

} // namespace

} // namespace ns3::testbed
