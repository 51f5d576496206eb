// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "mac-format.h"

#include "ns3/lr-wpan-phy.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/traced-callback.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * An IEEE 802.15.4 interface for SixLowPanNetDevice, with a PHY and without a MAC: a subclass
 * decides when to send and to listen. Like LrWpanNetDevice it shows a short address hi:lo as the
 * 48-bit address 02:00:00:00:hi:lo, which 6LoWPAN can compress.
 */
class RadioNetDevice : public NetDevice
{
  public:
    /// The signature of the trace source Outcome, from which EccwsnRpl learns a link's quality.
    using OutcomeCallback = void (*)(const Address& to, uint32_t attempts, bool acknowledged);

    static TypeId GetTypeId();

    /// A device with a new PHY on `channel`, to be added to a node.
    RadioNetDevice(MacFormat format, uint16_t address, Ptr<SpectrumChannel> channel);

    Ptr<lrwpan::LrWpanPhy> GetPhy() const;

    /// It lasts as long as the present receive callback.
    void SetBypass(MacBypass bypass);

    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    Address GetAddress() const override;
    Address GetBroadcast() const override;
    Address GetMulticast(Ipv4Address group) const override;
    Address GetMulticast(Ipv6Address group) const override;
    uint16_t GetMtu() const override;
    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    void SetReceiveCallback(ReceiveCallback callback) override;

    /// Aborts: the device keeps the address that it was made with.
    void SetAddress(Address address) override;

    // What is fixed, and what the device does not do.
    // clang-format off
    bool IsLinkUp() const override { return true; }
    bool IsBroadcast() const override { return true; }
    bool IsMulticast() const override { return true; }
    bool NeedsArp() const override { return true; }
    bool IsBridge() const override { return false; }
    bool IsPointToPoint() const override { return false; }
    bool SupportsSendFrom() const override { return false; }
    bool SetMtu(uint16_t) override { return false; }
    bool SendFrom(Ptr<Packet>, const Address&, const Address&, uint16_t) override { return false; }
    void AddLinkChangeCallback(Callback<void>) override {}
    void SetPromiscReceiveCallback(PromiscReceiveCallback) override {}

    // clang-format on

  protected:
    void DoDispose() override;

    /// Hands a payload up.
    void Receive(Ptr<Packet> payload, uint16_t source);
    /// Tells how a frame to one neighbour has fared.
    void NotifyOutcome(uint16_t destination, uint32_t attempts, bool acknowledged);

    const MacFormat m_format;
    const uint16_t m_address;

  private:
    void DoInitialize() override;

    /// Queues a payload that fits a frame, and returns whether there was room.
    virtual bool Enqueue(Ptr<Packet> payload, uint16_t destination) = 0;

    Ptr<lrwpan::LrWpanPhy> m_phy;
    Ptr<Node> m_node;
    uint32_t m_ifIndex{0};
    ReceiveCallback m_receive;
    MacBypass m_bypass;
    TracedCallback<const Address&, uint32_t, bool> m_outcomeTrace;
};

} // namespace ns3
