// SPDX-License-Identifier: GPL-2.0-only

// What a boot and a reboot cost, by both methods.

#include "eccwsn-testbed.h"

#include "ns3/simulator.h"

namespace ns3::testbed
{

namespace
{

void
TestReboots(Case& test)
{
    for (const char* scheme :
         {"psk", "ecdh:curve25519", "ecdh:curve25519:cert", "signcryption:curve25519:aq"})
    {
        for (const auto method :
             {EccwsnScenario::Method::EXTRAPOLATE, EccwsnScenario::Method::FULL})
        {
            for (const uint32_t node : {0, 1})
            {
                auto scenario = MakePair(scheme);
                RunFor(scenario, Hours(2));
                scenario.method = method;
                scenario.rekey = Time(0);
                scenario.incidents = {{node, Hours(1), EccwsnScenario::Incident::REBOOT}};
                const auto result = Simulate(scenario);
                // One report finds the sink without its key, and the next one's
                // acknowledgement tells the sleeping sensor of the notice.
                const bool hasSession = scenario.scheme != "psk";
                const double lost = result.reportsSent - result.reportsDelivered;
                test.Expect(std::abs(lost - (hasSession && node == 0 ? 2 : 0)) < 1e-6, scheme);
                test.ExpectNear(result.tally[EccwsnCounters::HANDSHAKES],
                                hasSession ? 2 : 0,
                                1e-9,
                                scheme);
            }
        }
    }
}

void
TestMendedReboot(Case& test)
{
    // A rekey comes within the hour, and a report only in one case of six.
    auto scenario = MakePair("ecdh:curve25519");
    scenario.period = Hours(6);
    scenario.until = EccwsnScenario::Until::DURATION;
    scenario.duration = Days(10);
    scenario.incidents = {{0, Days(3), EccwsnScenario::Incident::REBOOT},
                          {0, Days(6), EccwsnScenario::Incident::REBOOT}};
    const auto [quick, full] = SimulateBoth(scenario);
    test.Expect(quick.reportsDelivered == full.reportsDelivered && quick.reportsDelivered >= 38,
                "the reports delivered");
}

/// @return A pair whose sensor computes for 30 s at its boot, and never again.
EccwsnScenario
MakeSlowBoot(double coulombs)
{
    auto scenario = MakePair("ecdh:curve25519");
    scenario.rekey = {};
    const auto mote = MakeMote(coulombs);
    mote->device.timings.by_curve["curve25519"][eccwsn::crypto::OperationKind::variable_base]
        .time_s = 29.5;
    scenario.nodes[1].hardware = mote;
    scenario.period = Seconds(1);
    return scenario;
}

void
TestLongBoot(Case& test)
{
    auto scenario = MakeSlowBoot(1);
    scenario.method = EccwsnScenario::Method::FULL;
    const double days = Simulate(scenario).lifetimeDays;

    scenario.method = EccwsnScenario::Method::EXTRAPOLATE;
    scenario.until = EccwsnScenario::Until::DURATION;
    scenario.duration = Seconds(100);
    const auto [quick, full] = SimulateBoth(scenario);
    for (const auto& result : {quick, full})
    {
        test.ExpectNear(result.deliveryRatio, 0.7, 0.03, "delivery");
        test.ExpectNear(result.lifetimeDays, days, 0.03, "the projected life");
    }

    scenario.duration = Seconds(25);
    const auto [unfinished, unprojected] = SimulateBoth(scenario);
    test.ExpectNear(unfinished.lifetimeDays, days, 0.03, "the life from within the boot");
    test.Expect(std::isnan(unprojected.lifetimeDays), "no projection by full");
}

void
TestDeathInBoot(Case& test)
{
    const auto [quick, full] = SimulateBoth(MakeSlowBoot(10 * ACTIVE_A));
    for (const auto& result : {quick, full})
    {
        const auto& record = result.nodes[1];
        test.ExpectNear(record.usedChargeC, 10 * ACTIVE_A, 1e-6, "the charge");
        test.ExpectNear(result.lifetimeDays * DAY_S, 10.5, 0.05, "life");
        test.Expect(result.nodes[0].usedChargeC > 0 && Warns(result, "during its boot"),
                    "the sink's charge, and the warning");
    }
}

void
TestShortRun(Case& test)
{
    auto scenario = MakeGrid("ecdh:curve25519", 25, 5, 5, 1000);
    RunFor(scenario, Seconds(10));
    EccwsnNetwork network(scenario);
    double booted = 0;
    for (uint32_t node = 1; node < network.GetN(); ++node)
    {
        network.GetNode(node)->GetObject<EccwsnCpu>()->TraceConnectWithoutContext(
            "Step",
            Callback<void, const EccwsnCpu::Step&, const eccwsn::device::Cost&>(
                [&](const auto& step, const auto&) {
                    booted += step.name == "set-up" && Simulator::Now() <= Seconds(10) ? 1 : 0;
                }));
    }
    const double handshakes = EccwsnLifetime::Run(network).tally[EccwsnCounters::HANDSHAKES];
    test.Expect(booted > 0 && booted < 12 && handshakes >= booted && handshakes <= booted + 1,
                "a handshake for each node that booted in time");
}

const Suite g_bootTests(
    "eccwsn-network",
    {{"Sessions recover from a reboot of either side", TestReboots},
     {"A reboot costs no report where a rekey comes first", TestMendedReboot},
     {"A long boot skips readings, and is paid once", TestLongBoot},
     {"A cell that the boot empties gives no more than it has", TestDeathInBoot},
     {"A short run counts only the handshakes that began in it", TestShortRun}});

} // namespace

} // namespace ns3::testbed
