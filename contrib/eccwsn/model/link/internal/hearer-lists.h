// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "nearby-nodes.h"

#include "ns3/eccwsn-mac.h"
#include "ns3/link-model.h"

#include <limits>
#include <optional>
#include <unordered_map>

namespace ns3
{

/// Who can hear whom, for a MAC whose sleeping radios are not simulated until a frame comes.
class HearerLists
{
  public:
    /// A station that can lock on to a sender's signal.
    struct Hearer
    {
        uint32_t station;
        double delivery; ///< The chance that a short frame arrives, if nothing interferes.
    };

    /**
     * @param channel A NeighborChannel. On any other, throws eccwsn::InputError.
     * @param frameBytes The length of that short frame.
     */
    HearerLists(std::vector<EccwsnMac::Station> stations,
                Ptr<SpectrumChannel> channel,
                uint32_t frameBytes);

    /// In the stations' order. The reference stays valid.
    const std::vector<Hearer>& GetHearers(uint32_t sender, uint8_t channel);

  private:
    std::vector<EccwsnMac::Station> m_stations;
    Ptr<LinkModel> m_links;
    std::optional<NearbyNodes> m_nearby; ///< Made on first use, when the nodes are in place.
    double m_leastNoiseDbm{std::numeric_limits<double>::infinity()};
    uint32_t m_frameBytes;
    /// By sender and channel, found on first use.
    std::unordered_map<uint64_t, std::vector<Hearer>> m_hearers;
};

} // namespace ns3
