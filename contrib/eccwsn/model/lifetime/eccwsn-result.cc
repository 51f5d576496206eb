// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-result.h"

#include "eccwsn-warnings.h"

#include "ns3/simulator.h"

#include <cmath>
#include <set>

namespace ns3
{

namespace
{

constexpr double SECONDS_PER_DAY = 86400;

/// @return The quotient, or NaN if there is nothing to divide by.
double
Divide(double amount, double by)
{
    return by > 0 ? amount / by : NAN;
}

/// @return The share delivered. Rounding in sums of trials can carry it past its bounds.
double
GetDeliveryRatio(double delivered, double sent)
{
    const double ratio = Divide(std::max(delivered, 0.0), sent);
    return ratio > 1 - 1e-12 ? 1 : ratio;
}

/**
 * @param isEndless Whether the life has shown that no more die.
 * @param booked Whether the MAC tells what its radios' time is for.
 * @return The record of `node`.
 */
EccwsnResult::Record
MakeRecord(uint32_t node,
           const EccwsnPopulation& population,
           const EccwsnSurvival::Fate& fate,
           const EccwsnCounters& total,
           const EccwsnCounters& rate,
           bool isEndless,
           bool booked)
{
    const auto battery = population.GetBattery(node);
    const bool alive = fate.state == EccwsnSurvival::State::ALIVE;
    const double seconds = alive ? total[EccwsnCounters::SECONDS] : fate.endSeconds;
    EccwsnResult::Record record{
        .fate = fate,
        .lifetimeDays = NAN,
        .meanCurrentA = battery ? Divide(total.At(node, EccwsnCounters::DRAWN), seconds) : NAN,
        .usedChargeC = total.At(node, EccwsnCounters::DRAWN),
        .usableChargeC = battery ? battery->GetUsableCharge() : INFINITY,
        .cpuLoad = Divide(total.At(node, EccwsnCounters::CPU_SECONDS), seconds),
        .radioDutyCycle = population.HasOwnRadio(node)
                              ? Divide(total.At(node, EccwsnCounters::RADIO_SECONDS), seconds)
                              : NAN,
        .reportsSent = total.At(node, EccwsnCounters::SENSED),
        .deliveryRatio = GetDeliveryRatio(total.At(node, EccwsnCounters::DELIVERED),
                                          total.At(node, EccwsnCounters::SENSED)),
    };
    for (size_t use = 0; use < EccwsnBattery::USES; ++use)
    {
        record.powerW[use] = Divide(std::max(total.At(node, use), 0.0), seconds) *
                             (battery ? battery->GetMeanVoltage() : NAN);
    }
    for (size_t purpose = 0; purpose < record.radioShares.size(); ++purpose)
    {
        const double spent =
            std::max(total.At(node, EccwsnCounters::REPORT_RADIO_SECONDS + purpose), 0.0);
        record.radioShares[purpose] =
            booked ? Divide(spent, total.At(node, EccwsnCounters::RADIO_SECONDS)) : NAN;
    }
    if (fate.state == EccwsnSurvival::State::DEAD)
    {
        record.lifetimeDays = seconds / SECONDS_PER_DAY;
    }
    else if (fate.ranOutSeconds)
    {
        record.lifetimeDays = *fate.ranOutSeconds / SECONDS_PER_DAY;
    }
    else if (const auto outlook = alive && battery ? battery->GetOutlook() : std::nullopt)
    {
        const double load = rate.GetLoad(node);
        const double more =
            isEndless ? INFINITY : (std::isnan(load) ? NAN : outlook->Forecast(load));
        record.lifetimeDays = (seconds + more) / SECONDS_PER_DAY;
    }
    else if (alive && std::isfinite(record.usableChargeC))
    {
        const double left = record.usableChargeC - record.usedChargeC;
        const double more = left > 0 ? Divide(left, rate.At(node, EccwsnCounters::DRAWN)) : 0;
        record.lifetimeDays = (seconds + more) / SECONDS_PER_DAY;
    }
    return record;
}

/// Scales the life as the first death moves within the ranges of the device and battery files.
void
AddRange(EccwsnResult& result, const EccwsnPopulation& population)
{
    double leastDays = INFINITY;
    double mostDays = INFINITY;
    std::set<std::string> causes;
    for (uint32_t node = 0; node < population.GetN(); ++node)
    {
        const auto& record = result.nodes[node];
        const auto battery = population.GetNode(node)->GetObject<EccwsnBattery>();
        if (population.GetChargedStore(node))
        {
            return; // A first brown-out is in no proportion to the drain.
        }
        if (!battery || !(record.lifetimeDays > 0))
        {
            continue;
        }
        const auto range = battery->FindRange({record.meanCurrentA, record.cpuLoad});
        leastDays = std::min(leastDays, record.lifetimeDays * range.least);
        mostDays = std::min(mostDays, record.lifetimeDays * range.most);
        if (record.lifetimeDays * range.least <= result.firstDeathDays)
        {
            causes.insert(range.causes.begin(), range.causes.end());
        }
    }
    if (!causes.empty())
    {
        result.lifetimeLeastDays = result.lifetimeDays * leastDays / result.firstDeathDays;
        result.lifetimeMostDays = result.lifetimeDays * mostDays / result.firstDeathDays;
        result.rangeCauses.assign(causes.begin(), causes.end());
    }
}

} // namespace

EccwsnResult::EccwsnResult(const EccwsnPopulation& population,
                           const EccwsnSurvival& survival,
                           const EccwsnCounters& total,
                           const EccwsnCounters& rate,
                           double error)
    : tally(total),
      liveNodes(survival.GetCurve()),
      firstDeathDays(NAN),
      elapsedDays(total[EccwsnCounters::SECONDS] / SECONDS_PER_DAY),
      reportsSent(total.GetSum(EccwsnCounters::SENSED)),
      reportsDelivered(
          std::min(std::max(total.GetSum(EccwsnCounters::DELIVERED), 0.0), reportsSent)),
      deliveryRatio(GetDeliveryRatio(reportsDelivered, reportsSent)),
      latencyMeanS(total.GetMeanLatency()),
      latencyP95S(total.GetLatencyQuantile(0.95)),
      handshakeMeanS(
          Divide(total[EccwsnCounters::HANDSHAKE_SECONDS], total[EccwsnCounters::HANDSHAKES])),
      handshakeBytes(
          Divide(total[EccwsnCounters::HANDSHAKE_BYTES], total[EccwsnCounters::HANDSHAKES])),
      framesPerReport(Divide(total[EccwsnCounters::FRAMES], reportsSent)),
      airBytesPerReport(Divide(total[EccwsnCounters::AIR_BYTES], reportsSent)),
      channelOccupancy(Divide(total[EccwsnCounters::AIR_SECONDS], total[EccwsnCounters::SECONDS])),
      security{},
      costSource(eccwsn::device::Provenance::measured),
      commandDeliveryRatio(GetDeliveryRatio(total[EccwsnCounters::COMMANDS_DELIVERED],
                                            total[EccwsnCounters::COMMANDS_SENT])),
      commandLatencyMeanS(Divide(total[EccwsnCounters::COMMAND_SECONDS],
                                 total[EccwsnCounters::COMMANDS_DELIVERED])),
      simulatedDays(Simulator::Now().GetDays()),
      harvest(EccwsnHarvest::OfNetwork(population, survival, total, rate))
{
    const auto& reporting = EccwsnLogbook::Get().GetReporting();
    const auto& deployment = reporting.deployment;
    if (deployment)
    {
        security = deployment->security();
    }
    const bool booked = total.GetSum(EccwsnCounters::REPORT_RADIO_SECONDS) +
                            total.GetSum(EccwsnCounters::UPKEEP_RADIO_SECONDS) >
                        0;
    for (uint32_t node = 0; node < population.GetN(); ++node)
    {
        nodes.push_back(MakeRecord(node,
                                   population,
                                   survival.GetFates()[node],
                                   total,
                                   rate,
                                   survival.IsEndless(),
                                   booked));
        nodes.back().harvest = EccwsnHarvest::OfNode(population, survival, total, node);
        firstDeathDays = std::fmin(firstDeathDays, nodes.back().lifetimeDays);
        const auto cpu = population.GetNode(node)->GetObject<EccwsnCpu>();
        if (deployment && cpu && cpu->HasCosts() && population.IsSensor(node))
        {
            resolvedScheme = cpu->GetCosts().resolved();
            security = cpu->GetCosts().security(security);
            costSource = std::max(costSource, cpu->GetCosts().provenance());
        }
    }
    const auto formation = population.GetFormation();
    // The simulation may have run on after the life, to project from.
    const auto within = [&](double seconds) {
        return seconds <= total[EccwsnCounters::SECONDS] ? seconds : NAN;
    };
    formationS = within(formation.seconds);
    keyedS = within(formation.keyedSeconds);
    repairS = formation.repairSeconds;
    for (uint32_t node = 0; node < formation.joinings.size(); ++node)
    {
        if (!std::isnan(within(formation.joinings[node].seconds)))
        {
            nodes[node].joining = formation.joinings[node];
        }
        nodes[node].fate.hops = formation.routes[node].hops;
        nodes[node].fate.parent = formation.routes[node].parent;
    }
    const bool timed = population.GetQuestion().until == EccwsnQuestion::Until::DURATION;
    lifetimeDays = timed ? firstDeathDays : (survival.IsMet() ? elapsedDays : NAN);
    if (survival.IsEndless() && !survival.IsMet())
    {
        lifetimeDays = INFINITY;
    }
    AddRange(*this, population);
    goodputBps =
        Divide(8.0 * reporting.payloadBytes * reportsDelivered, total[EccwsnCounters::SECONDS]);
    const auto sink = population.GetSinkIndex();
    sinkCpuLoad = sink ? nodes[*sink].cpuLoad : NAN;
    overheadBytes =
        deployment ? deployment->sealed_bytes(reporting.payloadBytes) - reporting.payloadBytes : 0;
    if (!deployment)
    {
        reportsSent = reportsDelivered = goodputBps = NAN;
        std::ranges::for_each(nodes, [](Record& record) { record.reportsSent = NAN; });
    }
    if (total[EccwsnCounters::FRAMES] == 0 && EccwsnLogbook::Get().GetBackground().unknown)
    {
        // The script's links are none whose frames are counted.
        framesPerReport = airBytesPerReport = channelOccupancy = NAN;
    }
    warnings = EccwsnFindWarnings(population, *this, error);
}

std::ostream&
operator<<(std::ostream& os, const EccwsnResult& result)
{
    if (std::isinf(result.lifetimeDays))
    {
        os << "lifetime: it never dies\n";
    }
    else
    {
        os << "lifetime: " << result.lifetimeDays << " days\n";
    }
    os << result.harvest;
    if (!std::isnan(result.lifetimeLeastDays))
    {
        os << "range: " << result.lifetimeLeastDays << " to " << result.lifetimeMostDays << " days";
        for (const auto& cause : result.rangeCauses)
        {
            os << "; " << cause;
        }
        os << '\n';
    }
    if (!std::isnan(result.reportsSent))
    {
        os << "delivery: " << 100 * result.deliveryRatio << "%\n"
           << "mean latency: " << result.latencyMeanS << " s\n";
        if (!std::isnan(result.commandDeliveryRatio))
        {
            os << "commands: " << 100 * result.commandDeliveryRatio << "% delivered, in "
               << result.commandLatencyMeanS << " s\n";
        }
        if (!std::isnan(result.airBytesPerReport))
        {
            os << "bytes on air: " << result.airBytesPerReport << " a report\n";
        }
        os << "security: " << result.security.bits
           << (result.security.modelled ? " bits, as a modelled protocol claims\n" : " bits\n");
    }
    for (const auto& warning : result.warnings)
    {
        os << "warning: " << warning << '\n';
    }
    return os;
}

} // namespace ns3
