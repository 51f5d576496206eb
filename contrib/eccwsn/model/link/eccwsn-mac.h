// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn/crypto/operation.h"
#include "mac-format.h"

#include "ns3/eccwsn-radio-energy-model.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/spectrum-channel.h"
#include "ns3/traced-callback.h"

#include <functional>
#include <optional>
#include <set>
#include <vector>

namespace ns3
{

/**
 * @ingroup eccwsn
 * The link layer of a whole network: it makes the nodes' devices, and tells their radios' energy
 * models what they do. A new MAC is a subclass, which a scenario names by its TypeId.
 *
 * Stations are known by their index. On 802.15.4, station i is MacFormat's node i + 1.
 */
class EccwsnMac : public Object
{
  public:
    /// A node to be given a device.
    struct Station
    {
        Ptr<Node> node;                    //!< It has a MobilityModel.
        Ptr<EccwsnRadioEnergyModel> radio; //!< Also gives power, sensitivity and wake-up time.
    };

    /// Each station's next hop to the sink. The sink and stations without a route have none.
    using Parents = std::vector<std::optional<uint32_t>>;

    /// Which stations can talk to each other.
    enum class Reach
    {
        MESH,  //!< Any two in radio range, and they relay.
        STAR,  //!< The sink and those in its radio range.
        WIRED, //!< The sink and every other, without 802.15.4 or 6LoWPAN.
        OWN,   //!< Those that GetOwnParent() names, by an EccwsnTransport and without IP.
    };

    static constexpr uint16_t PAN_ID = 0xecc; //!< Of every 802.15.4 network.

    /// @return The object TypeId.
    static TypeId GetTypeId();
    /// @return The MAC with this short name or TypeId. Throws eccwsn::InputError if there is none.
    static Ptr<EccwsnMac> Create(const std::string& name);
    /// @return The short names.
    static std::vector<std::string> GetNames();
    /// Gives a short name to the MAC that `make` makes, which then needs no TypeId of its own.
    static void AddName(const std::string& name, std::function<Ptr<EccwsnMac>()> make);

    /// Adds a device to every station's node, and its PHY to `channel`, in the stations' order.
    virtual void Install(const std::vector<Station>& stations,
                         uint32_t sink,
                         Ptr<SpectrumChannel> channel) = 0;
    /// @return Which stations can talk to each other.
    virtual Reach GetReach() const = 0;
    /// @return The device with which `station` reaches `neighbour`; null if the reach is OWN.
    virtual Ptr<NetDevice> GetDevice(uint32_t station, uint32_t neighbour) const = 0;
    /// @return The station's PHY, or null if the reach is WIRED or OWN.
    virtual Ptr<lrwpan::LrWpanPhy> GetPhy(uint32_t station) const = 0;
    /// @return A generous time for a datagram of `bytes` to cross one hop, in either direction.
    virtual Time GetHopTime(uint32_t bytes) const = 0;
    /// The station is dead: from now on it sends, acknowledges and delivers nothing.
    virtual void Stop(uint32_t station) = 0;
    /// The station loses the frames in its queues, and carries on.
    virtual void Reboot(uint32_t station) = 0;
    /// Fixes the random streams, the PHYs' included, from `stream` on. @return How many it took.
    virtual int64_t AssignStreams(int64_t stream) = 0;

    /// @return The 802.15.4 channels in use, each as often as the others.
    virtual std::vector<uint8_t> GetChannels() const;
    /// Called before the simulation starts, and whenever the routing tree changes.
    virtual void SetParents(const Parents& parents);
    /// The station expects a datagram, in `delay` at the earliest or, without one, no longer.
    virtual void ExpectReply(uint32_t station, std::optional<Time> delay);

    /// @return Whether its frames follow GetFormat(). If not, only the default form is allowed.
    virtual bool FollowsFormat() const;
    /// @return The form of frames that the attributes ask for.
    MacFormat GetFormat() const;
    /// @return The attribute Shortcuts.
    bool TakesShortcuts() const;
    /// Under the attribute Joining, called in place of SetParents() when one station has chosen.
    virtual void SetParent(uint32_t station, std::optional<uint32_t> parent);
    /// @return Under Reach::OWN, the station's next hop to the sink, if it has one.
    virtual std::optional<uint32_t> GetOwnParent(uint32_t station) const;
    /// @return The work of a cipher of its own, by the lengths that the trace source Work gives.
    virtual std::vector<eccwsn::crypto::Operation> GetOwnCipherWork() const;

    /// The station browns out: it loses its frames, and neither hears nor is heard.
    virtual void Suspend(uint32_t station);
    /// It has its power back, and is about to Reboot().
    virtual void Resume(uint32_t station);

    /// The signature of the trace source Frame: the bytes and the time on air, and the kind.
    using FrameCallback = void (*)(uint32_t bytes, Time airtime, bool isAck);
    /// The signature of the trace sources QueueDrop and Left.
    using StationCallback = void (*)(uint32_t station);
    /// The signature of the trace source Work.
    using WorkCallback = void (*)(uint32_t station, uint32_t bytes, bool isAck);
    /// The signature of the trace source IdleRate.
    using IdleRateCallback = void (*)(uint32_t station, double perSecond);
    /// The signature of the trace source TxWithoutPhy.
    using TxWithoutPhyCallback = void (*)(uint32_t station, Ptr<const Packet> frame);

  protected:
    /// Gives `phy` the radio's power and sensitivity, and reports its frames to the trace Frame.
    void SetUpPhy(Ptr<lrwpan::LrWpanPhy> phy, Ptr<EccwsnRadioEnergyModel> radio);
    /// Reports a frame that goes on air without the PHY.
    void NotifyTxWithoutPhy(uint32_t station, Ptr<const Packet> frame);
    /// @return The attribute Joining.
    bool IsJoining() const;

    TracedCallback<uint32_t, Time, bool> m_frameTrace; //!< A frame went on air.
    TracedCallback<uint32_t> m_queueDropTrace;         //!< A station's full queue refused a frame.
    TracedCallback<uint32_t> m_leftTrace;              //!< A station has lost the network.
    TracedCallback<uint32_t, uint32_t, bool> m_workTrace; //!< A station's stack handled a frame.
    TracedCallback<uint32_t, double> m_idleRateTrace; //!< How often a station wakes for nothing.

  private:
    /// Reports a frame of `phy`, unless its station is suspended.
    void NotifyOwnTx(const lrwpan::LrWpanPhy* phy, Ptr<const Packet> frame);
    /// Reports an 802.15.4 frame.
    void NotifyPhyTx(Ptr<const Packet> frame);

    bool m_longAddresses{false}; //!< Of the format.
    bool m_secured{false};       //!< Of the format.
    bool m_shortcuts{false};     //!< Whether work is left out that only traces could see.
    bool m_joining{false};       //!< Whether the stations must find the network and their parents.
    TracedCallback<uint32_t, Ptr<const Packet>> m_txWithoutPhyTrace; //!< A frame passed no PHY.
    std::set<const lrwpan::LrWpanPhy*> m_suspended;                  //!< Their MACs' timers run on.
};

} // namespace ns3
