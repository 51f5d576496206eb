// SPDX-License-Identifier: GPL-2.0-only

#include "hearer-lists.h"

#include "eccwsn/crypto/input_error.h"

#include "ns3/neighbor-channel.h"

#include <algorithm>

namespace ns3
{

namespace
{

Ptr<LinkModel>
GetLinksOf(Ptr<SpectrumChannel> channel)
{
    const auto neighbors = DynamicCast<NeighborChannel>(channel);
    if (!neighbors)
    {
        throw eccwsn::InputError("Low-power listening and TSCH's joining need a NeighborChannel.");
    }
    return neighbors->GetLinkModel();
}

std::vector<Ptr<Node>>
GetNodesOf(const std::vector<EccwsnMac::Station>& stations)
{
    std::vector<Ptr<Node>> nodes(stations.size());
    std::ranges::transform(stations, nodes.begin(), &EccwsnMac::Station::node);
    return nodes;
}

} // namespace

HearerLists::HearerLists(std::vector<EccwsnMac::Station> stations,
                         Ptr<SpectrumChannel> channel,
                         uint32_t frameBytes)
    : m_stations(std::move(stations)),
      m_links(GetLinksOf(channel)),
      m_frameBytes(frameBytes)
{
}

const std::vector<HearerLists::Hearer>&
HearerLists::GetHearers(uint32_t sender, uint8_t channel)
{
    const auto [entry, isNew] =
        m_hearers.try_emplace(uint64_t{sender} << 8 | (m_links->DependsOnChannel() ? channel : 0));
    if (!isNew)
    {
        return entry->second;
    }
    if (!m_nearby)
    {
        m_nearby.emplace(*m_links, GetNodesOf(m_stations));
        for (const auto& station : m_stations)
        {
            m_leastNoiseDbm =
                std::min(m_leastNoiseDbm, LrWpanNoiseDbm(station.radio->GetSensitivityDbm()));
        }
    }
    const auto& [from, transmitter] = m_stations[sender];
    const double powerDbm = transmitter->GetTxPowerDbm();
    for (const uint32_t station :
         m_nearby->Find(sender, powerDbm - m_leastNoiseDbm - LR_WPAN_LOCK_SNR_DB))
    {
        if (station == sender)
        {
            continue;
        }
        const auto& [to, receiver] = m_stations[station];
        const RadioLink link = m_links->GetLink(*from, *to, channel);
        const double sensitivityDbm = receiver->GetSensitivityDbm();
        if (powerDbm - link.pathLossDb - LrWpanNoiseDbm(sensitivityDbm) > LR_WPAN_LOCK_SNR_DB)
        {
            entry->second.push_back(
                {station,
                 link.GetDeliveryProbability(powerDbm, sensitivityDbm, m_frameBytes) *
                     (1 - m_links->GetFrameLoss())});
        }
    }
    return entry->second;
}

} // namespace ns3
