// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-testbed.h"
#include "eccwsn/crypto/input_error.h"

#include "ns3/simulator.h"

namespace ns3::testbed
{

namespace
{

void
TestOneFrame(Case& test)
{
    for (const char* mac : {"sleepy", "always-on"})
    {
        auto scenario = MakePair("ecies:curve25519");
        scenario.mac = mac;
        RunFor(scenario, Hours(1));
        EccwsnNetwork network(scenario);
        std::array<double, 2> sent{};
        for (const uint32_t node : {0, 1})
        {
            network.GetStack().GetMac()->GetPhy(node)->TraceConnectWithoutContext(
                "PhyTxBegin",
                Callback<void, Ptr<const Packet>>(
                    [&sent, node](Ptr<const Packet>) { ++sent[node]; }));
        }
        const auto result = EccwsnLifetime::Run(network);
        test.Expect(result.reportsSent >= 59 && result.deliveryRatio == 1, "all delivered");
        test.Expect(sent[1] == result.reportsSent && sent[0] == result.reportsSent,
                    "one frame and one ack");
        test.ExpectNear(result.airBytesPerReport, (6 + 11 + 2 + 4 + 92) + (6 + 5), 1e-9, "bytes");
        test.ExpectNear(result.latencyMeanS, 2 * MULTIPLICATION_S + 0.006, 0.002, "latency");
    }
}

void
TestHops(Case& test)
{
    for (const auto& [payload, fragments] : {std::pair(32, 1), std::pair(150, 2)})
    {
        auto scenario = MakeGrid("psk", 5, 5, 55, 1e4);
        scenario.mac = "tsch";
        scenario.payloadBytes = payload;
        scenario.period = Hours(1);
        const auto result = Simulate(scenario);
        test.Expect(result.nodes[4].fate.hops == 4 && result.deliveryRatio == 1, "four hops");
        test.ExpectNear(result.framesPerReport, fragments * (1 + 2 + 3 + 4) / 4.0, 0.01, "frames");
        scenario.mac = "lpl";
        test.Expect(Simulate(scenario).deliveryRatio == 1, "as many under low-power listening");
    }
}

void
TestSleepyHandshake(Case& test)
{
    auto scenario = MakePair("ecdh:curve25519");
    scenario.nodes[0].hardware = MakeMote(std::nullopt);
    scenario.period = Days(1);
    scenario.rekey = Minutes(1);
    const auto result = Simulate(scenario);
    const double handshakes = result.tally[EccwsnCounters::HANDSHAKES];
    // Each side multiplies twice. The sensor's radio is on for a hello, a poll and the reply.
    test.ExpectNear(result.handshakeMeanS, 4 * MULTIPLICATION_S + 0.035, 0.01, "duration");
    test.ExpectNear(result.tally[EccwsnCounters::FRAMES] / handshakes, 3, 0.01, "frames");
    test.Expect(result.tally.At(1, EccwsnCounters::RADIO_SECONDS) / handshakes < 0.02,
                "a radio that sleeps");
    test.Expect(result.tally[EccwsnCounters::HANDSHAKE_RETRIES] == 0,
                "a timeout that allows for the sink");
}

void
TestSegments(Case& test)
{
    auto scenario = MakeGrid("none", 5, 5, 1000, 1e4);
    scenario.mac = "point-to-point";
    scenario.payloadBytes = 100000;
    RunFor(scenario, Minutes(3));
    const auto result = Simulate(scenario);
    // A segment holds 1,220 bytes, behind our 12, UDP's 8, IPv6's 40 and PPP's 2.
    const double bytes = 100000 + 82 * 62;
    test.Expect(result.deliveryRatio == 1 && result.framesPerReport == 82,
                "82 segments, all delivered");
    test.ExpectNear(result.latencyMeanS, 0.002 + 8 * bytes / 5e6, 1e-6, "latency");
}

void
TestNeighbourKeys(Case& test)
{
    auto scenario = MakeGrid("ecdh:curve25519", 5, 5, 55, 1e4);
    scenario.mac = "tsch";
    scenario.neighbourKeys = true;
    const auto result = Simulate(scenario);
    // Each has the sink, and one or two sensors beside it.
    for (const auto& [node, peers] :
         {std::pair(1, 2), std::pair(2, 3), std::pair(3, 3), std::pair(4, 2)})
    {
        test.ExpectNear(result.nodes[node].cpuLoad,
                        peers * 2 * MULTIPLICATION_S / 3600,
                        0.01,
                        "load");
    }
}

void
TestOutsider(Case& test)
{
    for (const char* mac : {"sleepy", "tsch", "point-to-point"})
    {
        for (const char* scheme : {"none",
                                   "psk",
                                   "ecies:curve25519",
                                   "ecdh:curve25519",
                                   "ecdh:curve25519:cert",
                                   "hmqv:curve25519:aq",
                                   "signcryption:curve25519"})
        {
            auto scenario = MakeGrid(scheme, 3, 3, 20, 1e4);
            scenario.mac = mac;
            scenario.rekey = Minutes(10);
            scenario.outsider = {.period = Minutes(3)};
            RunFor(scenario, Minutes(40));
            const auto result = Simulate(scenario);
            const auto& tally = result.tally;
            const std::string what = std::string(scheme) + " on " + mac;
            test.Expect(tally[EccwsnCounters::FORGERIES_SENT] > 20 &&
                            tally[EccwsnCounters::REPLAYS_SENT] > 20,
                        what);
            test.Expect((tally[EccwsnCounters::FORGERIES_ACCEPTED] == 0) ==
                            result.security.authenticates_sender,
                        what + ": forgeries");
            test.Expect((tally[EccwsnCounters::REPLAYS_ACCEPTED] == 0) ==
                            result.security.rejects_replays,
                        what + ": replays");
            test.Expect(!result.security.authenticates_sender || result.deliveryRatio > 0.9,
                        what + ": delivery");
        }
    }
}

void
TestAttackCost(Case& test)
{
    // The sink must open a forged report to find out that it is one.
    auto scenario = MakePair("signcryption:curve25519");
    scenario.nodes[0].hardware = MakeMote(std::nullopt);
    const double peaceful = Simulate(scenario).sinkCpuLoad;
    scenario.outsider = {.period = scenario.period / 3, .replay = false};
    test.ExpectNear(Simulate(scenario).sinkCpuLoad, 4 * peaceful, 0.01, "load");
}

void
TestRefusals(Case& test)
{
    const auto refuses = [&](const std::string& text,
                             const std::function<void(EccwsnScenario&)>& spoil) {
        auto scenario = MakePair("psk");
        spoil(scenario);
        std::string message = "no refusal";
        try
        {
            Simulate(scenario);
        }
        catch (const eccwsn::InputError& error)
        {
            message = error.what();
        }
        test.Expect(message.find(text) != std::string::npos, message + ", for " + text);
    };
    refuses("Did you mean \"sleepy\"", [](auto& scenario) { scenario.mac = "sleep"; });
    refuses("point-to-point", [](auto& scenario) { scenario.payloadBytes = 1221; });
    refuses("traffic.period", [](auto& scenario) { scenario.period = Time(0); });
    refuses("traffic.peers", [](auto& scenario) { scenario.neighbourKeys = true; });
    refuses("mains", [](auto& scenario) { scenario.nodes[1].hardware = MakeMote(std::nullopt); });
    refuses("dBm", [](auto& scenario) { scenario.txPowerDbm = 5; });
    refuses("no cost on mote", [](auto& scenario) { scenario.scheme = "ecies:secp192r1"; });
    refuses("outsider",
            [](auto& scenario) { scenario.outsider = {.position = Vector(1e4, 0, 0)}; });
}

void
TestCommands(Case& test)
{
    // Rekeys come faster than reports, so the sink's newest key is seldom one that it may use.
    for (const std::string scheme : {"none", "psk", "ecdh:curve25519", "hmqv:curve25519"})
    {
        auto scenario = MakePair(scheme);
        scenario.mac = "point-to-point";
        scenario.rekey = Seconds(25);
        scenario.downlink = Seconds(40);
        RunFor(scenario, Hours(1));
        const auto result = Simulate(scenario);
        test.ExpectNear(result.tally[EccwsnCounters::COMMANDS_SENT], 90, 0.012, "commands");
        test.Expect(result.tally[EccwsnCounters::COMMANDS_DELIVERED] >= 87,
                    "all but those before the boot, under " + scheme);
    }

    for (const Time& downlink : {Minutes(2), Hours(6)})
    {
        auto scenario = MakeGrid("psk", 9, 3, 10, 1000);
        const double quietDays = Simulate(scenario).lifetimeDays;
        scenario.downlink = downlink;
        const auto result = Simulate(scenario);
        test.ExpectNear(result.tally[EccwsnCounters::COMMANDS_SENT],
                        8 * result.lifetimeDays / downlink.GetDays(),
                        0.001,
                        "their rate");
        test.ExpectNear(result.commandDeliveryRatio, 1, 0.01, "their delivery");
        test.ExpectNear(result.commandLatencyMeanS, 30, 0.35, "a wait for the next report");
        test.Expect(downlink > Hours(1) || result.lifetimeDays < 0.95 * quietDays,
                    "a shorter life");
    }

    auto scenario = MakePair("ecies:curve25519");
    scenario.downlink = Hours(1);
    try
    {
        Simulate(scenario);
        test.Expect(false, "a refusal");
    }
    catch (const eccwsn::InputError& error)
    {
        test.Expect(
            std::string(error.what()).starts_with("traffic.downlink: ecies:curve25519 has no key"),
            error.what());
    }
}

const Suite g_networkSuite(
    "eccwsn-network",
    {{"Commands reach the sensors under the keys that they hold", TestCommands},
     {"On a clean link a report is one frame and one acknowledgement", TestOneFrame},
     {"A report is one frame for each hop and fragment", TestHops},
     {"A sleepy node sleeps while the sink computes, and polls once", TestSleepyHandshake},
     {"A long message crosses a point-to-point link in segments", TestSegments},
     {"Neighbours exchange keys with each other", TestNeighbourKeys},
     {"No forgery passes a scheme that authenticates its sender", TestOutsider},
     {"Forgeries cost the sink its computing", TestAttackCost},
     {"A scenario that makes no sense is refused by name", TestRefusals}});

} // namespace

} // namespace ns3::testbed
