// SPDX-License-Identifier: GPL-2.0-only

// A TSCH mesh with the sink in a corner, followed until half of its nodes are dead.

#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/eccwsn-lifetime.h"

#include <iostream>

using namespace ns3;

int
main()
{
    // Nothing here traces ns-3's PHY or IPv6, so the same frames can be had in less time.
    Config::SetDefault("ns3::EccwsnMac::Shortcuts", BooleanValue(true));

    EccwsnScenario scenario;
    scenario.scheme = "ecdh:secp192r1";
    scenario.mac = "tsch";
    scenario.until = EccwsnScenario::Until::DEAD_SHARE;
    scenario.deadShare = 0.5;

    const auto gateway = EccwsnHardware::Load("gateway");
    const auto mote = EccwsnHardware::Load("micaz", "2xaa");
    for (int row = 0; row < 4; ++row)
    {
        for (int column = 0; column < 4; ++column)
        {
            scenario.AddNode({45.0 * column, 45.0 * row, 0}, row + column == 0 ? gateway : mote);
        }
    }

    const EccwsnResult result = EccwsnLifetime::Run(scenario);
    std::cout << result;
    for (const auto& [seconds, alive, connected] : result.liveNodes)
    {
        std::cout << "day " << seconds / 86400 << ": " << alive << " alive, " << connected
                  << " connected\n";
    }
}
