// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/nstime.h"
#include "ns3/scheduler.h"

#include <map>
#include <vector>

namespace ns3
{

/**
 * Gives events in the same order as ns-3's schedulers. Most are steps of a frame and due within
 * a slotframe, so they wait in a short array, apart from the timers that every node has pending.
 */
class TwoTierScheduler : public Scheduler
{
  public:
    static TypeId GetTypeId();

    void Insert(const Event& event) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& event) override;

  private:
    bool IsNextSoon() const;

    std::vector<Event> m_soon; ///< The next one last.
    std::map<EventKey, EventImpl*> m_later;
    uint64_t m_soonSteps{static_cast<uint64_t>(MilliSeconds(500).GetTimeStep())};
    uint64_t m_nowSteps{0};
};

} // namespace ns3
