// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/eccwsn-lifetime.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/test.h"

#include <algorithm>
#include <map>

namespace ns3::testbed
{

// A node with round figures, so that the tests can work out what it must draw.
constexpr double ACTIVE_A = 8e-3;
constexpr double WAITING_A = 1e-3; //!< The idle processor's, above its sleep current.
constexpr double MCU_SLEEP_A = 10e-6;
constexpr double RADIO_SLEEP_A = 1e-6;
constexpr double RADIO_IDLE_A = 0.5e-3;
constexpr double RX_A = 20e-3;
constexpr double TX_A = 17e-3;
constexpr double WAKE_S = 1e-3;
constexpr double MULTIPLICATION_S = 0.5; //!< Nothing else takes time.
constexpr double DAY_S = 86400;

/// @return That node, on an ideal cell of `coulombs` or, without, on mains power.
inline std::shared_ptr<EccwsnHardware>
MakeMote(std::optional<double> coulombs)
{
    using enum eccwsn::crypto::OperationKind;
    const eccwsn::device::Timing free{0, 0, eccwsn::device::Provenance::published, "test"};
    const eccwsn::device::Timing slow{MULTIPLICATION_S, 0, free.provenance, "test"};

    auto mote = std::make_shared<EccwsnHardware>();
    auto& device = mote->device;
    device.name = "mote";
    device.mcu.clock_hz = 8e6;
    device.mcu.active_a = ACTIVE_A;
    device.mcu.idle_a = MCU_SLEEP_A + WAITING_A;
    device.mcu.sleep_a = MCU_SLEEP_A;
    device.radio = {{{-10, 11e-3}, {0, TX_A}}, RX_A, RADIO_IDLE_A, RADIO_SLEEP_A, WAKE_S, -95};
    device.reassembly = {10, 4};
    device.timings.common = {{step, free}, {hash, free}, {cipher, free}, {random, free}};
    device.timings.by_curve["curve25519"] = {{fixed_base, slow},
                                             {variable_base, slow},
                                             {point_addition, free},
                                             {point_decoding, free},
                                             {sign, slow},
                                             {verify, slow}};
    if (coulombs)
    {
        mote->battery = eccwsn::device::Battery::ideal(*coulombs);
    }
    return mote;
}

/// @return The same with a LoRa radio.
inline std::shared_ptr<EccwsnHardware>
MakeLoraMote(double coulombs)
{
    auto mote = MakeMote(coulombs);
    mote->device.radio.lora.emplace();
    mote->device.radio.sensitivity_dbm = -124;
    return mote;
}

/// @return A gateway at the origin, and motes in rows of `columns`, `spacing` metres apart.
inline EccwsnScenario
MakeGrid(const std::string& scheme,
         uint32_t nodes,
         uint32_t columns,
         double spacing,
         double coulombs)
{
    EccwsnScenario scenario;
    scenario.scheme = scheme;
    scenario.AddNode({0, 0, 0}, EccwsnHardware::Load("gateway"));
    const auto mote = MakeMote(coulombs);
    for (uint32_t node = 1; node < nodes; ++node)
    {
        const uint32_t row = node / columns;
        scenario.AddNode({spacing * (node % columns), spacing * row, 0}, mote);
    }
    return scenario;
}

/// @return A gateway and one mote beside it.
inline EccwsnScenario
MakePair(const std::string& scheme, double coulombs = 1000)
{
    return MakeGrid(scheme, 2, 2, 10, coulombs);
}

/// @return A line of four sensors, where the second has half the charge of the others.
inline EccwsnScenario
MakeWeakLine(EccwsnScenario::Method method)
{
    auto scenario = MakeGrid("psk", 5, 5, 55, 100);
    scenario.nodes[2].hardware = MakeMote(50);
    scenario.mac = "always-on";
    scenario.method = method;
    return scenario;
}

/// Puts `scenario` on LoRaWAN, with its sensors on cells of `coulombs`.
inline void
UseLorawan(EccwsnScenario& scenario, double coulombs = 1000)
{
    scenario.mac = "lorawan";
    const auto mote = MakeLoraMote(coulombs);
    std::for_each(scenario.nodes.begin() + 1, scenario.nodes.end(), [&](auto& site) {
        site.hardware = mote;
    });
}

/// Sets the default of an attribute of that MAC, until Config::Reset().
inline void
SetLorawanDefault(const std::string& name, const AttributeValue& value)
{
    Config::SetDefault("ns3::EccwsnLorawanMac::" + name, value);
}

/// Makes `scenario` simulate every packet for `duration`.
inline void
RunFor(EccwsnScenario& scenario, Time duration)
{
    scenario.method = EccwsnScenario::Method::FULL;
    scenario.until = EccwsnScenario::Until::DURATION;
    scenario.duration = duration;
}

/// Makes every link of `scenario` lose this share of its frames.
inline void
SetLoss(EccwsnScenario& scenario, double loss)
{
    scenario.links =
        CreateObjectWithAttributes<LogDistanceLinkModel>("FrameLoss", DoubleValue(loss));
}

/// @return The result of replication `run`.
inline EccwsnResult
Simulate(const EccwsnScenario& scenario, uint64_t run = 1)
{
    RngSeedManager::SetRun(run);
    RngSeedManager::ResetNextStreamIndex();
    return EccwsnLifetime::Run(scenario);
}

/// @return The results of extrapolate and of full.
inline std::pair<EccwsnResult, EccwsnResult>
SimulateBoth(EccwsnScenario scenario)
{
    auto quick = Simulate(scenario);
    scenario.method = EccwsnScenario::Method::FULL;
    return {std::move(quick), Simulate(scenario)};
}

/// @return Whether a warning of `result` holds `text`.
inline bool
Warns(const EccwsnResult& result, const std::string& text)
{
    return std::ranges::any_of(result.warnings, [&](const std::string& warning) {
        return warning.find(text) != std::string::npos;
    });
}

/// A test case that is a function. Its checks name the caller's line.
class Case : public TestCase
{
  public:
    /// Runs `body` under `name`.
    Case(const std::string& name, std::function<void(Case&)> body)
        : TestCase(name),
          m_body(std::move(body))
    {
    }

