// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-radio-energy-model.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * Drives a radio's energy model by the states of a stock 802.15.4 PHY, and counts its frames.
 */
class EccwsnPhyMeter : public Object
{
  public:
    /// @return The object TypeId.
    static TypeId GetTypeId();
    /// Bills `device` to `radio`. Aggregate it to the PHY, which then keeps it.
    EccwsnPhyMeter(Ptr<lrwpan::LrWpanNetDevice> device, Ptr<EccwsnRadioEnergyModel> radio);

  private:
    void DoDispose() override;

    /// Follows the PHY into the state `to`.
    void NotifyState(lrwpan::PhyEnumeration from, lrwpan::PhyEnumeration to);
    /// Counts a frame.
    void NotifyFrame(Ptr<const Packet> frame);
    /// Warns if the PHY's first signal has another power than the one that is billed.
    void CheckPower(Ptr<SpectrumSignalParameters> signal);

    Ptr<EccwsnRadioEnergyModel> m_radio; //!< What is billed.
    bool m_checked{false};               //!< Whether a frame has been sent.
};

} // namespace ns3
