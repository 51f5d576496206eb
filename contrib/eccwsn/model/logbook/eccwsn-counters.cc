// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-counters.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

EccwsnCounters::EccwsnCounters(size_t nodes)
    : m_values(FIRST_NODE + nodes * NODE_COUNTERS)
{
}

EccwsnCounters::EccwsnCounters(const EccwsnCounters& other, size_t nodes)
    : EccwsnCounters(nodes)
{
    std::copy_n(std::begin(other.m_values), FIRST_NODE, std::begin(m_values));
}

double&
EccwsnCounters::operator[](Counter counter)
{
    return m_values[counter];
}

double
EccwsnCounters::operator[](Counter counter) const
{
    return m_values[counter];
}

double&
EccwsnCounters::At(uint32_t node, size_t counter)
{
    return m_values[FIRST_NODE + size_t{node} * NODE_COUNTERS + counter];
}

double
EccwsnCounters::At(uint32_t node, size_t counter) const
{
    return m_values[FIRST_NODE + size_t{node} * NODE_COUNTERS + counter];
}

double
EccwsnCounters::GetSum(NodeCounter counter) const
{
    double sum = 0;
    for (size_t index = FIRST_NODE + counter; index < m_values.size(); index += NODE_COUNTERS)
    {
        sum += m_values[index];
    }
    return sum;
}

double
EccwsnCounters::GetLoad(uint32_t node) const
{
    const double seconds = m_values[SECONDS] - At(node, OFF_SECONDS);
    return seconds > 1e-9 * m_values[SECONDS] ? At(node, LOAD) / seconds : NAN;
}

void
EccwsnCounters::Clear(uint32_t node)
{
    std::fill_n(&At(node, 0), NODE_COUNTERS, 0);
}

void
EccwsnCounters::AddLatency(Time latency)
{
    AddToBin(latency, 1);
}

void
EccwsnCounters::AddDelivery(uint32_t node, Time latency, double weight)
{
    At(node, DELIVERED) += weight;
    AddToBin(latency, weight);
}

void
EccwsnCounters::AddCommand(Time latency, double weight)
{
    m_values[COMMANDS_DELIVERED] += weight;
    m_values[COMMAND_SECONDS] += weight * latency.GetSeconds();
}

void
EccwsnCounters::AddToBin(Time latency, double weight)
{
    const double seconds = latency.GetSeconds();
    const double place = std::log(std::max(seconds / LEAST_LATENCY, 1.0)) / BIN_WIDTH;
    const size_t bin = std::min(static_cast<size_t>(place), BINS - 1);
    m_values[BIN_COUNTS + bin] += weight;
    m_values[BIN_SUMS + bin] += weight * seconds;
}

double
EccwsnCounters::GetMeanLatency() const
{
    const std::valarray<double> counts = m_values[std::slice(BIN_COUNTS, BINS, 1)];
    const std::valarray<double> sums = m_values[std::slice(BIN_SUMS, BINS, 1)];
    return counts.sum() > 0 ? sums.sum() / counts.sum() : NAN;
}

double
EccwsnCounters::GetLatencyQuantile(double share) const
{
    // A difference of two sets of counters can leave a bin with rounding error, or a little below
    // zero.
    const std::valarray<double> counts = m_values[std::slice(BIN_COUNTS, BINS, 1)];
    const double total = counts.sum();
    double below = 0;
    double latency = NAN;
    for (size_t bin = 0; bin < BINS && total > 0; ++bin)
    {
        below += counts[bin];
        if (counts[bin] > total * 1e-9)
        {
            const double least = LEAST_LATENCY * std::exp(static_cast<double>(bin) * BIN_WIDTH);
            latency = m_values[BIN_SUMS + bin] / counts[bin];
            if (bin > 0 && bin < BINS - 1)
            {
                latency = std::clamp(latency, least, least * std::exp(BIN_WIDTH));
            }
            if (below >= share * total)
            {
                break;
            }
        }
    }
    return latency;
}

EccwsnCounters&
EccwsnCounters::Add(const EccwsnCounters& other, double weight)
{
    m_values += other.m_values * weight;
    return *this;
}

EccwsnCounters&
EccwsnCounters::Scale(double factor)
{
    m_values *= factor;
    return *this;
}

} // namespace ns3
