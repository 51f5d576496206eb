// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "nearby-nodes.h"

#include "ns3/link-model.h"
#include "ns3/lr-wpan-phy.h"

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace ns3
{

/// The radios on a NeighborChannel, and whom each of them reaches.
class NeighborTable
{
  public:
    /// A radio that a sender's signal reaches.
    struct Neighbor
    {
        uint32_t radio;
        bool strong; ///< Whether the radio could lock on to the signal.
        double gain;
        double delivery;
    };

    /// Whom a sender reaches at one power.
    struct Reach : SimpleRefCount<Reach>
    {
        uint32_t sender{0};
        double txPowerW{0};
        double txPowerDbm{0};
        double mostLossDb{0};            ///< Beyond which no radio notices the signal.
        std::size_t candidates{0};       ///< How many radios are near enough to be asked.
        bool listed{false};              ///< Whether `neighbors` is filled in.
        std::vector<Neighbor> neighbors; ///< In the order of their index.
    };

    void SetLinkModel(Ptr<LinkModel> links);
    Ptr<LinkModel> GetLinkModel() const;
    /// Signals further than this below a receiver's noise do not reach it.
    void SetMarginDb(double marginDb);
    double GetMarginDb() const;
    void SetStream(int64_t stream);
    /// Lets go of the radios and the links.
    void Clear();

    /// Gives a PHY the next index.
    uint32_t Add(Ptr<lrwpan::LrWpanPhy> phy);
    std::optional<uint32_t> FindIndex(const SpectrumPhy* phy) const;
    uint32_t GetNodeId(uint32_t radio) const;
    const Ptr<lrwpan::LrWpanPhy>& GetPhy(uint32_t radio) const;
    /// A radio that is not attached neither hears nor is heard.
    void SetAttached(uint32_t radio, bool attached);
    bool IsAttached(uint32_t radio) const;

    /// @param listeners How many radios listen, which decides whether a list is worth making.
    Ptr<const Reach> GetReach(uint32_t sender,
                              uint8_t channel,
                              double txPowerW,
                              std::size_t listeners);
    /// Whether, and how, a signal reaches a radio: from the list, or else from the link model.
    std::optional<Neighbor> FindNeighbor(const Reach& reach, uint32_t radio, uint8_t channel) const;
    /// Draws whether a frame arrives as one. If too weak or lost on the link, it only interferes.
    bool DrawArrival(const Neighbor& neighbor);

  private:
    struct Radio
    {
        Ptr<lrwpan::LrWpanPhy> phy;
        Ptr<Node> node{}; ///< Looked up on first use, as is the noise.
        double noiseDbm{0};
        std::map<uint8_t, Ptr<Reach>> reach{}; ///< By channel, or at 0 if they are alike.
    };

    void Forget();
    void LocateRadios();
    std::optional<Neighbor> RateNeighbor(const Reach& reach, uint32_t radio, uint8_t channel) const;

    Ptr<LinkModel> m_links{CreateObject<LogDistanceLinkModel>()};
    Ptr<UniformRandomVariable> m_frameLuck{CreateObject<UniformRandomVariable>()};
    double m_marginDb{0};
    std::vector<Radio> m_radios;
    std::vector<bool> m_attached;
    std::unordered_map<const SpectrumPhy*, uint32_t> m_indexOf;
    std::optional<NearbyNodes> m_nearby;
    double m_leastNoiseDbm{0};
    std::size_t m_listedNeighbors{0}; ///< In all lists together.
};

} // namespace ns3
