// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/lr-wpan-phy.h"
#include "ns3/random-variable-stream.h"

namespace ns3
{

/**
 * The variable from which a PHY draws its bit errors. Whoever does a reception in the PHY's place
 * draws from it as often as the PHY would have, so that the run keeps its luck.
 */
Ptr<UniformRandomVariable> GetLuckOf(const lrwpan::LrWpanPhy& phy);

} // namespace ns3
