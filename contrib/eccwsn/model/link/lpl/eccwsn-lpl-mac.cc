// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-lpl-mac.h"

#include "internal/lpl-net-device.h"

#include "ns3/boolean.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnLplMac);

TypeId
EccwsnLplMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnLplMac")
            .SetParent<EccwsnMac>()
            .SetGroupName("Eccwsn")
            .AddConstructor<EccwsnLplMac>()
            .AddAttribute("CheckInterval",
                          "The time between a node's checks of the channel.",
                          TimeValue(MilliSeconds(125)),
                          MakeTimeAccessor(&EccwsnLplMac::m_checkInterval),
                          MakeTimeChecker(MilliSeconds(20)))
            .AddAttribute("PhaseLock",
                          "Whether a sender learns when a neighbour wakes, as under ContikiMAC. "
                          "Without it, it starts at once, as under TinyOS.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&EccwsnLplMac::m_phaseLock),
                          MakeBooleanChecker())
            .AddAttribute("SinkListens",
                          "Whether the sink's radio stays on. False suits a sink on a battery.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&EccwsnLplMac::m_sinkListens),
                          MakeBooleanChecker())
            .AddAttribute("QueueFrames",
                          "How many frames can wait in a sensor. The sink has 16 times the room.",
                          UintegerValue(16),
                          MakeUintegerAccessor(&EccwsnLplMac::m_queueFrames),
                          MakeUintegerChecker<uint16_t>(1));
    return tid;
}

void
EccwsnLplMac::DoDispose()
{
    m_devices.clear();
    EccwsnMac::DoDispose();
}

void
EccwsnLplMac::Install(const std::vector<Station>& stations,
                      uint32_t sink,
                      Ptr<SpectrumChannel> channel)
{
    const auto pan = std::make_shared<LplPan>(
        LplPan{.format = GetFormat(),
               .checkInterval = m_checkInterval,
               .phaseLock = m_phaseLock,
               .listener = m_sinkListens ? std::optional<uint16_t>(sink + 1) : std::nullopt,
               .hearerLists = {stations, channel, 0},
               .onQueueDrop = [this](uint32_t station) { m_queueDropTrace(station); },
               .onWork = [this](uint32_t station,
                                uint32_t bytes) { m_workTrace(station, bytes, false); }});
    for (uint32_t index = 0; index < stations.size(); ++index)
    {
        const auto& [node, radio] = stations[index];
        const uint32_t room = index == sink ? 16 * m_queueFrames : m_queueFrames;
        const auto device = CreateObject<LplNetDevice>(pan, index, radio, room, channel);
        node->AddDevice(device);
        SetUpPhy(device->GetPhy(), radio);
        m_devices.emplace_back(device);
        m_idleRateTrace(index, pan->listener == index + 1 ? 0 : 1 / m_checkInterval.GetSeconds());
    }
}

EccwsnMac::Reach
EccwsnLplMac::GetReach() const
{
    return Reach::MESH;
}

bool
EccwsnLplMac::FollowsFormat() const
{
    return true;
}

Ptr<NetDevice>
EccwsnLplMac::GetDevice(uint32_t station, uint32_t /* neighbour */) const
{
    return m_devices.at(station);
}

Ptr<lrwpan::LrWpanPhy>
EccwsnLplMac::GetPhy(uint32_t station) const
{
    return m_devices.at(station)->GetPhy();
}

Time
EccwsnLplMac::GetHopTime(uint32_t bytes) const
{
    // The wait for the receiver and for one retry. Further fragments follow in a burst.
    return 4 * m_checkInterval + MilliSeconds(10) * (1 + bytes / 80);
}

void
EccwsnLplMac::Stop(uint32_t station)
{
    StaticCast<LplNetDevice>(m_devices.at(station))->Stop();
}

void
EccwsnLplMac::Reboot(uint32_t station)
{
    StaticCast<LplNetDevice>(m_devices.at(station))->Reboot();
}

int64_t
EccwsnLplMac::AssignStreams(int64_t stream)
{
    int64_t taken = 0;
    for (const auto& device : m_devices)
    {
        taken += StaticCast<LplNetDevice>(device)->AssignStreams(stream + taken);
    }
    return taken;
}

} // namespace ns3