    /// Checks that `holds`.
    void Expect(bool holds, const std::string& what, int line = __builtin_LINE())
    {
        NS_TEST_EXPECT_MSG_EQ(holds, true, what << ", line " << line);
    }

    /// Checks that `actual` is within this share of `expected`.
    void ExpectNear(double actual,
                    double expected,
                    double share,
                    const std::string& what,
                    int line = __builtin_LINE())
    {
        NS_TEST_EXPECT_MSG_EQ((std::abs(actual - expected) <= share * std::abs(expected)),
                              true,
                              what << " is " << actual << " for " << expected << ", line " << line);
    }

  private:
    void DoRun() override
    {
        m_body(*this);
    }

    std::function<void(Case&)> m_body; //!< The test.
};

/// Registers such cases. Several files can add to the suite of one name.
class Suite
{
  public:
    /// A case's name and body.
    using Entry = std::pair<std::string, std::function<void(Case&)>>;

    /// Adds `cases` to the suite `name`.
    Suite(const std::string& name, const std::vector<Entry>& cases)
    {
        static std::map<std::string, OpenSuite> suites;
        auto& suite = suites.try_emplace(name, name, TestSuite::Type::SYSTEM).first->second;
        for (const auto& [behaviour, body] : cases)
        {
            suite.AddTestCase(new Case(behaviour, body), TestCase::Duration::QUICK);
        }
    }

  private:
    /// A TestSuite that takes cases from outside.
    struct OpenSuite : TestSuite
    {
        using TestSuite::AddTestCase;
        using TestSuite::TestSuite;
    };
};

} // namespace ns3::testbed
