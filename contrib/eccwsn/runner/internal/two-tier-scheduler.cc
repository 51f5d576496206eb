// SPDX-License-Identifier: GPL-2.0-only

#include "two-tier-scheduler.h"

#include <algorithm>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(TwoTierScheduler);

TypeId
TwoTierScheduler::GetTypeId()
{
    static TypeId tid = TypeId("ns3::EccwsnTwoTierScheduler")
                            .SetParent<Scheduler>()
                            .SetGroupName("Eccwsn")
                            .AddConstructor<TwoTierScheduler>();
    return tid;
}

void
TwoTierScheduler::Insert(const Event& event)
{
    constexpr std::size_t mostSoon = 1024;

    if (event.key.m_ts - m_nowSteps > m_soonSteps || m_soon.size() == mostSoon)
    {
        m_later.emplace(event.key, event.impl);
        return;
    }
    const auto isLater = [&](const Event& other) { return event.key < other.key; };
    m_soon.insert(std::ranges::partition_point(m_soon, isLater), event);
}

bool
TwoTierScheduler::IsEmpty() const
{
    return m_soon.empty() && m_later.empty();
}

bool
TwoTierScheduler::IsNextSoon() const
{
    return m_later.empty() || (!m_soon.empty() && m_soon.back().key < m_later.begin()->first);
}

Scheduler::Event
TwoTierScheduler::PeekNext() const
{
    return IsNextSoon() ? m_soon.back() : Event{m_later.begin()->second, m_later.begin()->first};
}

Scheduler::Event
TwoTierScheduler::RemoveNext()
{
    const Event next = TwoTierScheduler::PeekNext();
    if (IsNextSoon())
    {
        m_soon.pop_back();
    }
    else
    {
        m_later.erase(m_later.begin());
    }
    m_nowSteps = next.key.m_ts;
    return next;
}

void
TwoTierScheduler::Remove(const Event& event)
{
    if (m_later.erase(event.key) == 0)
    {
        std::erase_if(m_soon, [&](const Event& soon) { return soon.key.m_uid == event.key.m_uid; });
    }
}

} // namespace ns3
