// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "tsch-frame.h"
#include "tsch-queue.h"
#include "tsch-schedule.h"

#include "ns3/event-id.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/traced-callback.h"

#include <functional>
#include <map>
#include <memory>

namespace ns3
{

class TschMac;
class TschRadio;

/// What the nodes of one synchronized network share.
struct TschPan : SimpleRefCount<TschPan>
{
    uint16_t id{0};
    Ptr<TschSchedule> schedule;
    std::map<uint16_t, TschMac*> members; ///< By short address. Each MAC enters and leaves itself.
    MacFormat format;
    /// Who may hear a sender on a channel. If it is empty, a broadcast rouses every member.
    std::function<std::vector<uint16_t>(uint16_t sender, uint8_t channel)> findHearers;
};

/**
 * One node's slots under IEEE 802.15.4 TSCH, on an LrWpanPhy.
 *
 * Only slots that carry a frame are simulated: the sender rouses its destination, which then does
 * what its own schedule says, and may be sending or on another channel. All other slots are in
 * TschSchedule::GetStandingUse, and the trace source Slot tells what a simulated one adds to that.
 */
class TschMac : public Object
{
  public:
    /// Takes a payload and its source.
    using ReceiveCallback = Callback<void, Ptr<Packet>, uint16_t>;

    /// The signature of the trace source Slot.
    using SlotCallback = void (*)(const TschRadioUse& added);
    /// Of Exchange: a frame, its length, its acknowledgement's or zero, and the whole slot's use.
    using ExchangeCallback = void (*)(Ptr<const Packet>, uint32_t, uint32_t, const TschRadioUse&);
    /// Of Outcome.
    using OutcomeCallback = void (*)(uint16_t destination, uint32_t attempts, bool acknowledged);
    /// Of Heard.
    using HeardCallback = void (*)(uint16_t neighbor);

    static TypeId GetTypeId();

    /// @param phy Switched off; it needs its device and channel by the first frame.
    TschMac(Ptr<TschPan> pan, uint16_t address, Ptr<lrwpan::LrWpanPhy> phy);
    ~TschMac() override;

    /// For the module's own use: works this radio in place of the PHY.
    void SetRadio(std::unique_ptr<TschRadio> radio);
    void SetReceiveCallback(ReceiveCallback callback);

    /// Moves the node in the routing tree. Frames in its queues keep their next hop.
    void SetFamily(std::optional<uint16_t> parent, uint32_t children);
    const TschPlace& GetPlace() const;
    Ptr<lrwpan::LrWpanPhy> GetPhy() const;
    Ptr<TschQueue> GetQueue() const;

    /// A node that is not synchronized has no cells: it neither sends nor receives.
    void SetSynchronized(bool synchronized);
    bool IsSynchronized() const;
    /// It has heard a beacon, which did not pass its PHY.
    void NotifyBeacon(uint16_t source);

    /// Queues a payload, and returns whether there was room. An empty one is a keep-alive.
    bool Send(Ptr<Packet> payload, uint16_t destination);

    /// Loses the frames that wait.
    void Reboot();

    /// Leaves the network for good.
    void Stop();

    int64_t AssignStreams(int64_t stream);

  private:
    /// The slot that the node is in.
    struct Activity
    {
        TschRadioUse use{};                    ///< So far.
        std::optional<TschQueue::Turn> turn{}; ///< If it sends a frame that is still queued.
        uint8_t sequence{0};                   ///< Of that frame.
        uint32_t heardBytes{0};                ///< Of the frame that the radio has locked on to.
        Ptr<Packet> received{};                ///< That frame, if it arrived whole.
        Ptr<const Packet> sent{};              ///< The frame that it sends.
        bool replacesListening{false};         ///< Whether the standing use has it listen instead.
    };

    using Step = void (TschMac::*)();

    void DoDispose() override;
    uint32_t GetNodeId();

    // A sender's steps.
    void Plan();
    void BeginSending();
    void AwaitAck();
    void CheckAck();
    void EndBroadcast();
    void EndSending(bool success);

    // A receiver's steps.
    void Rouse(uint64_t asn);
    void Listen(uint64_t asn);
    void CheckFrame();

    // Both.
    void Transmit(Ptr<Packet> frame, Step then);
    void OpenWindow(int lengthUs, Step then);
    void CloseWindow();
    void EndSlot();

    // From the radio.
    void NotifyTxEnd();
    void NotifyRxBegin(uint32_t bytes);

    Ptr<TschPan> m_pan;
    TschPlace m_place;
    Ptr<lrwpan::LrWpanPhy> m_phy;
    std::unique_ptr<TschRadio> m_radio;
    Ptr<TschQueue> m_queue;
    ReceiveCallback m_receive;
    std::optional<uint32_t> m_nodeId; ///< Looked up on first use.
    Ptr<TschMac> m_lastRoused;        ///< Most frames go where the last one went.
    bool m_stopped{false};
    bool m_synchronized{true};

    /// By neighbour. One counter for all would wrap on a busy node, and fake a duplicate.
    std::map<uint16_t, uint8_t> m_sentSequence;
    std::map<uint16_t, uint8_t> m_receivedSequence;

    EventId m_nextTurn;
    bool m_inSlot{false};
    Activity m_slot;
    EventId m_step;       ///< The next in this slot.
    Step m_then{nullptr}; ///< What follows the transmission or the listening window.

    TracedCallback<const TschRadioUse&> m_slotTrace;
    TracedCallback<Ptr<const Packet>, uint32_t, uint32_t, const TschRadioUse&> m_exchangeTrace;
    TracedCallback<uint16_t, uint32_t, bool> m_outcomeTrace;
    TracedCallback<uint16_t> m_heardTrace;
    TracedCallback<Ptr<const Packet>> m_queueDropTrace;
    TracedCallback<Ptr<const Packet>> m_retryDropTrace;
};

} // namespace ns3
