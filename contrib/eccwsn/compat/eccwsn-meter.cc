// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-meter.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3
{

namespace
{

/// Connects a lambda that takes `Args` to a trace source of `object`.
template <typename... Args, typename Lambda>
void
Listen(Object& object, const std::string& source, Lambda lambda)
{
    const bool connected =
        object.TraceConnectWithoutContext(source, Callback<void, Args...>(lambda));
    NS_ABORT_MSG_UNLESS(connected, "No trace source " << source);
}

} // namespace

EccwsnMeter::EccwsnMeter(std::vector<EccwsnMac::Station> stations)
    : m_stations(std::move(stations)),
      m_counts(m_stations.size())
{
}

uint32_t
EccwsnMeter::GetIndex(uint32_t nodeId) const
{
    return nodeId - m_stations.front().node->GetId();
}

void
EccwsnMeter::Watch(EccwsnMac& mac)
{
    Listen<uint32_t, Time, bool>(mac, "Frame", [this](uint32_t bytes, Time airtime, bool isAck) {
        m_counts[EccwsnCounters::FRAMES] += isAck ? 0 : 1;
        m_counts[EccwsnCounters::AIR_BYTES] += bytes;
        m_counts[EccwsnCounters::AIR_SECONDS] += airtime.GetSeconds();
    });
    Listen<uint32_t>(mac, "QueueDrop", [this](uint32_t) {
        ++m_counts[EccwsnCounters::QUEUE_DROPS];
    });
}

void
EccwsnMeter::Watch(EccwsnSensorApplication& sensor)
{
    const uint32_t node = GetIndex(sensor.GetNode()->GetId());
    Listen(sensor, "Sensed", [this, node] { ++m_counts.At(node, EccwsnCounters::SENSED); });
    Listen(sensor, "Skipped", [this, node] { ++m_counts.At(node, EccwsnCounters::SKIPPED); });
    Listen<const EccwsnMessage&, bool>(sensor,
                                       "HandshakeTx",
                                       [this](const EccwsnMessage& message, bool retry) {
                                           m_counts[EccwsnCounters::HANDSHAKE_BYTES] +=
                                               static_cast<double>(message.bytes.size());
                                           m_counts[EccwsnCounters::HANDSHAKE_RETRIES] +=
                                               retry ? 1 : 0;
                                       });
    Listen<bool, Time>(sensor, "Handshake", [this](bool completed, Time duration) {
        ++m_counts[completed ? EccwsnCounters::HANDSHAKES : EccwsnCounters::HANDSHAKES_FAILED];
        m_counts[EccwsnCounters::HANDSHAKE_SECONDS] += completed ? duration.GetSeconds() : 0;
    });
}

void
EccwsnMeter::Watch(EccwsnSinkApplication& responder)
{
    Listen<uint32_t, Time>(responder, "Delivered", [this](uint32_t sensor, Time latency) {
        ++m_counts.At(GetIndex(sensor), EccwsnCounters::DELIVERED);
        m_counts.AddLatency(latency);
    });
    Listen<uint32_t, uint16_t, const EccwsnMessage&>(
        responder,
        "Tx",
        [this](uint32_t, uint16_t, const EccwsnMessage& message) {
            m_counts[EccwsnCounters::HANDSHAKE_BYTES] += static_cast<double>(message.bytes.size());
        });
    Listen<uint32_t, uint16_t, const EccwsnMessage&>(
        responder,
        "Deceived",
        [this](uint32_t, uint16_t, const EccwsnMessage& report) {
            constexpr std::array byOrigin{EccwsnCounters::ALTERED,
                                          EccwsnCounters::REPLAYS_ACCEPTED,
                                          EccwsnCounters::FORGERIES_ACCEPTED};
            ++m_counts[byOrigin.at(static_cast<size_t>(report.origin))];
        });
    Listen(responder, "Overload", [this] { ++m_counts[EccwsnCounters::OVERLOADS]; });
}

void
EccwsnMeter::Watch(EccwsnOutsiderApplication& outsider)
{
    Listen<uint32_t, uint16_t, const EccwsnMessage&>(
        outsider,
        "Tx",
        [this](uint32_t, uint16_t port, const EccwsnMessage& message) {
            if (port == EccwsnMessage::REPORT)
            {
                const bool forged = message.origin == EccwsnMessage::Origin::FORGED;
                ++m_counts[forged ? EccwsnCounters::FORGERIES_SENT : EccwsnCounters::REPLAYS_SENT];
            }
        });
}

EccwsnCounters
EccwsnMeter::Read() const
{
    EccwsnCounters counters = m_counts;
    counters[EccwsnCounters::SECONDS] = Simulator::Now().GetSeconds();
    for (uint32_t index = 0; index < m_stations.size(); ++index)
    {
        const auto& [node, radio] = m_stations[index];
        const auto battery = node->GetObject<EccwsnBattery>();
        std::ranges::copy(battery->GetLedger(), &counters.At(index, 0));
        counters.At(index, EccwsnCounters::DRAWN) = battery->GetDrawnCharge();
        counters.At(index, EccwsnCounters::CPU_SECONDS) =
            node->GetObject<EccwsnCpu>()->GetBusyTime().GetSeconds();
        const auto seconds = radio->GetSeconds();
        counters.At(index, EccwsnCounters::RADIO_SECONDS) = seconds[EccwsnRadioEnergyModel::IDLE] +
                                                            seconds[EccwsnRadioEnergyModel::RX] +
                                                            seconds[EccwsnRadioEnergyModel::TX];
    }
    return counters;
}

} // namespace ns3
