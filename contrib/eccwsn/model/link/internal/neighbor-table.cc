// SPDX-License-Identifier: GPL-2.0-only

#include "neighbor-table.h"

#include "present.h"

#include "ns3/net-device.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3
{

void
NeighborTable::SetLinkModel(Ptr<LinkModel> links)
{
    Forget();
    m_links = links;
}

Ptr<LinkModel>
NeighborTable::GetLinkModel() const
{
    return m_links;
}

void
NeighborTable::SetMarginDb(double marginDb)
{
    m_marginDb = marginDb;
}

double
NeighborTable::GetMarginDb() const
{
    return m_marginDb;
}

void
NeighborTable::SetStream(int64_t stream)
{
    m_frameLuck->SetStream(stream);
}

void
NeighborTable::Clear()
{
    SetLinkModel(nullptr);
    m_radios.clear();
    m_indexOf.clear();
}

uint32_t
NeighborTable::Add(Ptr<lrwpan::LrWpanPhy> phy)
{
    Forget();
    m_radios.push_back({phy});
    m_attached.push_back(true);
    return m_indexOf[PeekPointer(phy)] = m_radios.size() - 1;
}

std::optional<uint32_t>
NeighborTable::FindIndex(const SpectrumPhy* phy) const
{
    const auto entry = m_indexOf.find(phy);
    return entry != m_indexOf.end() ? std::optional(entry->second) : std::nullopt;
}

uint32_t
NeighborTable::GetNodeId(uint32_t radio) const
{
    return m_radios[radio].node->GetId();
}

const Ptr<lrwpan::LrWpanPhy>&
NeighborTable::GetPhy(uint32_t radio) const
{
    return m_radios.at(radio).phy;
}

void
NeighborTable::SetAttached(uint32_t radio, bool attached)
{
    m_attached[radio] = attached;
}

bool
NeighborTable::IsAttached(uint32_t radio) const
{
    return m_attached[radio];
}

void
NeighborTable::Forget()
{
    if (!m_nearby)
    {
        return;
    }
    for (Radio& radio : m_radios)
    {
        radio.reach.clear();
    }
    m_nearby.reset();
    m_listedNeighbors = 0;
}

void
NeighborTable::LocateRadios()
{
    std::vector<Ptr<Node>> nodes;
    m_leastNoiseDbm = std::numeric_limits<double>::infinity();
    for (Radio& radio : m_radios)
    {
        if (!radio.node)
        {
            radio.node = radio.phy->GetDevice()->GetNode();
            radio.noiseDbm = LrWpanNoiseDbm(radio.phy->GetRxSensitivity());
        }
        nodes.push_back(radio.node);
        m_leastNoiseDbm = std::min(m_leastNoiseDbm, radio.noiseDbm);
    }
    m_nearby.emplace(*m_links, nodes);
}

Ptr<const NeighborTable::Reach>
NeighborTable::GetReach(uint32_t sender, uint8_t channel, double txPowerW, std::size_t listeners)
{
    // A list is made if it is short, or if to ask for each listener would soon cost as much.
    constexpr std::size_t shortList = 256;
    constexpr std::size_t candidatesPerListener = 4;
    constexpr std::size_t mostListed = 5000000; // 120 MB.

    if (!m_nearby)
    {
        LocateRadios();
    }
    auto& reach = m_radios[sender].reach[m_links->DependsOnChannel() ? channel : 0];
    if (!reach || reach->txPowerW != txPowerW)
    {
        m_listedNeighbors -= reach ? reach->neighbors.size() : 0;
        reach = Create<Reach>();
        reach->sender = sender;
        reach->txPowerW = txPowerW;
        reach->txPowerDbm = 10 * std::log10(txPowerW) + 30;
        reach->mostLossDb = reach->txPowerDbm - m_leastNoiseDbm + m_marginDb;
        reach->candidates = Present(m_nearby).Count(sender, reach->mostLossDb);
    }
    if (!reach->listed && m_listedNeighbors < mostListed &&
        reach->candidates <= std::max(shortList, candidatesPerListener * listeners))
    {
        for (const uint32_t radio : Present(m_nearby).Find(sender, reach->mostLossDb))
        {
            if (const auto neighbor = RateNeighbor(*reach, radio, channel))
            {
                reach->neighbors.push_back(*neighbor);
            }
        }
        reach->neighbors.shrink_to_fit();
        reach->listed = true;
        m_listedNeighbors += reach->neighbors.size();
    }
    return reach;
}

std::optional<NeighborTable::Neighbor>
NeighborTable::RateNeighbor(const Reach& reach, uint32_t radio, uint8_t channel) const
{
    const Ptr<Node>& from = m_radios[reach.sender].node;
    const Radio& to = m_radios[radio];
    if (!to.node || to.node == from)
    {
        return std::nullopt;
    }
    const RadioLink link = m_links->GetLink(*from, *to.node, channel);
    const double snrDb = reach.txPowerDbm - link.pathLossDb - to.noiseDbm;
    if (snrDb < -m_marginDb)
    {
        return std::nullopt;
    }
    return Neighbor{radio,
                    snrDb > LR_WPAN_LOCK_SNR_DB,
                    std::pow(10, -link.pathLossDb / 10),
                    link.delivery * (1 - m_links->GetFrameLoss())};
}

std::optional<NeighborTable::Neighbor>
NeighborTable::FindNeighbor(const Reach& reach, uint32_t radio, uint8_t channel) const
{
    if (!reach.listed)
    {
        return RateNeighbor(reach, radio, channel);
    }
    const auto neighbor = std::ranges::lower_bound(reach.neighbors, radio, {}, &Neighbor::radio);
    return neighbor != reach.neighbors.end() && neighbor->radio == radio ? std::optional(*neighbor)
                                                                         : std::nullopt;
}

bool
NeighborTable::DrawArrival(const Neighbor& neighbor)
{
    return neighbor.strong &&
           (neighbor.delivery >= 1 || m_frameLuck->GetValue() < neighbor.delivery);
}

} // namespace ns3
