// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-survival.h"

#include <cmath>
#include <functional>

namespace ns3
{

struct EccwsnPeriodicity;

/**
 * @ingroup eccwsn
 * Measures the rate at which a running network's counters grow, with its batteries frozen.
 *
 * A round is one batch of the network as it runs by itself, and one trial for each activity that is
 * too rare for a batch. A trial triggers that activity, and is billed for what it adds.
 */
class EccwsnSampler : public Object
{
  public:
    /// A measured rate.
    struct Rate
    {
        EccwsnCounters perSecond; //!< Rare activities included, each at its own rate.
        double error;             //!< The relative standard error of the currents that matter.
    };

    /// @return The object TypeId.
    static TypeId GetTypeId();
    /// Samples `population`.
    explicit EccwsnSampler(EccwsnPopulation& population);

    /**
     * Repeats rounds until the delivery, and the currents of the nodes that will die next, are
     * known.
     *
     * @param chargeLeft By node, in coulombs; infinite for those that cannot die.
     * @param onRound Called with the number of each round that has ended.
     * @param spanSeconds What the rate will stand for. No longer is spent on the delivery alone.
     */
    Rate Measure(const std::vector<double>& chargeLeft,
                 const std::function<void(uint32_t)>& onRound,
                 double spanSeconds = INFINITY);
    /// @return What it adds to the network's usual work when each of `actions` happens once.
    EccwsnCounters MeasureOnce(const std::vector<std::function<void()>>& actions);
    /// @return By period, the part of the last rate that comes from each rare activity.
    const std::map<Time, EccwsnCounters>& GetRareRates() const;
    /// @return Whether the last measurement had a trend.
    bool IsDrifting() const;
    /// @return The attribute MaxBatchFrames.
    double GetMaxBatchFrames() const;
    /// Multiplies the attributes WindowPeriods and MaxBatchFrames.
    void LengthenBatches(uint32_t times);
    /// @return How the activities repeat now.
    EccwsnPeriodicity GetPeriodicity() const;

    /// For programs of release 0.1: boots a silent network. @return What that cost, beyond idling.
    EccwsnCounters Boot();
    /// For programs of release 0.1. @return What `disturb` costs, beyond the rate last measured.
    EccwsnCounters MeasureOneOff(const std::function<void()>& disturb);

  private:
    /// The trials of one rare activity.
    struct Trials
    {
        std::shared_ptr<EccwsnCounters> account; //!< All that happened in them.
        double seconds{0}; //!< The time in which the activity would come as often by itself.
    };

    /// Simulates whole cycles, with an end that cuts the frequent activities as any other does.
    static void RunCycles(const EccwsnPeriodicity& periodicity, Time span);
    /// Simulates cycles until what has begun by now has ended.
    static void Outlast(const EccwsnPeriodicity& periodicity);
    /// @return The length of a batch: a window, or less if that takes too many frames.
    Time GetBatchSpan(const EccwsnPeriodicity& periodicity, double framesPerSecond) const;
    /// Runs one of `trials`. @return What the activity of `period` adds in a second to the `usual`
    /// rate.
    EccwsnCounters RunTrial(const EccwsnPeriodicity& periodicity,
                            Time period,
                            const EccwsnCounters& usual,
                            Trials& trials);
    /// @return Whether `triggers` in `span`, which cost `extra`, got in each other's way.
    bool IsCrowded(const EccwsnCounters& extra, Time span, double triggers) const;

    EccwsnPopulation& m_population;      //!< What is sampled.
    Ptr<UniformRandomVariable> m_random; //!< For the moments of the triggers.
    std::map<Time, Time> m_spans; //!< By period, the least over which a trial spreads its triggers.
    EccwsnCounters m_rate;        //!< The last one measured.
    std::map<Time, EccwsnCounters> m_rareRates; //!< Its parts.
    bool m_drifting{false};                     //!< Whether it had a trend.
    uint32_t m_windowPeriods{0};                //!< The least length of a batch.
    double m_tolerance{0};                      //!< For Rate::error.
    uint64_t m_maxFrames{0};                    //!< The budget of a measurement.
    uint64_t m_maxBatchFrames{0};               //!< Beyond which a batch is shortened.
    uint64_t m_maxEvents{0}; //!< The same, for links whose frames are not counted.
};

} // namespace ns3
