// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-sampler.h"

#include "internal/accounts.h"
#include "internal/batch-means.h"
#include "internal/periodicity.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnSampler");
NS_OBJECT_ENSURE_REGISTERED(EccwsnSampler);

namespace
{

/// Calls `action` on every rare timer of `periodicity`.
void
ForEachRare(const EccwsnPeriodicity& periodicity, void (EccwsnPeriodicTimer::*action)())
{
    for (const auto& [period, timers] : periodicity.rare)
    {
        std::ranges::for_each(timers, action);
    }
}

/// @return The rounds after which a small spread is believed.
uint32_t
GetLeastRounds(const EccwsnPeriodicity& periodicity)
{
    // What an attack costs depends on its moment, and a few of them can be alike by chance.
    constexpr double leastAttacks = 96;
    constexpr double leastRounds = 4;

    double attacks = 0;
    for (const auto* timer : periodicity.frequent)
    {
        attacks += timer->IsScattered()
                       ? periodicity.window.GetSeconds() / timer->GetPeriod().GetSeconds()
                       : 0;
    }
    return static_cast<uint32_t>(
        std::max(leastRounds, attacks > 0 ? std::ceil(leastAttacks / attacks) : 0));
}

/// @return What `counted` holds beyond the `usual` rate for its time.
EccwsnCounters
GetExtra(EccwsnCounters counted, const EccwsnCounters& usual)
{
    return counted.Add(usual, -counted[EccwsnCounters::SECONDS]);
}

} // namespace

