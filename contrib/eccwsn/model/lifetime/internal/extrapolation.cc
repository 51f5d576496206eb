// SPDX-License-Identifier: GPL-2.0-only

#include "life.h"
#include "methods.h"
#include "outages.h"
#include "periodicity.h"
#include "script-timers.h"

#include "ns3/eccwsn-sampler.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnExtrapolation");

namespace
{

/// A queue is filling while the latency grows by over this factor from one stretch to the next.
constexpr double GROWING = 1.25;

/// @return The age at which a life ends that nothing else does: far beyond any cell's shelf life.
double
GetMostSeconds(const EccwsnPopulation& population)
{
    // Weather is followed step by step, so its years cost time.
    for (uint32_t node = 0; node < population.GetN(); ++node)
    {
        if (const auto battery = population.GetBattery(node); battery && battery->GetStore())
        {
            return EccwsnQuestion::MAX_YEARS * eccwsn::device::seconds_per_year;
        }
    }
    return 1e6 * eccwsn::device::seconds_per_year;
}

/**
 * Lets the network settle, measures its drain, and takes from the batteries what they would spend
 * until the next death or incident. All else is lived: the boot, each death and its repair, and any
 * stretch too short to be worth measuring.
 */
class Extrapolation
{
  public:
    Extrapolation(EccwsnPopulation& population, const EccwsnLifetime::Progress& progress)
        : m_population(population),
          m_progress(progress),
          m_life(population, GetMostSeconds(population)),
          m_accounts(m_life.GetAccounts()),
          m_sampler(CreateObject<EccwsnSampler>(std::ref(population))),
          m_outages(population, m_life, m_sampler),
          m_rate(population.GetN()),
          m_smoothRate(m_rate)
    {
    }

    EccwsnResult Run();

  private:
    /// Lives until the network has settled. @return Its rate of late, unless a turn came.
    std::optional<EccwsnCounters> Settle();
    /// Measures the rate, unless the network is better left to live on for now.
    void Learn();
    /// At a batch's edges an activity comes more evenly than in life, so a busy processor skips
    /// less of it there. Longer batches keep that small.
    void LengthenBatchesIfBusy(const EccwsnCounters& rate);
    /// Sets the rates, which will stand for `seconds` of traffic.
    void Measure(double seconds);
    /// Fast-forwards to the next death, incident or lump, and lives through it.
    void Jump();
    /// Gives the survivors a rate that their lives can be projected from.
    void Project();

    /// @return The seconds until `rate` empties a battery, or brings an outage that is lived. Those
    /// beyond `mostSeconds` may be given as infinite.
    double GetSecondsToDeath(const EccwsnCounters& rate, double mostSeconds) const;
    /// @return The seconds until the next lump.
    double GetSecondsToLump() const;

