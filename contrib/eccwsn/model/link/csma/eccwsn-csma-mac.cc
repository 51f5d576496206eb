// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-csma-mac.h"

#include "../internal/default-attributes.h"

#include "ns3/lr-wpan-csmaca.h"
#include "ns3/uinteger.h"

#include <typeinfo>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnCsmaMac);

TypeId
EccwsnCsmaMac::GetTypeId()
{
    static TypeId tid = TypeId("ns3::EccwsnCsmaMac")
                            .SetParent<EccwsnMac>()
                            .SetGroupName("Eccwsn")
                            .AddConstructor<EccwsnCsmaMac>()
                            .AddAttribute("QueueFrames",
                                          "How many frames can wait in a device.",
                                          UintegerValue(32),
                                          MakeUintegerAccessor(&EccwsnCsmaMac::m_queueFrames),
                                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

void
EccwsnCsmaMac::Install(const std::vector<Station>& stations,
                       uint32_t sink,
                       Ptr<SpectrumChannel> channel)
{
    // To a subclass, what a radio overhears may matter.
    const bool skipsOverhearing = TakesShortcuts() && typeid(*this) == typeid(EccwsnCsmaMac) &&
                                  HasDefaultAttributes<lrwpan::LrWpanPhy>();
    for (uint32_t index = 0; index < stations.size(); ++index)
    {
        const auto& [node, radio] = stations[index];
        const auto device = CreateDevice(index == sink);
        device->SetChannel(channel);
        node->AddDevice(device);
        device->GetMac()->SetPanId(PAN_ID);
        device->SetAddress(Mac16Address(index + 1));
        device->SetFormat(GetFormat(),
                          [this, index](uint32_t bytes) { m_workTrace(index, bytes, false); });
        device->SetUp(radio, m_queueFrames, [this, index] { m_queueDropTrace(index); });
        SetUpPhy(device->GetPhy(), radio);
        if (skipsOverhearing)
        {
            device->SkipOverhearing();
        }
        m_devices.push_back(device);
        Adapt(PeekPointer(device), PeekPointer(radio));
    }
}

void
EccwsnCsmaMac::Adapt(lrwpan::LrWpanNetDevice* /* device */, EccwsnRadioEnergyModel* /* radio */)
{
}

Ptr<EccwsnLrWpanNetDevice>
EccwsnCsmaMac::CreateDevice(bool /* isSink */)
{
    return CreateObject<EccwsnLrWpanNetDevice>();
}

EccwsnMac::Reach
EccwsnCsmaMac::GetReach() const
{
    return Reach::MESH;
}

bool
EccwsnCsmaMac::FollowsFormat() const
{
    return true;
}

Ptr<NetDevice>
EccwsnCsmaMac::GetDevice(uint32_t station, uint32_t /* neighbour */) const
{
    return m_devices.at(station);
}

Ptr<lrwpan::LrWpanPhy>
EccwsnCsmaMac::GetPhy(uint32_t station) const
{
    return m_devices.at(station)->GetPhy();
}

Time
EccwsnCsmaMac::GetHopTime(uint32_t bytes) const
{
    // A fragment holds about 100 bytes, and four attempts at one take up to 30 ms on a free
    // channel.
    const uint32_t fragmentBytes = 100 - (MacFormat().GetMtu() - GetFormat().GetMtu());
    return MilliSeconds(30) * (1 + bytes / fragmentBytes);
}

void
EccwsnCsmaMac::Stop(uint32_t station)
{
    m_devices.at(station)->Stop();
}

void
EccwsnCsmaMac::Reboot(uint32_t station)
{
    m_devices.at(station)->Flush();
}

int64_t
EccwsnCsmaMac::AssignStreams(int64_t stream)
{
    int64_t taken = 0;
    for (const auto& device : m_devices)
    {
        // LrWpanNetDevice::AssignStreams would give back-offs and bit errors the same stream.
        taken += device->GetCsmaCa()->AssignStreams(stream + taken);
        taken += device->GetPhy()->AssignStreams(stream + taken);
    }
    return taken;
}

} // namespace ns3
