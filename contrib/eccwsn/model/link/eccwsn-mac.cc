// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-mac.h"

#include "../energy/internal/frame-airtime.h"
#include "type-names.h"

#include "ns3/boolean.h"
#include "ns3/log.h"

namespace ns3
{

NS_LOG_COMPONENT_DEFINE("EccwsnMac");
NS_OBJECT_ENSURE_REGISTERED(EccwsnMac);

namespace
{

TypeNames<EccwsnMac>&
GetMacNames()
{
    static TypeNames<EccwsnMac> names("network.mac: no MAC",
                                      {
                                          {"sleepy", "ns3::EccwsnSleepyMac"},
                                          {"tsch", "ns3::EccwsnTschMac"},
                                          {"lpl", "ns3::EccwsnLplMac"},
                                          {"thread", "ns3::EccwsnThreadMac"},
                                          {"lorawan", "ns3::EccwsnLorawanMac"},
                                          {"always-on", "ns3::EccwsnCsmaMac"},
                                          {"point-to-point", "ns3::EccwsnPointToPointMac"},
                                      });
    return names;
}

} // namespace

TypeId
EccwsnMac::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnMac")
            .SetParent<Object>()
            .SetGroupName("Eccwsn")
            .AddAttribute("LongAddresses",
                          "Whether frames carry 64-bit addresses.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&EccwsnMac::m_longAddresses),
                          MakeBooleanChecker())
            .AddAttribute("LinkSecurity",
                          "Whether frames are secured with AES-CCM*.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&EccwsnMac::m_secured),
                          MakeBooleanChecker())
            .AddAttribute("Joining",
                          "Whether stations must find the network, and choose their parents.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&EccwsnMac::m_joining),
                          MakeBooleanChecker())
            .AddAttribute("Shortcuts",
                          "Whether to leave out work of ns-3's PHY, 6LoWPAN, IPv6 and UDP that "
                          "changes no frame. Their trace sources then miss it.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&EccwsnMac::m_shortcuts),
                          MakeBooleanChecker())
            .AddTraceSource("Left",
                            "A station has lost the network, and must join again.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_leftTrace),
                            "ns3::EccwsnMac::StationCallback")
            .AddTraceSource("Work",
                            "A station's stack has made or taken a frame of this length.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_workTrace),
                            "ns3::EccwsnMac::WorkCallback")
            .AddTraceSource("IdleRate",
                            "From now on a station wakes this often to find no frame.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_idleRateTrace),
                            "ns3::EccwsnMac::IdleRateCallback")
            .AddTraceSource("TxWithoutPhy",
                            "A frame went on air without passing through the station's PHY.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_txWithoutPhyTrace),
                            "ns3::EccwsnMac::TxWithoutPhyCallback")
            .AddTraceSource("Frame",
                            "A frame went on air.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_frameTrace),
                            "ns3::EccwsnMac::FrameCallback")
            .AddTraceSource("QueueDrop",
                            "A station's full queue refused a frame.",
                            MakeTraceSourceAccessor(&EccwsnMac::m_queueDropTrace),
                            "ns3::EccwsnMac::StationCallback");
    return tid;
}

Ptr<EccwsnMac>
EccwsnMac::Create(const std::string& name)
{
    return GetMacNames().Create(name);
}

std::vector<std::string>
EccwsnMac::GetNames()
{
    return GetMacNames().GetNames();
}

void
EccwsnMac::AddName(const std::string& name, std::function<Ptr<EccwsnMac>()> make)
{
    GetMacNames().Add(name, std::move(make));
}

std::vector<uint8_t>
EccwsnMac::GetChannels() const
{
    return {11}; // Where LrWpanPhy starts.
}

void
EccwsnMac::SetParents(const Parents& /* parents */)
{
}

void
EccwsnMac::ExpectReply(uint32_t /* station */, std::optional<Time> /* delay */)
{
}

bool
EccwsnMac::FollowsFormat() const
{
    return false;
}

MacFormat
EccwsnMac::GetFormat() const
{
    return {m_longAddresses, m_secured};
}

void
EccwsnMac::SetParent(uint32_t /* station */, std::optional<uint32_t> /* parent */)
{
}

std::optional<uint32_t>
EccwsnMac::GetOwnParent(uint32_t /* station */) const
{
    return std::nullopt;
}

std::vector<eccwsn::crypto::Operation>
EccwsnMac::GetOwnCipherWork() const
{
    return {};
}

void
EccwsnMac::Suspend(uint32_t station)
{
    Reboot(station);
    if (const auto phy = GetPhy(station))
    {
        phy->GetChannel()->RemoveRx(phy);
        m_suspended.insert(PeekPointer(phy));
    }
}

void
EccwsnMac::Resume(uint32_t station)
{
    if (const auto phy = GetPhy(station))
    {
        phy->GetChannel()->AddRx(phy);
        m_suspended.erase(PeekPointer(phy));
    }
}

bool
EccwsnMac::IsJoining() const
{
    return m_joining;
}

bool
EccwsnMac::TakesShortcuts() const
{
    return m_shortcuts;
}

void
EccwsnMac::NotifyTxWithoutPhy(uint32_t station, Ptr<const Packet> frame)
{
    // In a large network, to look up the PHY for every frame would be slow.
    NotifyOwnTx(m_suspended.empty() ? nullptr : PeekPointer(GetPhy(station)), frame);
    m_txWithoutPhyTrace(station, frame);
}

void
EccwsnMac::SetUpPhy(Ptr<lrwpan::LrWpanPhy> phy, Ptr<EccwsnRadioEnergyModel> radio)
{
    // phyTransmitPower holds whole dBm in six bits of two's complement.
    auto attributes = ns3::Create<lrwpan::PhyPibAttributes>();
    attributes->phyTransmitPower = static_cast<uint8_t>(radio->GetTxPowerDbm()) & 0x3f;
    phy->PlmeSetAttributeRequest(lrwpan::phyTransmitPower, attributes);
    phy->SetRxSensitivity(radio->GetSensitivityDbm());
    phy->TraceConnectWithoutContext("PhyTxBegin",
                                    MakeCallback(&EccwsnMac::NotifyOwnTx, this, PeekPointer(phy)));
}

void
EccwsnMac::NotifyOwnTx(const lrwpan::LrWpanPhy* phy, Ptr<const Packet> frame)
{
    if (!m_suspended.contains(phy))
    {
        NotifyPhyTx(frame);
    }
}

void
EccwsnMac::NotifyPhyTx(Ptr<const Packet> frame)
{
    const auto [bytes, airtime, isAck] = EccwsnDescribeFrame(*frame);
    NS_LOG_DEBUG("sends " << bytes << (isAck ? " bytes of an acknowledgement" : " bytes"));
    m_frameTrace(bytes, airtime, isAck);
}

} // namespace ns3