    EccwsnPopulation& m_population;
    const EccwsnLifetime::Progress& m_progress;
    EccwsnLife m_life;
    EccwsnAccounts& m_accounts;
    Ptr<EccwsnSampler> m_sampler;
    EccwsnOutages m_outages;
    EccwsnPeriodicity m_periodicity; // As last found.
    EccwsnCounters m_rate;           // The last one measured.
    EccwsnCounters m_smoothRate;     // The same without the lumps.
    // The periods of the rare activities that take over 1% of a battery at once.
    std::set<Time> m_lumps;
    double m_expirySeconds{-1}; // The age up to which the rates hold; negative if there are none.
    double m_error{0};          // The worst relative standard error of a measured rate.
    bool m_measured{false};
    bool m_lengthened{false}; // Whether the batches were.
    uint32_t m_drifts{0};     // Measurements in a row that had a trend.
    // The length of all such, and of the stretches that no steady rate stands for.
    double m_unsettledSeconds{0};
    Time m_recovery;              // The least that the next Settle() lives.
    bool m_settlingWasCut{false}; // Before the latency was seen to level off.
};

EccwsnResult
Extrapolation::Run()
{
    // Deaths this close together, as a share of the age, are taken at the same rate.
    constexpr double together = 0.005;
    constexpr double negligible = 0.05;

    const double unseenSeconds =
        EccwsnLogbook::Get().GetBackground().unknown ? EccwsnLiveThroughStart(m_life) : INFINITY;
    while (!m_life.IsOver())
    {
        if (!m_outages.Review())
        {
            m_expirySeconds = -1;
        }
        const double age = m_accounts.GetAge();
        const double toIncident = m_life.GetSecondsToIncident();
        const bool holds =
            age + toIncident <= m_expirySeconds ||
            age + GetSecondsToDeath(m_smoothRate, m_expirySeconds - age) <= m_expirySeconds;
        if (!holds)
        {
            Learn();
        }
        // A node that has come back may not get through its boot, and what waits for one that has
        // gone must have the time to give up.
        else if (m_life.GetTurn() != EccwsnLife::Turn::OUTAGE ||
                 (m_life.Live(m_periodicity.window) && m_life.Outlast(m_periodicity.cycle)))
        {
            Jump();
        }

        if (m_life.GetTurn() == EccwsnLife::Turn::REBOOT)
        {
            m_recovery = m_periodicity.window;
            m_expirySeconds = -1;
        }
        else if (m_life.GetTurn() == EccwsnLife::Turn::LOSS)
        {
            m_expirySeconds = std::min(m_expirySeconds, m_accounts.GetAge() * (1 + together));
        }
    }
    if (m_measured && m_accounts.GetAge() > unseenSeconds)
    {
        EccwsnLogbook::Get().Warn("The script has an event or a MaxPackets that is due after more "
                                  "than a day, which extrapolation leaves "
                                  "out. Register what repeats with EccwsnLogbook::Every, or set "
                                  "ns3::EccwsnLifetime::Method to \"full\".");
    }
    if (m_unsettledSeconds > negligible * m_accounts.GetAge())
    {
        EccwsnLogbook::Get().Warn(
            "The extrapolation does not hold: the network's drain or latency goes on changing for "
            "much of its life. Use lifetime.method = \"full\".");
    }
    Project();
    return {m_population, m_life.GetSurvival(), m_life.Finish(), m_rate, m_error};
}

std::optional<EccwsnCounters>
Extrapolation::Settle()
{
    constexpr int64_t mostSilentCycles = 16;
    constexpr uint64_t mostEvents = 5000000; // Where a script's own links or timers run.

    auto& logbook = EccwsnLogbook::Get();
    const Time least = std::max({m_recovery, logbook.GetBackground().settling, MilliSeconds(1)});
    m_recovery = {};
    if (!m_life.Live(least))
    {
        return std::nullopt;
    }
    m_periodicity = m_sampler->GetPeriodicity();
    if (!m_life.Outlast(m_periodicity.cycle))
    {
        return std::nullopt;
    }

    const uint64_t firstEvent = Simulator::GetEventCount();
    const double firstFrame = logbook.GetCount(EccwsnCounters::FRAMES);
    const auto isSpent = [&] {
        return logbook.GetCount(EccwsnCounters::FRAMES) - firstFrame >
                   m_sampler->GetMaxBatchFrames() ||
               (logbook.GetBackground().unknown &&
                Simulator::GetEventCount() - firstEvent > mostEvents);
    };
    double latency = 0;
    for (int64_t cycles = 1;; cycles *= 2)
    {
        m_accounts.Post();
        if (!m_life.Live(m_periodicity.cycle * cycles))
        {
            return std::nullopt;
        }
        EccwsnCounters recent = m_accounts.Post();
        const double growth = recent.GetMeanLatency() / latency;
        const bool awaited = std::isnan(growth) && recent.GetSum(EccwsnCounters::SENSED) > 0 &&
                             cycles < mostSilentCycles;
        const bool isLevel = cycles > 1 && !(growth > GROWING) && !awaited;
        if (isLevel || isSpent())
        {
            m_settlingWasCut = !isLevel;
            return recent.Scale(1 / recent[EccwsnCounters::SECONDS]);
        }
        latency = recent.GetMeanLatency();
    }
}

void
Extrapolation::Learn()
{
    // A measurement takes about this much.
    constexpr double leastWindows = 8;
    constexpr double leastReports = 200;
    constexpr uint32_t mostDrifts = 3;

    m_expirySeconds = -1;
    const auto recent = Settle();
    if (!recent)
    {
        return;
    }
    LengthenBatchesIfBusy(*recent);
    const double toIncident = m_life.GetSecondsToIncident();
    const double seconds = std::min(GetSecondsToDeath(*recent, toIncident), toIncident);
    const double reports = seconds * recent->GetSum(EccwsnCounters::SENSED);
    if (seconds < leastWindows * m_periodicity.window.GetSeconds() ||
        (reports > 0 && reports < leastReports))
    {
        m_life.Live(Seconds(seconds) + m_periodicity.window);
        return;
    }
    const Time start = Simulator::Now();
    Measure(seconds);
    const bool drifting =
        m_sampler->IsDrifting() ||
        (m_settlingWasCut && m_rate.GetMeanLatency() > GROWING * recent->GetMeanLatency());
    if (drifting && m_drifts < mostDrifts)
    {
        NS_LOG_INFO("not settled yet");
        m_unsettledSeconds += (Simulator::Now() - start).GetSeconds();
        m_recovery = (Simulator::Now() - start) * (1 << (2 * m_drifts++));
        return;
    }
    if (drifting)
    {
        m_unsettledSeconds = INFINITY;
    }
    // A network that loses most reports has long spells with and without keys, so a stretch that is
    // shorter than its measurement need not be like the mean.
    if ((Simulator::Now() - start).GetSeconds() > seconds &&
        2 * m_rate.GetSum(EccwsnCounters::DELIVERED) < m_rate.GetSum(EccwsnCounters::SENSED))
    {
        m_unsettledSeconds += seconds;
    }
    m_drifts = 0;
    m_expirySeconds = INFINITY;
}

void
Extrapolation::LengthenBatchesIfBusy(const EccwsnCounters& rate)
{
    constexpr double busy = 0.25;
    constexpr uint32_t longer = 8;

    for (uint32_t node = 0; node < m_population.GetN() && !m_lengthened; ++node)
    {
        if (m_life.GetSurvival().CanDie(node) && rate.At(node, EccwsnCounters::CPU_SECONDS) > busy)
        {
            m_sampler->LengthenBatches(longer);
            m_periodicity = m_sampler->GetPeriodicity();
            m_lengthened = true;
        }
    }
}

void
Extrapolation::Measure(double seconds)
{
    constexpr double lump = 0.01;
    // Of a store that is refilled, where the moment matters only in the darkest hour.
    constexpr double refilledLump = 0.05;

    const auto& survival = m_life.GetSurvival();
    const auto interrupted = m_accounts.GetCurrent();
    const bool harvests = m_outages.ArePossible();
    if (harvests)
    {
        m_accounts.Use(m_accounts.MakeAccount());
    }
    if (m_outages.AreIndependent())
    {
        m_outages.WakeAll();
    }
    m_periodicity = m_sampler->GetPeriodicity();
    auto [rate, error] = m_sampler->Measure(
        m_life.GetChargeLeft(),
        [&](uint32_t rounds) {
            m_progress((survival.GetDeaths() + rounds / (rounds + 2.0)) /
                       survival.GetDeathsNeeded());
        },
        seconds);
    m_smoothRate = m_rate = std::move(rate);
    m_error = m_sampler->IsDrifting() ? m_error : std::max(m_error, error);
    m_measured = true;

    m_lumps.clear();
    for (const auto& [period, part] : m_sampler->GetRareRates())
    {
        for (uint32_t node = 0; node < m_population.GetN(); ++node)
        {
            const double coulombs = part.At(node, EccwsnCounters::DRAWN) * period.GetSeconds();
            const double share = m_population.GetChargedStore(node) ? refilledLump : lump;
            if (survival.CanDie(node) &&
                coulombs > share * m_population.GetBattery(node)->GetUsableCharge() &&
                m_lumps.insert(period).second)
            {
                m_smoothRate.Add(part, -1);
            }
        }
    }
    if (harvests)
    {
        if (!m_life.IsOver())
        {
            m_outages.Learn(m_rate, !m_lumps.empty());
        }
        m_accounts.Use(interrupted);
    }
}

void
Extrapolation::Jump()
{
    // In a life this long, it no longer matters where in its cycle a node dies.
    constexpr double manyCycles = 1000;

    for (uint32_t node = 0; node < m_population.GetN(); ++node)
    {
        if (m_life.GetSurvival().GetFates()[node].state != EccwsnSurvival::State::ALIVE)
        {
            m_smoothRate.Clear(node);
        }
    }
    const double cycle = m_periodicity.cycle.GetSeconds();
    const double toLump = GetSecondsToLump();
    const double most =
        std::min({toLump, m_life.GetSecondsToIncident(), m_outages.GetSecondsToProof()});
    const double toDeath = GetSecondsToDeath(m_smoothRate, most);
    const double seconds = std::min(toDeath, most);
    const bool exact = seconds == toDeath && m_accounts.GetAge() + seconds > manyCycles * cycle;
    const double skipped = exact ? seconds : std::floor(seconds / cycle) * cycle;

    NS_LOG_INFO("skipping " << skipped << " s from the age of " << m_accounts.GetAge() << " s");
    m_outages.Skip(m_smoothRate, skipped);
    for (const auto& [period, timers] : m_periodicity.rare)
    {
        for (auto* timer : timers)
        {
            timer->Skip(skipped);
        }
    }
    if (m_life.Live(m_periodicity.RoundUp(Seconds(seconds - skipped) + MicroSeconds(1))) &&
        seconds == toLump)
    {
        m_life.Outlast(m_periodicity.cycle);
    }
}

void
Extrapolation::Project()
{
    const auto chargeLeft = m_life.GetChargeLeft();
    const bool timed = m_population.GetQuestion().until == EccwsnQuestion::Until::DURATION;
    const bool missesNodes = m_outages.ArePossible() && !m_outages.AreIndependent();
    if (std::ranges::all_of(chargeLeft, [](double left) { return std::isinf(left); }) ||
        m_accounts.GetAge() == 0 ||
        (m_measured && !missesNodes && (!timed || std::isinf(m_expirySeconds))))
    {
        return;
    }
    m_life.End();
    m_outages.WakeAll();
    Settle();
    m_accounts.Post();
    const EccwsnCounters settling = *m_accounts.GetCurrent();
    Measure(0);

    // What is left of a boot is paid once. The rate becomes the mean over the rest of each life.
    for (uint32_t node = 0; node < chargeLeft.size(); ++node)
    {
        const double left = chargeLeft[node];
        const double spent = settling.At(node, EccwsnCounters::DRAWN);
        double& amperes = m_rate.At(node, EccwsnCounters::DRAWN);
        if (std::isfinite(left) && left > 0)
        {
            const double seconds = settling[EccwsnCounters::SECONDS];
            amperes = left > spent ? left / (seconds + (left - spent) / amperes) : spent / seconds;
        }
    }
}

double
Extrapolation::GetSecondsToDeath(const EccwsnCounters& rate, double mostSeconds) const
{
    const auto chargeLeft = m_life.GetChargeLeft();
    double seconds = INFINITY;
    for (uint32_t node = 0; node < chargeLeft.size(); ++node)
    {
        if (std::isfinite(chargeLeft[node]) && m_population.GetBattery(node)->GetStore())
        {
            seconds =
                std::min(seconds,
                         m_outages.GetSecondsToTurn(node, rate, std::min(seconds, mostSeconds)));
        }
        else if (const double amperes = rate.At(node, EccwsnCounters::DRAWN); amperes > 0)
        {
            seconds = std::min(seconds, chargeLeft[node] / amperes);
        }
    }
    return seconds;
}

double
Extrapolation::GetSecondsToLump() const
{
    double seconds = INFINITY;
    for (const Time& period : m_lumps)
    {
        for (const auto* timer : m_periodicity.rare.at(period))
        {
            if (!timer->GetPeriod().IsZero())
            {
                seconds = std::min(seconds, std::max(timer->GetDelay().GetSeconds(), 0.0));
            }
        }
    }
    return seconds;
}

} // namespace

EccwsnResult
EccwsnExtrapolate(EccwsnPopulation& population, const EccwsnLifetime::Progress& progress)
{
    return Extrapolation(population, progress).Run();
}

} // namespace ns3
