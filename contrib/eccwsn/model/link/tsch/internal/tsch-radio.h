// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/lr-wpan-phy.h"
#include "ns3/packet.h"

#include <functional>

namespace ns3
{

/// What a TschMac asks of its radio, which is off between these steps.
class TschRadio
{
  public:
    virtual ~TschRadio() = default;

    virtual void Tune(uint8_t channel) = 0;
    virtual void Send(Ptr<Packet> frame) = 0;
    /// It is ready TschTimeslot::RX_TX_US later.
    virtual void Listen() = 0;
    /// Ends the listening, though not in mid-frame. @return The frame, if one has arrived whole.
    virtual Ptr<Packet> SwitchOff() = 0;

    std::function<void()> onTxEnd;
    std::function<void(uint32_t bytes)> onRxBegin; ///< It has locked on to a frame.
};

/// ns-3's PHY as such a radio.
class TschPhyRadio : public TschRadio
{
  public:
    explicit TschPhyRadio(Ptr<lrwpan::LrWpanPhy> phy);
    ~TschPhyRadio() override;

    void Tune(uint8_t channel) override;
    void Send(Ptr<Packet> frame) override;
    void Listen() override;
    Ptr<Packet> SwitchOff() override;

  private:
    Ptr<lrwpan::LrWpanPhy> m_phy;
    Callback<void, Ptr<const Packet>> m_rxBegin;
    Ptr<Packet> m_received;
};

} // namespace ns3
