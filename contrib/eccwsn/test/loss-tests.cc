// SPDX-License-Identifier: GPL-2.0-only

// Frames, handshake messages and reports that are lost.

#include "eccwsn-testbed.h"

#include "ns3/config.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

namespace ns3::testbed
{

namespace
{

void
TestLossyLink(Case& test)
{
    // A frame arrives unless all four attempts are lost, and a report needs all its fragments.
    const double frame = 1 - std::pow(0.5, 4);
    for (const auto& [payload, fragments] : {std::pair(32, 1), std::pair(250, 3)})
    {
        auto scenario = MakePair("none");
        scenario.payloadBytes = payload;
        SetLoss(scenario, 0.5);
        RunFor(scenario, 3000 * scenario.period);
        const auto result = Simulate(scenario);
        test.ExpectNear(result.deliveryRatio, std::pow(frame, fragments), 0.025, "delivery");
        // An attempt is the last if both it and its acknowledgement arrive.
        test.ExpectNear(result.framesPerReport,
                        fragments * (1 - std::pow(0.75, 4)) / 0.25,
                        0.025,
                        "frames");
    }
}

void
TestReassemblyLimit(Case& test)
{
    auto scenario = MakeGrid("none", 9, 3, 10, 1e4);
    scenario.mac = "tsch";
    scenario.payloadBytes = 300;
    scenario.period = Seconds(20);
    RunFor(scenario, Minutes(20));
    const auto sink = MakeMote(std::nullopt);
    scenario.nodes[0].hardware = sink;
    const auto deliver = [&](double timeout, size_t packets) {
        sink->device.reassembly = {timeout, packets};
        return Simulate(scenario).deliveryRatio;
    };
    test.Expect(deliver(60, 8) > 0.99, "delivery with room");
    test.Expect(deliver(60, 1) < 0.95, "losses with one buffer");
    test.Expect(deliver(0.1, 8) == 0, "no report within less than a slotframe");
}

void
TestRetries(Case& test)
{
    // Without the link layer's retries, an attempt works if the message and its answer both arrive.
    auto scenario = MakePair("ecdh:curve25519");
    scenario.mac = "point-to-point";
    scenario.period = Hours(1);
    scenario.rekey = Minutes(1);
    RunFor(scenario, 2000 * scenario.rekey);
    const double clean = Simulate(scenario).nodes[1].powerW[EccwsnBattery::TX];
    SetLoss(scenario, 0.5);
    const auto result = Simulate(scenario);
    const double failed = result.tally[EccwsnCounters::HANDSHAKES_FAILED];
    const double all = failed + result.tally[EccwsnCounters::HANDSHAKES];
    const double attempts = (1 - std::pow(0.75, 5)) / 0.25;
    test.ExpectNear(failed / all, std::pow(0.75, 5), 0.12, "failures");
    test.ExpectNear(1 + result.tally[EccwsnCounters::HANDSHAKE_RETRIES] / all,
                    attempts,
                    0.04,
                    "attempts");
    test.ExpectNear(result.nodes[1].powerW[EccwsnBattery::TX] / clean,
                    attempts,
                    0.05,
                    "their cost");
    test.Expect(Warns(result, "handshakes fail"), "a warning");
}

void
TestJunkAndTimeout(Case& test)
{
    // The sink is gone, and junk comes far more often than the timeouts would.
    auto scenario = MakePair("ecdh:curve25519");
    scenario.mac = "point-to-point";
    scenario.period = Hours(1);
    scenario.rekey = {};
    RunFor(scenario, Hours(1.2));
    const auto countRetries = [&](bool junk) {
        RngSeedManager::ResetNextStreamIndex();
        EccwsnNetwork network(scenario);
        network.GetSink()->SetStopTime(MilliSeconds(1));
        EccwsnSocket socket(network.GetNode(0), EccwsnMessage::INITIATOR, [](auto&&...) {});
        std::function<void()> send = [&] {
            socket.Send({{0xff, 0xff}},
                        network.GetStack().GetAddress(1, 0),
                        EccwsnMessage::INITIATOR);
            Simulator::Schedule(MilliSeconds(70), send);
        };
        network.GetSensor(1)->TraceConnectWithoutContext(
            "HandshakeTx",
            Callback<void, const EccwsnMessage&, bool>([&](const auto&, bool) {
                if (std::exchange(junk, false))
                {
                    send();
                }
            }));
        return EccwsnLifetime::Run(network).tally[EccwsnCounters::HANDSHAKE_RETRIES];
    };
    test.Expect(countRetries(false) >= 4 && countRetries(true) == countRetries(false),
                "the same attempts");
}

void
TestLossesByCause(Case& test)
{
    const auto expectCause =
        [&](EccwsnScenario scenario, EccwsnCounters::Counter cause, const std::string& words) {
            RunFor(scenario, scenario.period * 300);
            const auto result = Simulate(scenario);
            test.ExpectNear(result.tally[cause],
                            result.reportsSent - result.reportsDelivered,
                            0.05,
                            words);
            test.Expect(Warns(result, words), "the warning: " + words);
        };
    for (const std::string mac : {"sleepy", "tsch", "point-to-point"})
    {
        auto lossy = MakePair("psk");
        lossy.mac = mac;
        lossy.payloadBytes = 200;
        SetLoss(lossy, 0.6);
        Config::SetDefault("ns3::EccwsnPointToPointMac::FrameLoss", StringValue("0.5"));
        Config::SetDefault("ns3::TschQueue::MaxFrameRetries", StringValue("1"));
        expectCause(lossy, EccwsnCounters::LOST_TO_RETRIES, "retries");
        Config::Reset();
    }

    auto crowded = MakePair("psk");
    crowded.mac = "tsch";
    crowded.period = MilliSeconds(20);
    expectCause(crowded, EccwsnCounters::LOST_TO_QUEUE, "full queues");

    auto forgetful = MakePair("ecdh:curve25519");
    for (int minute = 3; minute < 300; minute += 3)
    {
        forgetful.incidents.push_back({0, Minutes(minute), EccwsnScenario::Incident::REBOOT});
    }
    expectCause(forgetful, EccwsnCounters::LOST_TO_SESSION, "want of a session");

    auto hasty = MakePair("psk");
    hasty.mac = "tsch";
    hasty.payloadBytes = 400;
    const auto sink = EccwsnHardware::Load("gateway");
    sink->device.reassembly = {0.01, 4};
    hasty.nodes[0].hardware = sink;
    expectCause(hasty, EccwsnCounters::LOST_TO_REASSEMBLY, "reassembly");

    auto cut = MakeWeakLine(EccwsnScenario::Method::FULL);
    expectCause(cut, EccwsnCounters::LOST_TO_ROUTING, "want of a route");
}

const Suite g_lossTests(
    "eccwsn-network",
    {{"Delivery and frames on a lossy link match their closed forms", TestLossyLink},
     {"Reassembly obeys the node's buffers and timeout", TestReassemblyLimit},
     {"Lost handshake messages are sent again and paid for, and failures counted", TestRetries},
     {"Junk does not put off a handshake's next attempt", TestJunkAndTimeout},
     {"Lost reports are counted by cause", TestLossesByCause}});

} // namespace

} // namespace ns3::testbed
