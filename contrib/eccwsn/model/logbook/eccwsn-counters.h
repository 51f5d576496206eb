// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-battery.h"
#include "ns3/eccwsn-released-names.h"

#include <valarray>

namespace ns3
{

/**
 * @ingroup eccwsn
 * Everything that is counted in a network: traffic, each node's charge, and a histogram of
 * latencies. Counters form a vector space, so the same type holds a total, a rate or one report's
 * share, and extrapolation is arithmetic on them.
 */
class EccwsnCounters
{
  public:
    /// What is counted for the whole network.
    enum Counter
    {
        SECONDS,
        FRAMES, //!< Other than acknowledgements.
        AIR_BYTES,
        AIR_SECONDS,
        QUEUE_DROPS,
        OVERLOADS, //!< Messages that a responder's processor had no room for.
        HANDSHAKES,
        HANDSHAKES_FAILED,
        HANDSHAKE_RETRIES,
        HANDSHAKE_SECONDS,
        HANDSHAKE_BYTES,
        REPLAYS_SENT,
        REPLAYS_ACCEPTED,
        FORGERIES_SENT,
        FORGERIES_ACCEPTED,
        ALTERED,            //!< Genuine reports that opened to something other than their reading.
        LOST_TO_QUEUE,      //!< Reports that a full queue refused.
        LOST_TO_RETRIES,    //!< Those of which a link gave up a frame.
        LOST_TO_REASSEMBLY, //!< Those whose fragments found no room, or came too late.
        LOST_TO_ROUTING,    //!< Those that found no route.
        LOST_TO_SESSION,    //!< Those for which the sensor or the sink had no keys.
        LOST_TO_FORGERY,    //!< Those that the sink refused although it had keys.
        LOST_TO_PROCESSOR,  //!< Those that the sensor's or the sink's processor had no time for.
        COMMANDS_SENT,
        COMMANDS_DELIVERED,
        COMMAND_SECONDS, //!< The latencies of those.
        COUNTERS
    };

    /// What is counted for each node, beside its ledger.
    enum NodeCounter
    {
        DRAWN = EccwsnBattery::USES, //!< Coulombs from its battery.
        CPU_SECONDS,
        RADIO_SECONDS,
        SENSED,
        SKIPPED,
        DELIVERED,
        REPORT_RADIO_SECONDS, //!< This and the next two are the radio's purposes, in their order.
        HANDSHAKE_RADIO_SECONDS,
        UPKEEP_RADIO_SECONDS,
        LOAD,        //!< DRAWN, without what a store leaks or adds for its weather.
        OFF_SECONDS, //!< Browned out.
        NODE_COUNTERS
    };

    /// All zero, for a network of `nodes`.
    explicit EccwsnCounters(size_t nodes);

    /// The network's counters and latencies of `other`, and zeros for `nodes`.
    EccwsnCounters(const EccwsnCounters& other, size_t nodes);

    /// @return A counter of the network.
    double& operator[](Counter counter);
    /// @copydoc operator[]
    double operator[](Counter counter) const;
    /// @return A NodeCounter of `node`, or its coulombs for an EccwsnBattery::Use.
    double& At(uint32_t node, size_t counter);
    /// @copydoc At
    double At(uint32_t node, size_t counter) const;
    /// @return The sum over all nodes.
    double GetSum(NodeCounter counter) const;
    /// @return The amperes of LOAD while `node` has power; NaN if it never has.
    double GetLoad(uint32_t node) const;
    /// Zeroes the counters of `node`.
    void Clear(uint32_t node);

    /// Counts one report's latency.
    void AddLatency(Time latency);
    /// Counts a report of `node` as delivered or, with a `weight` of -1, takes that back.
    void AddDelivery(uint32_t node, Time latency, double weight);
    /// The same for a command.
    void AddCommand(Time latency, double weight);
    /// @return The mean latency in seconds; NaN if there is none.
    double GetMeanLatency() const;
    /// @return The latency that this share of reports stays within, to 1%; NaN if there is none.
    double GetLatencyQuantile(double share) const;

    /// Adds `weight` times `other`. @return These counters.
    EccwsnCounters& Add(const EccwsnCounters& other, double weight = 1);
    /// Multiplies every count. @return These counters.
    EccwsnCounters& Scale(double factor);

  private:
    static constexpr double LEAST_LATENCY = 1e-5;         //!< The first bin's, in seconds.
    static constexpr double BIN_WIDTH = 0.01;             //!< In the logarithm of the latency.
    static constexpr size_t BINS = 2400;                  //!< Up to three days.
    static constexpr size_t BIN_COUNTS = COUNTERS;        //!< Where the bins' counts start.
    static constexpr size_t BIN_SUMS = BIN_COUNTS + BINS; //!< Where their sums of seconds do.
    static constexpr size_t FIRST_NODE = BIN_SUMS + BINS; //!< Where the nodes' counters do.

    /// Adds `weight` to the bin of `latency`.
    void AddToBin(Time latency, double weight);

    std::valarray<double> m_values; //!< All of the above.
};

} // namespace ns3
