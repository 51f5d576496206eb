// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "../../internal/hearer-lists.h"

#include "ns3/tsch-mac.h"

namespace ns3
{

/**
 * How the nodes of a TSCH network find it and stay in it: scanning, enhanced beacons, keep-alives,
 * and leaving when the time source falls silent. The times are Contiki-NG's.
 *
 * Beacons have a slot and a channel to themselves, so they bypass the PHY: each arrives with its
 * link's chance. Station i has the address i + 1.
 */
class TschSync
{
  public:
    /// What the owner is told.
    struct Listener
    {
        std::function<void(uint32_t station)> moved; ///< In or out of sync, or a new time source.
        std::function<void(uint32_t station)> left;  ///< It scans again.
        std::function<void(uint32_t station, Ptr<const Packet> beacon)> sentBeacon;
        std::function<void(uint32_t station, Ptr<const Packet> beacon)> heardBeacon;
    };

    /// All but the root start to scan.
    TschSync(Ptr<TschPan> pan,
             std::vector<Ptr<TschMac>> macs,
             uint32_t root,
             HearerLists hearerLists,
             Listener listener);
    TschSync(const TschSync&) = delete;
    TschSync& operator=(const TschSync&) = delete;

    /// A station takes its time from its parent, and sends beacons while it has one.
    void SetParent(uint32_t station, std::optional<uint32_t> parent);
    /// A station forgets the slots' count, and scans. The root keeps it.
    void Leave(uint32_t station);
    /// A station without power neither sends nor hears beacons.
    void SetPower(uint32_t station, bool on);
    /// A station is dead.
    void Stop(uint32_t station);
    int64_t AssignStreams(int64_t stream);

  private:
    struct Member
    {
        Ptr<TschMac> mac;
        Ptr<UniformRandomVariable> random;
        bool alive{true};
        bool hasPower{true};
        bool advertises{false};
        uint8_t hops{0};          ///< From the root, along time sources.
        Time beaconDue{};         ///< It goes in the first beacon cell from then on.
        Time corrected{};         ///< When the time source was last heard.
        Time driftSampled{};      ///< When that last told the node something of its clock's drift.
        uint32_t driftSamples{0}; ///< From this time source.
        Time keepAliveDue{};
        EventId keepAlive{}; ///< At that time or before.
        EventId watch{};
    };

    void ScheduleBeacon(uint32_t station);
    void SendBeacon(uint32_t station, uint64_t asn);
    void Synchronize(uint32_t station, uint32_t source);
    void SetTimeSource(uint32_t station, std::optional<uint32_t> source);
    void NotifyHeard(uint32_t station, uint16_t address);
    void ScheduleKeepAlive(uint32_t station);
    void SendKeepAlive(uint32_t station);
    /// Leaves if the time source has been silent for too long.
    void Watch(uint32_t station);

    Ptr<TschPan> m_pan;
    std::vector<Member> m_members;
    uint32_t m_root;
    HearerLists m_hearerLists;
    Listener m_listener;
};

} // namespace ns3
