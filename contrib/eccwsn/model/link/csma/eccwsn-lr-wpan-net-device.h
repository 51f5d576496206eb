// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-radio-energy-model.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/mac-format.h"

#include <deque>
#include <functional>
#include <map>

namespace ns3
{

class NeighborChannel;

/**
 * @ingroup eccwsn
 * ns-3's 802.15.4 device, with what a node adds to it: a bounded queue, a filter for duplicates,
 * long addresses, room for security, an energy model, and an end.
 *
 * 6LoWPAN knows an 802.15.4 device by "LrWpanNetDevice" in its type's name.
 */
class EccwsnLrWpanNetDevice : public lrwpan::LrWpanNetDevice
{
  public:
    /// @return The object TypeId.
    static TypeId GetTypeId();

    /// Completes a device that is on its node. `onQueueDrop` is called for each frame refused.
    virtual void SetUp(Ptr<EccwsnRadioEnergyModel> radio,
                       uint32_t queueFrames,
                       std::function<void()> onQueueDrop);
    /// Sets the frames' form, once it has its short address. `onWork` takes each frame's length.
    void SetFormat(MacFormat format, std::function<void(uint32_t bytes)> onWork);
    /// Tells the channel, if it is a NeighborChannel, whenever the MAC has nothing to send.
    void SkipOverhearing();
    /// The bypass lasts as long as the present receive callback.
    void SetBypass(MacBypass bypass);
    void SetReceiveCallback(ReceiveCallback callback) override;
    Address GetAddress() const override;
    Address GetMulticast(Ipv6Address group) const override;
    using LrWpanNetDevice::GetMulticast;
    uint16_t GetMtu() const override;
    bool Send(Ptr<Packet> packet, const Address& dest, uint16_t protocolNumber) override;
    /// Drops the frames that wait.
    virtual void Flush();
    /// From now on the device takes no frames, from above or below.
    void Stop();

  protected:
    /// A frame's payload and its destination.
    struct Frame
    {
        Ptr<Packet> payload; //!< From 6LoWPAN.
        Address to;          //!< The pseudo address.
    };

    /// @return Whether `queue` has room for a frame. If not, that is reported.
    bool HasRoom(const std::deque<Frame>& queue) const;
    /// Queues a frame, if there is room. @return Whether there was.
    bool Enqueue(const Frame& frame);
    /// Hands the next frame to the MAC, unless that has one.
    virtual void SendNext();
    /// The MAC is done with `frame`.
    virtual void NotifySent(const Frame& frame, bool acknowledged);
    /// Takes a frame that is no duplicate.
    virtual void Deliver(const lrwpan::McpsDataIndicationParams& params, Ptr<Packet> payload);
    /// Tells the energy model of the PHY's new state.
    virtual void NotifyPhyState(Time now, lrwpan::PhyEnumeration from, lrwpan::PhyEnumeration to);
    /// Books the radio's time for a frame that has arrived.
    virtual void BookReception(EccwsnRadioEnergyModel::Purpose purpose, Time duration);
    /// Books the radio's time since the last call to what it served, and turns to `next`.
    void TurnTo(std::optional<EccwsnRadioEnergyModel::Purpose> next);
    /// The MAC has nothing more to send.
    virtual void NotifyQueueEmpty();

    Ptr<EccwsnRadioEnergyModel> m_radio; //!< The energy model.
    std::deque<Frame> m_queue;           //!< Not yet with the MAC.
    std::optional<Frame> m_sending;      //!< With the MAC.
    bool m_stopped{false};               //!< Whether the node is dead.

  private:
    /// MCPS-DATA.confirm.
    void Confirm(lrwpan::McpsDataConfirmParams params);
    /// MCPS-DATA.indication.
    void Indicate(lrwpan::McpsDataIndicationParams params, Ptr<Packet> payload);

    /// After SkipOverhearing(), tells the channel whether the MAC has a frame.
    void ReportIdleness();

    NeighborChannel* m_channel{nullptr}; //!< After SkipOverhearing(). The PHY keeps it alive.
    MacBypass m_bypass;                  //!< If one is set.
    bool m_acknowledged{true};           //!< The attribute UseAcks.
    MacFormat m_format;                  //!< Of its frames.
    std::function<void(uint32_t)> m_onWork{
        [](uint32_t) {}}; //!< Called for each frame made or taken.
    std::optional<EccwsnRadioEnergyModel::Purpose> m_purpose; //!< What the radio serves now.
    Time m_turned;                                            //!< The last TurnTo().
    uint32_t m_queueFrames{0};                                //!< The room in a queue.
    std::function<void()> m_onQueueDrop;                      //!< Called for each frame refused.
    std::map<Mac16Address, std::pair<uint8_t, Time>> m_last;  //!< Each sender's number and time.
};

} // namespace ns3
