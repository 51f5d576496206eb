// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-periodic-timer.h"

#include <map>
#include <vector>

namespace ns3
{

/**
 * @ingroup eccwsn
 * How a network's activities repeat. The frequent ones share a cycle, and are measured as they
 * come. The others are rare, and are triggered.
 */
struct EccwsnPeriodicity
{
    Time cycle{};   //!< A whole number of periods of everything frequent.
    Time window{};  //!< The whole cycles of one batch.
    Time longest{}; //!< The longest period, the rare ones included.
    std::vector<EccwsnPeriodicTimer*> frequent{};             //!< Their timers.
    std::map<Time, std::vector<EccwsnPeriodicTimer*>> rare{}; //!< The others, by period.

    /// @return That of the logbook's activities, with `windowPeriods` of the shortest in a batch.
    static EccwsnPeriodicity Find(uint32_t windowPeriods);

    /// @return The least whole number of cycles, and at least one, that covers `span`.
    Time RoundUp(Time span) const;
};

} // namespace ns3
