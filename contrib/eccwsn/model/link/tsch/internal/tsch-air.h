// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "../../internal/neighbor-table.h"
#include "tsch-radio.h"

#include "ns3/spectrum-channel.h"

#include <array>
#include <memory>

namespace ns3
{

/**
 * Carries TSCH's frames between radios that stand in for LrWpanPhys, and gives each frame the fate
 * that the PHYs would have given it. Where they add up spectra in events, it adds up powers.
 */
class TschAir : public std::enable_shared_from_this<TschAir>
{
  public:
    using FrameCallback = std::function<void(Ptr<const Packet>)>;

    /// @return Null unless it is a NeighborChannel, and ns-3's PHY is the one that this follows.
    static std::shared_ptr<TschAir> Over(Ptr<SpectrumChannel> channel);

    explicit TschAir(std::shared_ptr<NeighborTable> table);

    /**
     * @param phy On the channel, and with its sensitivity set.
     * @param onSend Stands in for its trace source PhyTxBegin.
     */
    std::unique_ptr<TschRadio> MakeRadio(Ptr<lrwpan::LrWpanPhy> phy,
                                         double txPowerDbm,
                                         FrameCallback onSend);

  private:
    class Radio;

    struct Signal
    {
        uint64_t serial{0};
        Time end;
        Ptr<const NeighborTable::Reach> reach;
    };

    /// What goes on at one frequency.
    struct Channel
    {
        std::vector<Signal> signals;   ///< Oldest first. Some may have ended.
        std::vector<Radio*> listeners; ///< In the table's order.
    };

    std::shared_ptr<NeighborTable> m_table;
    std::array<Channel, 27> m_channels; ///< By their numbers.
    uint64_t m_lastSerial{0};
};

} // namespace ns3
