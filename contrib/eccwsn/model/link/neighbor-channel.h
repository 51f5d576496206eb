// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "link-model.h"

#include "ns3/lr-wpan-phy.h"
#include "ns3/spectrum-channel.h"

#include <memory>
#include <optional>
#include <vector>

namespace ns3
{

class NeighborTable;

/**
 * A channel for LrWpanPhys that do not move, whose cost for a frame does not grow with the network.
 *
 * It keeps each sender's neighbours, and hands a signal to a PHY only when that can matter: when
 * the PHY listens on the signal's channel, and this signal or another one in the air is strong
 * enough to lock on to. A PHY that starts to listen, or meets a strong signal, is first given what
 * it has missed. Only signals more than InterferenceMarginDb below the noise are left out for good.
 * Where a sender reaches hundreds of radios and few of them listen, it keeps no list for that
 * sender, and asks for the listeners' links frame by frame.
 *
 * Links come from the LinkModel. Propagation models, antennas and filters are not consulted, and
 * signals take no time to arrive.
 */
class NeighborChannel : public SpectrumChannel
{
  public:
    static TypeId GetTypeId();
    NeighborChannel();
    ~NeighborChannel() override;

    /// Replaces the default LogDistanceLinkModel.
    void SetLinkModel(Ptr<LinkModel> links);
    Ptr<LinkModel> GetLinkModel() const;

    /**
     * Attaches an LrWpanPhy that is switched off, or one that left and comes back. It needs its
     * device, node and sensitivity by the time of the next frame.
     */
    void AddRx(Ptr<SpectrumPhy> phy) override;

    /// From now on the PHY hears nothing and nobody hears it. Takes constant time.
    void RemoveRx(Ptr<SpectrumPhy> phy) override;

    /**
     * While a PHY's MAC has nothing to send, a frame for another node only keeps the PHY busy. If
     * `node` is given, as MacFormat counts, the channel holds back such a frame until a second
     * signal comes or this is called without a node. The PHY must never be off or retuned, nor have
     * a PostReceptionErrorModel.
     */
    void SetIdle(const SpectrumPhy* phy, std::optional<uint16_t> node);

    /// For the module's MACs that do without their PHYs.
    std::shared_ptr<NeighborTable> GetTable() const;

    void StartTx(Ptr<SpectrumSignalParameters> params) override;
    std::size_t GetNDevices() const override;
    Ptr<NetDevice> GetDevice(std::size_t i) const override;

  private:
    struct Radio;
    struct Signal;

    void DoDispose() override;
    int64_t DoAssignStreams(int64_t stream) override;
    void SetMarginDb(double marginDb);
    double GetMarginDb() const;

    void NotifyState(uint32_t radio, lrwpan::PhyEnumeration from, lrwpan::PhyEnumeration to);

    /// Gives a radio the signals in the air that it does not have yet.
    void CatchUp(uint32_t index, Time now);
    /// Whether an idle radio would do nothing with a frame but lock on to it and drop it.
    static bool OnlyOverhears(const Radio& radio, const Signal& signal);
    /// Gives a radio the rest of the frame that was held back, if that has not ended.
    void StopOverhearing(uint32_t index);
    void Deliver(const Signal& signal, uint32_t index, double gain, bool isFrame);

    std::shared_ptr<NeighborTable> m_table;
    std::vector<Radio> m_radios;       ///< As the table numbers them.
    std::vector<bool> m_listens;       ///< By radio.
    std::vector<uint32_t> m_listeners; ///< The same radios, in ascending order.
    std::vector<Signal> m_inAir;       ///< Oldest first.
    uint64_t m_lastSerial{0};
    bool m_hasIdleRadios{false}; ///< Whether SetIdle() is in use.
};

} // namespace ns3
