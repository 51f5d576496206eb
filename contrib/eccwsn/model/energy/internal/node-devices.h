// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/net-device.h"
#include "ns3/node.h"

#include <functional>
#include <vector>

namespace ns3
{

/// @return The devices of `node` that send and receive by themselves, unlike loopback or 6LoWPAN.
std::vector<Ptr<NetDevice>> EccwsnFindRadios(Ptr<Node> node);

/// @return A sentence for each kind of radio on `node` that drains its battery without a bill.
std::vector<std::string> EccwsnWarnOfUnbilledRadios(Ptr<Node> node);

/// Takes a node off the air for good, whatever its applications and protocols go on trying.
void EccwsnSilence(Ptr<Node> node);

/// Takes a node off the air in the same way, but for a while. @return What brings it back.
std::function<void()> EccwsnSilenceForNow(Ptr<Node> node);

} // namespace ns3