TypeId
EccwsnSampler::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnSampler")
            .SetParent<Object>()
            .SetGroupName("Eccwsn")
            .AddAttribute("WindowPeriods",
                          "The least periods of the most frequent activity in a batch.",
                          UintegerValue(12),
                          MakeUintegerAccessor(&EccwsnSampler::m_windowPeriods),
                          MakeUintegerChecker<uint32_t>(1, 100000))
            .AddAttribute("Tolerance",
                          "Rounds end when the relative standard error of the currents of the "
                          "nodes that die next is below this, and that of the delivery below three "
                          "times this.",
                          DoubleValue(0.0025),
                          MakeDoubleAccessor(&EccwsnSampler::m_tolerance),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("MaxFrames",
                          "Rounds also end once one measurement has taken this many frames.",
                          UintegerValue(100000),
                          MakeUintegerAccessor(&EccwsnSampler::m_maxFrames),
                          MakeUintegerChecker<uint64_t>(1))
            .AddAttribute("MaxBatchFrames",
                          "A batch that would take more frames holds fewer than WindowPeriods. "
                          "Settling also ends after this many.",
                          UintegerValue(250000),
                          MakeUintegerAccessor(&EccwsnSampler::m_maxBatchFrames),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute(
                "MaxEvents",
                "They also end after this many events, where a script's own links or timers run.",
                UintegerValue(3000000),
                MakeUintegerAccessor(&EccwsnSampler::m_maxEvents),
                MakeUintegerChecker<uint64_t>(1));
    return tid;
}

EccwsnSampler::EccwsnSampler(EccwsnPopulation& population)
    : m_population(population),
      m_random(CreateObject<UniformRandomVariable>()),
      m_rate(population.GetN())
{
    constexpr int64_t stream = 9000000;

    m_random->SetStream(stream);
}

double
EccwsnSampler::GetMaxBatchFrames() const
{
    return static_cast<double>(m_maxBatchFrames);
}

void
EccwsnSampler::LengthenBatches(uint32_t times)
{
    m_windowPeriods *= times;
    m_maxBatchFrames *= times;
}

EccwsnPeriodicity
EccwsnSampler::GetPeriodicity() const
{
    return EccwsnPeriodicity::Find(m_windowPeriods);
}

void
EccwsnSampler::RunCycles(const EccwsnPeriodicity& periodicity, Time span)
{
    if (span < Years(EccwsnQuestion::MAX_YEARS) - Simulator::Now())
    {
        for (auto* timer : periodicity.frequent)
        {
            timer->Pin(Simulator::Now() + span);
        }
    }
    EccwsnAccounts::Simulate(span);
}

void
EccwsnSampler::Outlast(const EccwsnPeriodicity& periodicity)
{
    const EccwsnLogbook::Wait wait;
    do
    {
        RunCycles(periodicity, periodicity.cycle);
    } while (!wait.IsOver());
}

Time
EccwsnSampler::GetBatchSpan(const EccwsnPeriodicity& periodicity, double framesPerSecond) const
{
    const auto mostFrames = GetMaxBatchFrames();
    if (framesPerSecond * periodicity.window.GetSeconds() <= mostFrames)
    {
        return periodicity.window;
    }
    const auto cycles =
        static_cast<int64_t>(mostFrames / framesPerSecond / periodicity.cycle.GetSeconds());
    return std::max(periodicity.cycle * cycles, EccwsnPeriodicity::Find(1).window);
}

bool
EccwsnSampler::IsCrowded(const EccwsnCounters& extra, Time span, double triggers) const
{
    constexpr double busy = 0.05;
    constexpr double noticeable = 0.01;

    const auto sink = m_population.GetSinkIndex();
    const double refused = extra[EccwsnCounters::QUEUE_DROPS] + extra[EccwsnCounters::OVERLOADS];
    return (sink && extra.At(*sink, EccwsnCounters::CPU_SECONDS) > busy * span.GetSeconds()) ||
           refused > noticeable * triggers ||
           extra[EccwsnCounters::AIR_SECONDS] >
               EccwsnLogbook::Get().GetBackground().crowdedAirShare * span.GetSeconds();
}

EccwsnCounters
EccwsnSampler::RunTrial(const EccwsnPeriodicity& periodicity,
                        Time period,
                        const EccwsnCounters& usual,
                        Trials& trials)
{
    constexpr int64_t mostWindows = 64;

    auto& accounts = m_population.GetAccounts();
    const auto& timers = periodicity.rare.at(period);
    const bool first = !m_spans.contains(period);
    Time& span = m_spans[period];
    for (span = periodicity.RoundUp(std::max(span, periodicity.window));;
         span = periodicity.RoundUp(std::min(span * 4, period)))
    {
        const int64_t count = (span.GetTimeStep() - 1) / period.GetTimeStep() + 1;
        for (auto* timer : timers)
        {
            const double phase = m_random->GetValue();
            for (int64_t index = 0; index < count; ++index)
            {
                Simulator::Schedule(
                    span * ((static_cast<double>(index) + phase) / static_cast<double>(count)),
                    &EccwsnPeriodicTimer::Fire,
                    timer);
            }
        }
        accounts.Use(trials.account);
        RunCycles(periodicity, span);
        Outlast(periodicity);
        EccwsnCounters extra = GetExtra(accounts.Post(), usual);

        // The activity comes more often here than in life, which must not be what it is billed for.
        const double triggers = static_cast<double>(count) * static_cast<double>(timers.size());
        if (first && span < period && span / mostWindows < periodicity.window &&
            IsCrowded(extra, span, triggers))
        {
            trials.account = accounts.MakeAccount();
            continue;
        }
        const double seconds = static_cast<double>(count) * period.GetSeconds();
        trials.seconds += seconds;
        return extra.Scale(1 / seconds);
    }
}

EccwsnSampler::Rate
EccwsnSampler::Measure(const std::vector<double>& chargeLeft,
                       const std::function<void(uint32_t)>& onRound,
                       double spanSeconds)
{
    constexpr uint32_t mostRounds = 1000;

    m_population.Start();
    auto& logbook = EccwsnLogbook::Get();
    auto& accounts = m_population.GetAccounts();
    const auto interrupted = accounts.GetCurrent();
    const EccwsnPeriodicity periodicity = GetPeriodicity();
    const uint32_t leastRounds = GetLeastRounds(periodicity);
    const double lastFrame =
        logbook.GetCount(EccwsnCounters::FRAMES) + static_cast<double>(m_maxFrames);
    const uint64_t firstEvent = Simulator::GetEventCount();
    const EccwsnCounters before = logbook.GetCounts({});
    const auto isSpent = [&] {
        return logbook.GetCount(EccwsnCounters::FRAMES) >= lastFrame ||
               Simulator::Now() > Years(EccwsnQuestion::MAX_YEARS / 10) ||
               (logbook.GetBackground().unknown &&
                Simulator::GetEventCount() - firstEvent >= m_maxEvents);
    };

    ForEachRare(periodicity, &EccwsnPeriodicTimer::Pause);
    const auto discarded = accounts.MakeAccount();
    const auto batches = accounts.MakeAccount();
    std::map<Time, Trials> trials;
    EccwsnBatchMeans means(chargeLeft);
    Time batchSpan;
    for (uint32_t rounds = 1; rounds <= mostRounds; ++rounds)
    {
        // Each round has edges of its own, or whatever happens at them would count in every one.
        std::ranges::for_each(periodicity.frequent, &EccwsnPeriodicTimer::Repin);
        accounts.Use(discarded);
        Outlast(periodicity);

        accounts.Use(batches);
        if (rounds == 1)
        {
            batchSpan = GetBatchSpan(periodicity,
                                     (*discarded)[EccwsnCounters::FRAMES] /
                                         (*discarded)[EccwsnCounters::SECONDS]);
        }
        RunCycles(periodicity, batchSpan);
        const EccwsnCounters batch = accounts.Post();
        const EccwsnCounters usual =
            EccwsnCounters(batch).Scale(1 / batch[EccwsnCounters::SECONDS]);
        EccwsnCounters rate = usual;
        for (const auto& [period, timers] : periodicity.rare)
        {
            rate.Add(
                RunTrial(periodicity,
                         period,
                         usual,
                         trials.try_emplace(period, Trials{accounts.MakeAccount()}).first->second));
        }
        means.Add(rate, batch);
        onRound(rounds);

        const bool known = means.GetCurrentError() <= m_tolerance &&
                           (means.GetDeliveryError() <= 3 * m_tolerance ||
                            (*batches)[EccwsnCounters::SECONDS] >= spanSeconds);
        if ((rounds >= leastRounds && known) || (rounds >= 2 && isSpent()))
        {
            NS_LOG_INFO(rounds << " rounds of " << batchSpan.As(Time::S) << ", error "
                               << means.GetCurrentError());
            break;
        }
    }

    // The reports and commands that are under way belong to the accounts above.
    // Short batches may have had none delivered yet, so the wait goes by all that have arrived.
    const double slowestSeconds = logbook.GetCounts({}).Add(before, -1).GetLatencyQuantile(1);
    accounts.Use(discarded);
    const EccwsnLogbook::Wait wait;
    EccwsnAccounts::Simulate(periodicity.RoundUp(
        std::min(Seconds(2 * std::fmax(slowestSeconds, 0)), logbook.GetBackground().patience)));
    while (!wait.IsOver())
    {
        EccwsnAccounts::Simulate(periodicity.cycle);
    }
    accounts.Use(interrupted);
    ForEachRare(periodicity, &EccwsnPeriodicTimer::Resume);

    const EccwsnCounters usual =
        EccwsnCounters(*batches).Scale(1 / (*batches)[EccwsnCounters::SECONDS]);
    m_rate = usual;
    m_rareRates.clear();
    for (const auto& [period, trial] : trials)
    {
        m_rate.Add(
            m_rareRates.emplace(period, GetExtra(*trial.account, usual).Scale(1 / trial.seconds))
                .first->second);
    }
    m_drifting = means.IsDrifting();
    return {m_rate, means.GetCurrentError()};
}

EccwsnCounters
EccwsnSampler::MeasureOnce(const std::vector<std::function<void()>>& actions)
{
    constexpr uint32_t leastRounds = 4;
    constexpr uint32_t mostRounds = 32;

    auto& accounts = m_population.GetAccounts();
    const auto interrupted = accounts.GetCurrent();
    const EccwsnPeriodicity periodicity = GetPeriodicity();
    const double lastFrame = EccwsnLogbook::Get().GetCount(EccwsnCounters::FRAMES) +
                             static_cast<double>(m_maxFrames) / 4;
    EccwsnCounters usual = m_rate;
    for (const auto& [period, part] : m_rareRates)
    {
        usual.Add(part, -1);
    }

    ForEachRare(periodicity, &EccwsnPeriodicTimer::Pause);
    accounts.Use(accounts.MakeAccount());
    Outlast(periodicity);
    const auto trials = accounts.MakeAccount();
    accounts.Use(trials);
    uint32_t rounds = 0;
    for (;
         rounds < leastRounds ||
         (rounds < mostRounds && EccwsnLogbook::Get().GetCount(EccwsnCounters::FRAMES) < lastFrame);
         ++rounds)
    {
        for (const auto& action : actions)
        {
            Simulator::Schedule(periodicity.window * m_random->GetValue(), [action] { action(); });
        }
        RunCycles(periodicity, periodicity.window);
        Outlast(periodicity);
    }
    accounts.Use(accounts.MakeAccount());
    Outlast(periodicity);
    accounts.Use(interrupted);
    ForEachRare(periodicity, &EccwsnPeriodicTimer::Resume);
    return GetExtra(*trials, usual).Scale(1.0 / rounds);
}

const std::map<Time, EccwsnCounters>&
EccwsnSampler::GetRareRates() const
{
    return m_rareRates;
}

bool
EccwsnSampler::IsDrifting() const
{
    return m_drifting;
}

} // namespace ns3
