// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/sixlowpan-net-device.h"

namespace ns3
{

/**
 * ns-3's 6LoWPAN, with headers as a real stack sends them. It also tags each datagram with its
 * purpose.
 */
class SixLowPanDevice : public SixLowPanNetDevice
{
  public:
    static Ptr<SixLowPanNetDevice> Make();

    bool Send(Ptr<Packet> packet, const Address& dest, uint16_t protocolNumber) override;

  private:
    /**
     * Gives a fragment its datagram's number, as RFC 4944 has it. ns-3 draws one, so that two
     * datagrams can share it: their fragments then mix, or abort the run.
     */
    void Renumber(Ptr<const Packet> frame, Ptr<SixLowPanNetDevice> device, uint32_t interface);

    uint16_t m_datagramTag{0}; //!< Of the last datagram that was fragmented.
};

} // namespace ns3
