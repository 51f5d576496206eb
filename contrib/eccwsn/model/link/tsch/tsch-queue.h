// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "tsch-schedule.h"

#include "ns3/packet.h"
#include "ns3/random-variable-stream.h"

#include <list>
#include <map>

namespace ns3
{

/**
 * A node's frames that wait for a cell: a queue for each destination, under one limit, with the
 * retries and the back-off of TSCH's shared cells.
 */
class TschQueue : public Object
{
  public:
    /// A chance to send.
    struct Turn
    {
        uint64_t asn;
        uint16_t destination;
    };

    static TypeId GetTypeId();
    TschQueue();

    /// Returns false, and drops the frame, if the node holds as many as it can.
    bool Enqueue(uint16_t destination, Ptr<const Packet> frame);

    /// The first chance from `asn` on. Where two fall together, that of the longer queue.
    std::optional<Turn> GetNextTurn(const TschSchedule& schedule,
                                    const TschPlace& node,
                                    uint64_t asn) const;

    /// The oldest frame for a destination that has one.
    Ptr<const Packet> Peek(uint16_t destination) const;

    /// The oldest frame has arrived, or needed no acknowledgement.
    void NotifySuccess(uint16_t destination);

    /// How often the oldest frame for a destination has been sent in vain.
    uint32_t GetRetries(uint16_t destination) const;

    /// The oldest frame got no acknowledgement. Returns whether it will be sent again.
    bool NotifyFailure(const Turn& turn, const TschSchedule& schedule, const TschPlace& node = {});

    void Clear();
    int64_t AssignStreams(int64_t stream);

  private:
    struct Line
    {
        std::list<Ptr<const Packet>> frames;
        uint32_t retries{0};     ///< Of the oldest frame.
        uint32_t failures{0};    ///< In a row, whatever the frame.
        uint64_t earliestAsn{0}; ///< The end of the back-off.
    };

    void Pop(uint16_t destination);

    uint32_t m_maxFrames{0};
    uint8_t m_maxFrameRetries{0};
    uint8_t m_minBe{0};
    uint8_t m_maxBe{0};
    bool m_countsAllCells{false};
    Ptr<UniformRandomVariable> m_random;
    std::map<uint16_t, Line> m_lines; ///< None is empty.
    uint32_t m_frames{0};
};

} // namespace ns3
