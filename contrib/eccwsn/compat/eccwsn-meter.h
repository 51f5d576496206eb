// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-counters.h"
#include "ns3/eccwsn-mac.h"
#include "ns3/eccwsn-outsider-application.h"
#include "ns3/eccwsn-sensor-application.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * Listens to a network's trace sources, and keeps its counters. It must outlive the simulation.
 * New programs call EccwsnPopulation::Read().
 */
class EccwsnMeter
{
  public:
    /// Meters `stations`, whose nodes have consecutive ids.
    explicit EccwsnMeter(std::vector<EccwsnMac::Station> stations);
    EccwsnMeter(const EccwsnMeter&) = delete;
    EccwsnMeter& operator=(const EccwsnMeter&) = delete;

    /// Counts frames.
    void Watch(EccwsnMac& mac);
    /// Counts readings and handshakes.
    void Watch(EccwsnSensorApplication& sensor);
    /// Counts what arrives, and the answers.
    void Watch(EccwsnSinkApplication& responder);
    /// Counts false reports.
    void Watch(EccwsnOutsiderApplication& outsider);

    /// @return All that has happened until now.
    EccwsnCounters Read() const;

  private:
    /// @return The index of the node with this id.
    uint32_t GetIndex(uint32_t nodeId) const;

    std::vector<EccwsnMac::Station> m_stations; //!< By index.
    EccwsnCounters m_counts;                    //!< All but times and charges.
};

} // namespace ns3
