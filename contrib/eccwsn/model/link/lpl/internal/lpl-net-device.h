// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "../../internal/hearer-lists.h"

#include "ns3/event-id.h"
#include "ns3/radio-net-device.h"

#include <deque>

namespace ns3
{

class LplNetDevice;

/// What the nodes of one network share. Station i has the address i + 1.
struct LplPan
{
    MacFormat format;
    Time checkInterval;
    bool phaseLock;
    std::optional<uint16_t> listener; ///< The address of a node whose radio stays on.
    HearerLists hearerLists;
    std::function<void(uint32_t station)> onQueueDrop;
    std::function<void(uint32_t station, uint32_t bytes)> onWork; ///< A frame sent or taken.
    std::vector<LplNetDevice*> members{};                         ///< By station.
};

/**
 * One node under low-power listening.
 *
 * A check that finds the channel clear is no event: those are a steady share of the radio's time.
 * A sender rouses each neighbour whose check falls within its train of repeated frames.
 */
class LplNetDevice : public RadioNetDevice
{
  public:
    static TypeId GetTypeId();

    /// Enters `pan`, in which all earlier stations must be.
    LplNetDevice(std::shared_ptr<LplPan> pan,
                 uint32_t station,
                 Ptr<EccwsnRadioEnergyModel> radio,
                 uint32_t queueFrames,
                 Ptr<SpectrumChannel> channel);

    /// Loses the frames that wait, and the neighbours' phases.
    void Reboot();
    /// Leaves the network for good.
    void Stop();
    int64_t AssignStreams(int64_t stream);

  private:
    enum class State
    {
        RESTING, ///< Asleep or, for the listener, waiting for a frame.
        RECEIVING,
        ASSESSING,
        STROBING,
        STOPPED,
    };

    struct Frame
    {
        Ptr<Packet> payload;
        uint16_t destination;
        uint8_t sequence;
        uint32_t attempts{0};  ///< Trains sent.
        uint32_t deferrals{0}; ///< Times that the channel was busy.
    };

    void DoDispose() override;
    bool Enqueue(Ptr<Packet> payload, uint16_t destination) override;

    // A sender's steps.
    void Plan();
    void WakeToSend();
    void Assess();
    void BeginTrain();
    void Strobe();
    void EndGap();
    void EndTrain(bool acknowledged);
    /// Tries the frame again later, or gives it up.
    void BackOff();
    /// Tells the neighbours that the train begins or has ended.
    void SetOnAir(bool onAir);

    // A receiver's steps.
    void Rouse(Time until);
    void Check();
    void ListenFor(Time time);
    void TakeFrame();

    // Both.
    void Transmit(Ptr<Packet> frame, std::function<void()> then);
    void Rest();
    /// Books the radio's time since the last call to what `payload` is for, if there is one.
    void Book(Ptr<const Packet> payload);

    // From the PHY.
    void NotifyTxEnd(lrwpan::PhyEnumeration status);
    void NotifyRxBegin(Ptr<const Packet> frame);

    std::shared_ptr<LplPan> m_pan;
    uint32_t m_station;
    Ptr<EccwsnRadioEnergyModel> m_radio;
    uint32_t m_queueFrames;
    Ptr<UniformRandomVariable> m_random;

    State m_state{State::RESTING};
    EventId m_step;               ///< The next in this state.
    std::function<void()> m_then; ///< What follows a transmission.
    Time m_booked;                ///< The last Book().

    std::deque<Frame> m_queue;
    std::optional<Frame> m_sending;
    EventId m_attempt;
    Time m_earliest;        ///< The end of the back-off.
    Time m_strobeStart;     ///< Of the last copy.
    Time m_trainEnd;        ///< After which no copy starts.
    bool m_onAir{false};    ///< Whether the neighbours count its train.
    bool m_promised{false}; ///< Whether the frame has told the receiver to stay for the next.
    bool m_inBurst{false};  ///< Whether the receiver stayed for this one.
    std::map<uint16_t, Time> m_phases; ///< A moment at which each neighbour was awake.
    std::map<uint16_t, uint8_t> m_sentSequence;

    std::optional<Time> m_phase; ///< Of its own checks; drawn once the stream is fixed.
    uint32_t m_trainsHeard{0};   ///< That are on air around it.
    Time m_listenEnd;
    Ptr<Packet> m_received; ///< The frame that the PHY has just received whole.
    std::map<std::pair<uint16_t, bool>, uint8_t> m_receivedSequence; ///< By source and broadcast.
};

} // namespace ns3
