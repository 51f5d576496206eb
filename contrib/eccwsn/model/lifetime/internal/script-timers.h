// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/nstime.h"

#include <optional>
#include <vector>

namespace ns3
{

class EccwsnLife;

/// @return The periods of the applications from outside this module, as their attribute Interval
/// gives them.
std::vector<Time> EccwsnFindForeignPeriods();

/// @return Whether any node has an application from outside this module.
bool EccwsnHasForeignApplications();

/// @return The earliest at which an application stops, by its StopTime or its MaxPackets; none if
/// all go on.
std::optional<Time> EccwsnFindFirstStop();

/**
 * @return The delays after which something from outside this module is due: its pending events, and
 * the last packet of an application that has the attribute MaxPackets.
 */
std::vector<Time> EccwsnFindForeignDelays();

/**
 * Lives through what a script does at its start, and sizes the batches to its timers.
 *
 * @return The age of the first of its events that is not waited for; infinite if there is none.
 */
double EccwsnLiveThroughStart(EccwsnLife& life);

} // namespace ns3
