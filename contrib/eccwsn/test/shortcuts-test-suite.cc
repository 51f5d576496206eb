// SPDX-License-Identifier: GPL-2.0-only

// The attribute EccwsnMac::Shortcuts, held against ns-3's own PHY, 6LoWPAN and IPv6.

#include "../model/link/internal/rx-begin.h"
#include "eccwsn-testbed.h"

#include "ns3/boolean.h"
#include "ns3/eccwsn-csma-mac.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/node-list.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <random>

namespace ns3::testbed
{

namespace
{

/// What a run did, and what of it ns-3's layers saw.
struct Observation
{
    std::vector<std::pair<Time, uint32_t>> frames; //!< Each one's start and bytes.
    std::vector<double> coulombs;                  //!< By node.
    double delivered{0};
    uint32_t phyReceptions{0};
    uint32_t ipForwardings{0};
};

Observation
Observe(const EccwsnScenario& scenario, bool shortcuts, uint64_t run = 1)
{
    RngSeedManager::SetRun(run);
    RngSeedManager::ResetNextStreamIndex();
    Config::SetDefault("ns3::EccwsnMac::Shortcuts", BooleanValue(shortcuts));
    EccwsnNetwork network(scenario);
    Config::SetDefault("ns3::EccwsnMac::Shortcuts", BooleanValue(false));

    Observation seen;
    const auto mac = network.GetStack().GetMac();
    mac->TraceConnectWithoutContext(
        "Frame",
        Callback<void, uint32_t, Time, bool>([&](uint32_t bytes, Time, bool) {
            seen.frames.emplace_back(Simulator::Now(), bytes);
        }));
    for (uint32_t node = 0; node < scenario.nodes.size(); ++node)
    {
        mac->GetPhy(node)->TraceConnectWithoutContext(
            "PhyRxBegin",
            Callback<void, Ptr<const Packet>>([&](Ptr<const Packet>) { ++seen.phyReceptions; }));
        NodeList::GetNode(node)->GetObject<Ipv6L3Protocol>()->TraceConnectWithoutContext(
            "UnicastForward",
            Callback<void, const Ipv6Header&, Ptr<const Packet>, uint32_t>(
                [&](auto&&...) { ++seen.ipForwardings; }));
    }
    const auto result = EccwsnLifetime::Run(network);
    seen.delivered = result.reportsDelivered;
    for (const auto& node : result.nodes)
    {
        seen.coulombs.push_back(node.usedChargeC);
    }
    return seen;
}

/// Checks that shortcuts change nothing. @return The run without them, and the one with them.
std::pair<Observation, Observation>
Compare(Case& test, const EccwsnScenario& scenario, uint64_t run = 1)
{
    const auto whole = Observe(scenario, false, run);
    const auto quick = Observe(scenario, true, run);
    const std::string name = scenario.mac + ", run " + std::to_string(run);
    test.Expect(whole.delivered > 0 && quick.delivered == whole.delivered, name + ": reports");
    test.Expect(quick.frames == whole.frames, name + ": every frame at the same nanosecond");
    for (size_t node = 0; node < whole.coulombs.size(); ++node)
    {
        test.ExpectNear(quick.coulombs[node], whole.coulombs[node], 1e-9, name + ": charge");
    }
    return {whole, quick};
}

void
TestCrowdedNetworks(Case& test)
{
    std::mt19937 random(1);
    const auto below = [&](uint32_t count) { return static_cast<uint32_t>(random() % count); };
    const auto oneIn = [&](uint32_t count) { return below(count) == 0; };
    for (uint64_t run = 1; run <= 12; ++run)
    {
        auto scenario = MakeGrid("psk", 24, 8, 35 + below(20), 1e4);
        scenario.mac =
            std::array{"tsch", "always-on", "tsch", "always-on", "lpl", "thread"}[run % 6];
        const bool joins = run % 6 < 4 && oneIn(3);
        scenario.routing = joins ? "rpl" : "tree";
        scenario.links =
            CreateObjectWithAttributes<LogDistanceLinkModel>("FrameLoss",
                                                             DoubleValue(oneIn(2) ? 0.1 : 0),
                                                             "ShadowingDb",
                                                             DoubleValue(oneIn(2) ? 3 : 0));
        scenario.period = Seconds(scenario.mac == "lpl" ? 30 : 2 + below(4));
        scenario.payloadBytes = oneIn(4) ? 120 : 1 + below(60);
        scenario.downlink = oneIn(2) ? 4 * scenario.period : Time();
        scenario.linkSecurity = oneIn(3);
        scenario.longAddresses = oneIn(4);
        scenario.txPowersDbm[5] = -10;
        if (oneIn(3))
        {
            scenario.outsider = {.position = Vector(250, 40, 0), .period = Seconds(20)};
        }
        const Time span = Seconds(joins ? 200 : 60);
        scenario.incidents = {{10, span / 2, EccwsnScenario::Incident::REBOOT},
                              {11, span * 0.8, EccwsnScenario::Incident::FAILURE}};
        RunFor(scenario, span);
        Compare(test, scenario, run);
    }
}

void
TestSkippedWork(Case& test)
{
    auto scenario = MakeGrid("psk", 6, 6, 55, 1e4);
    RunFor(scenario, Minutes(10));
    scenario.mac = "tsch";
    const auto [whole, quick] = Compare(test, scenario);
    test.ExpectNear(whole.ipForwardings, whole.delivered * (1 + 2 + 3 + 4) / 5, 0.1, "relayed");
    test.Expect(quick.ipForwardings == 0, "IPv6 rests");
    if constexpr (!PHY_AWAITS_PREAMBLE<>)
    {
        test.Expect(whole.phyReceptions > 0 && quick.phyReceptions == 0, "TSCH's PHYs rest");
        scenario.mac = "always-on";
        const auto [overhearing, deaf] = Compare(test, scenario);
        const auto frames = static_cast<double>(deaf.frames.size());
        test.Expect(overhearing.phyReceptions > 1.5 * frames, "all listen");
        test.ExpectNear(deaf.phyReceptions, frames, 0.05, "only the addressee");
    }
}

void
TestLongPath(Case& test)
{
    // The hop limit falls from 255 through 64, which 6LoWPAN writes in one byte less.
    auto scenario = MakeGrid("none", 200, 200, 55, 1e4);
    scenario.mac = "tsch";
    scenario.period = Minutes(10);
    RunFor(scenario, Minutes(10));
    Compare(test, scenario);
}

void
TestChangedAttribute(Case& test)
{
    auto scenario = MakeGrid("psk", 4, 4, 55, 1e4);
    scenario.mac = "tsch";
    RunFor(scenario, Minutes(5));
    Config::SetDefault("ns3::SixLowPanNetDevice::CompressionThreshold", UintegerValue(100));
    const auto [whole, quick] = Compare(test, scenario);
    Config::Reset();
    test.Expect(quick.ipForwardings == whole.ipForwardings, "6LoWPAN does the work");
}

void
TestOwnMac(Case& test)
{
    struct OwnMac : EccwsnCsmaMac
    {
    };

    EccwsnMac::AddName("overhearing", [] { return CreateObject<OwnMac>(); });
    auto scenario = MakeGrid("psk", 4, 4, 10, 1e4);
    scenario.mac = "overhearing";
    RunFor(scenario, Minutes(5));
    const auto [whole, quick] = Compare(test, scenario);
    test.Expect(quick.phyReceptions == whole.phyReceptions, "its PHYs get every frame");
}

const Suite g_shortcutsSuite("eccwsn-shortcuts",
                             {{"Shortcuts change no frame of a crowded, lossy network",
                               TestCrowdedNetworks},
                              {"They spare the PHYs and IPv6", TestSkippedWork},
                              {"They keep the compressed hop limits of a long path", TestLongPath},
                              {"They yield to a change of ns-3's attributes", TestChangedAttribute},
                              {"A user's own MAC still overhears", TestOwnMac}});

} // namespace

} // namespace ns3::testbed
