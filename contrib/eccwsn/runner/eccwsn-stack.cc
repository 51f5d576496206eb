// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-stack.h"

#include "../helper/internal/link-billing.h"
#include "../model/routing/internal/router-choice.h"
#include "eccwsn/crypto/input_error.h"
#include "internal/capture.h"
#include "internal/compressed-udp.h"
#include "internal/hub-routing.h"
#include "internal/lorawan-scenario.h"
#include "internal/sixlowpan-device.h"
#include "internal/streams.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/eccwsn-logbook.h"
#include "ns3/eccwsn-lorawan-mac.h"
#include "ns3/eccwsn-lpl-mac.h"
#include "ns3/eccwsn-thread-mac.h"
#include "ns3/eccwsn-transport.h"
#include "ns3/eccwsn-tsch-mac.h"
#include "ns3/icmpv6-l4-protocol.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv6-static-routing-helper.h"
#include "ns3/neighbor-channel.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3
{

namespace
{

/// @return fd00:0:0:subnet::, a unique local prefix.
Ipv6Address
MakePrefix(uint32_t subnet)
{
    std::array<uint8_t, 16> bytes{0xfd};
    bytes[6] = subnet >> 8;
    bytes[7] = subnet;
    return Ipv6Address(bytes.data());
}

/// Gives `device` an address in `subnet`. @return The index of its interface.
uint32_t
AddInterface(Ptr<NetDevice> device, uint32_t subnet)
{
    const auto ipv6 = device->GetNode()->GetObject<Ipv6>();
    const uint32_t index = ipv6->AddInterface(device);
    ipv6->SetForwarding(index, true); // A router sends no router solicitations.
    ipv6->SetUp(index);
    ipv6->AddAddress(
        index,
        {Ipv6Address::MakeAutoconfiguredAddress(device->GetAddress(), MakePrefix(subnet)),
         Ipv6Prefix(64)});

    return index;
}

/// @return The scenario's links, with their luck fixed.
Ptr<LinkModel>
PrepareLinks(const EccwsnScenario& scenario)
{
    const Ptr<LinkModel> links =
        scenario.links ? scenario.links : Ptr<LinkModel>(CreateObject<LogDistanceLinkModel>());
    links->AssignStreams(SHADOWING_STREAMS);
    return links;
}

} // namespace

void
EccwsnStack::PlaceRouters(EccwsnScenario& scenario, const NodeContainer& nodes)
{
    const auto mac = EccwsnMac::Create(scenario.mac);
    EccwsnFitToLorawan(scenario, *mac);
    if (!DynamicCast<EccwsnThreadMac>(mac))
    {
        if (!scenario.routers.empty())
        {
            EccwsnLogbook::Get().Warn("groups.router has no effect on " + scenario.mac +
                                      ". Only thread has routers.");
        }
        scenario.routers.clear();
        return;
    }
    if (scenario.routers.empty())
    {
        std::vector<LinkGraph::Radio> radios;
        radios.reserve(scenario.nodes.size());
        for (uint32_t index = 0; index < scenario.nodes.size(); ++index)
        {
            radios.push_back({nodes.Get(index),
                              static_cast<double>(scenario.GetTxPowerDbm(index)),
                              scenario.nodes[index].hardware->device.radio.sensitivity_dbm});
        }
        const auto chosen =
            ChooseRouters({*PrepareLinks(scenario), radios, mac->GetChannels()}, scenario.sink);
        for (uint32_t index = 0; index < chosen.size(); ++index)
        {
            if (chosen[index] && index != scenario.sink)
            {
                scenario.routers.insert(index);
            }
        }
    }
    scenario.routers.erase(scenario.sink);
    if (scenario.routers.size() >= EccwsnThreadMac::MAX_ROUTERS)
    {
        EccwsnLogbook::Get().Warn("There are " + std::to_string(scenario.routers.size() + 1) +
                                  " routers with the sink, and a Thread network has at most 32.");
    }
    std::map<std::shared_ptr<const EccwsnHardware>, std::shared_ptr<const EccwsnHardware>> onMains;
    for (const uint32_t index : scenario.routers)
    {
        auto& hardware = scenario.nodes[index].hardware;
        hardware =
            onMains
                .try_emplace(hardware,
                             std::make_shared<EccwsnHardware>(EccwsnHardware{hardware->device}))
                .first->second;
    }
    scenario.Check();
}

EccwsnStack::EccwsnStack(const EccwsnScenario& scenario, std::vector<EccwsnMac::Station> stations)
    : m_stations(std::move(stations)),
      m_sink(scenario.sink),
      m_mac(EccwsnMac::Create(scenario.mac))
{
    Configure(scenario);
    BillWork(scenario);
    const Ptr<LinkModel> links = PrepareLinks(scenario);
    const auto channel = CreateObject<NeighborChannel>();
    channel->SetLinkModel(links);
    channel->AssignStreams(CHANNEL_STREAMS);
    const bool wired = m_mac->GetReach() == EccwsnMac::Reach::WIRED;
    if (wired && links->GetFrameLoss() > 0)
    {
        m_mac->SetAttribute("FrameLoss", DoubleValue(links->GetFrameLoss()));
    }
    m_mac->Install(m_stations, m_sink, channel);
    m_mac->AssignStreams(MAC_STREAMS);
    if (!HasIp())
    {
        AskForParents();
        return;
    }

    InternetStackHelper internet;
    internet.SetIpv4StackInstall(false);
    for (const auto& station : m_stations)
    {
        internet.Install(station.node);
        station.node->GetObject<Icmpv6L4Protocol>()->SetAttribute("DAD", BooleanValue(false));
    }
    if (wired)
    {
        InstallWired();
    }
    else
    {
        InstallWireless(scenario, *links);
    }
    if (!scenario.pcap.empty())
    {
        EccwsnCapture(scenario.pcap, *m_mac, m_stations, m_sink);
    }
}

void
EccwsnStack::Configure(const EccwsnScenario& scenario)
{
    const auto routing = EccwsnRouting::Create(scenario.routing);
    const auto thread = DynamicCast<EccwsnThreadMac>(m_mac);
    const bool joins = routing->NeedsJoining();
    if (joins && (thread || m_mac->GetReach() != EccwsnMac::Reach::MESH))
    {
        throw eccwsn::InputError("network.routing: " + scenario.routing +
                                 " needs nodes that all hear their neighbours, which " +
                                 scenario.mac + " does not have. Try tsch, lpl or always-on.");
    }
    if (thread && scenario.neighbourKeys)
    {
        throw eccwsn::InputError(
            "traffic.peers: on thread a leaf hears only its parent. Try tsch, lpl or always-on.");
    }
    const MacFormat format{scenario.longAddresses.value_or(joins),
                           scenario.linkSecurity.value_or(thread != nullptr) &&
                               m_mac->GetOwnCipherWork().empty()};
    if (!m_mac->FollowsFormat() && (format.longAddresses || format.secured))
    {
        throw eccwsn::InputError(
            format.secured
                ? "network.link_security: " + scenario.mac + " has none. Set it to false."
                : "network.addresses: " + scenario.mac + " has no long ones. Set it to \"short\".");
    }
    if (format.secured && scenario.outsider)
    {
        EccwsnLogbook::Get().Warn(
            "The outsider is given the link layer's key, as if it had captured a node. Without "
            "that key, its frames would end at the first hop.");
    }
    m_mac->SetAttribute("LongAddresses", BooleanValue(format.longAddresses));
    m_mac->SetAttribute("LinkSecurity", BooleanValue(format.secured));
    m_mac->SetAttribute("Joining", BooleanValue(joins));
    if (DynamicCast<EccwsnTschMac>(m_mac))
    {
        m_mac->SetAttribute("BackoffInAllCells",
                            BooleanValue(scenario.backoffInAllCells.value_or(joins)));
    }
    if (const auto lorawan = DynamicCast<EccwsnLorawanMac>(m_mac))
    {
        lorawan->SetGateways(scenario.gateways);
    }
    m_routing = m_mac->GetReach() == EccwsnMac::Reach::WIRED || !HasIp() ? nullptr : routing;

    for (uint32_t index = 0; index < m_stations.size(); ++index)
    {
        m_relays.push_back(thread ? scenario.routers.contains(index)
                                  : index < scenario.nodes.size());
    }
    if (thread)
    {
        thread->SetRouters(m_relays);
    }
}

void
EccwsnStack::BillWork(const EccwsnScenario& scenario)
{
    const bool hasOwnCipher = !m_mac->GetOwnCipherWork().empty();
    const bool secured = hasOwnCipher || m_mac->GetFormat().secured;
    const bool billsStack = scenario.stackCycles.value_or(
        secured || (m_routing && m_routing->NeedsJoining()) || DynamicCast<EccwsnLplMac>(m_mac) ||
        DynamicCast<EccwsnThreadMac>(m_mac));
    if (!billsStack && !secured)
    {
        return;
    }
    if (!m_mac->FollowsFormat() && !hasOwnCipher)
    {
        EccwsnLogbook::Get().Warn(
            scenario.mac + " does not tell of its frames, so the stack's own work is not billed.");
    }
    NodeContainer nodes; // The outsider's work is free.
    for (uint32_t index = 0; index < scenario.nodes.size(); ++index)
    {
        nodes.Add(m_stations[index].node);
    }
    EccwsnBillLinkWork(*m_mac, nodes, billsStack);
}

void
EccwsnStack::InstallWireless(const EccwsnScenario& scenario, const LinkModel& links)
{
    NetDeviceContainer devices;
    std::vector<LinkGraph::Radio> radios;
    int64_t stream = SIXLOWPAN_STREAMS;
    for (uint32_t index = 0; index < m_stations.size(); ++index)
    {
        const auto& [node, radio] = m_stations[index];
        const auto device = SixLowPanDevice::Make();
        if (index < scenario.nodes.size())
        {
            const auto& limits = scenario.nodes[index].hardware->device.reassembly;
            device->SetAttribute("FragmentExpirationTimeout", TimeValue(Seconds(limits.timeout_s)));
            device->SetAttribute("FragmentReassemblyListSize",
                                 UintegerValue(std::min<size_t>(limits.packets, UINT16_MAX)));
        }
        node->AddDevice(device);
        device->SetNetDevice(m_mac->GetDevice(index, m_sink));
        device->AddContext(0, Ipv6Prefix("fd00::", 64), true, Time::Max() - Simulator::Now());
        stream += device->AssignStreams(stream);
        AddInterface(device, 0);
        devices.Add(device);
        radios.push_back(
            {node, static_cast<double>(radio->GetTxPowerDbm()), radio->GetSensitivityDbm()});
    }
    const auto hub =
        m_mac->GetReach() == EccwsnMac::Reach::STAR ? std::optional(m_sink) : std::nullopt;
    m_routing->Install(
        {m_mac, devices, m_sink, {links, radios, m_mac->GetChannels(), hub}, m_relays});
    m_routing->AssignStreams(ROUTING_STREAMS);
    if (m_mac->TakesShortcuts())
    {
        CompressedUdp::Install(*m_routing);
    }
}

void
EccwsnStack::InstallWired()
{
    m_starParents.assign(m_stations.size(), m_sink);
    m_starParents[m_sink].reset();
    m_mac->SetParents(m_starParents);
    const auto hub = CreateObject<HubRouting>(m_stations.size() - 1, GetAddress(m_sink, m_sink));
    m_stations[m_sink].node->GetObject<Ipv6>()->SetRoutingProtocol(hub);
    for (uint32_t index = 0; index < m_stations.size(); ++index)
    {
        const auto ipv6 = m_stations[index].node->GetObject<Ipv6>();
        ipv6->SetAttribute("StrongEndSystemModel", BooleanValue(false));
        if (index != m_sink)
        {
            AddInterface(m_mac->GetDevice(m_sink, index), index);
            hub->AddSpoke(GetAddress(index, m_sink), m_mac->GetDevice(m_sink, index));
            const uint32_t interface = AddInterface(m_mac->GetDevice(index, m_sink), index);
            Ipv6StaticRoutingHelper().GetStaticRouting(ipv6)->SetDefaultRoute(
                GetAddress(m_sink, index),
                interface);
        }
    }
}

bool
EccwsnStack::HasIp() const
{
    return m_mac->GetReach() != EccwsnMac::Reach::OWN;
}

void
EccwsnStack::AskForParents()
{
    m_starParents.resize(m_stations.size());
    for (uint32_t station = 0; station < m_stations.size(); ++station)
    {
        m_starParents[station] = m_mac->GetOwnParent(station);
    }
}

void
EccwsnStack::Remove(uint32_t station)
{
    m_mac->Stop(station);
    if (!HasIp())
    {
        AskForParents();
        return;
    }
    if (m_routing)
    {
        const auto phy = m_mac->GetPhy(station);
        phy->GetChannel()->RemoveRx(phy);
        m_routing->Remove(station);
        return;
    }
    m_starParents.at(station).reset();
    if (station == m_sink)
    {
        std::ranges::fill(m_starParents, std::nullopt);
    }
    m_mac->SetParents(m_starParents);
}

void
EccwsnStack::Reboot(uint32_t station)
{
    m_mac->Reboot(station);
    if (m_routing)
    {
        m_routing->Reboot(station);
    }
}

Ptr<EccwsnMac>
EccwsnStack::GetMac() const
{
    return m_mac;
}

Ptr<EccwsnRouting>
EccwsnStack::GetRouting() const
{
    return m_routing;
}

const EccwsnMac::Parents&
EccwsnStack::GetParents() const
{
    return m_routing ? m_routing->GetParents() : m_starParents;
}

uint32_t
EccwsnStack::GetHops(uint32_t station) const
{
    return m_routing ? m_routing->GetHops(station) : m_starParents.at(station).has_value();
}

std::vector<uint32_t>
EccwsnStack::GetNeighbours(uint32_t station) const
{
    std::vector<uint32_t> neighbours;
    if (m_routing)
    {
        std::ranges::transform(m_routing->GetMesh().graph.GetEdges(station),
                               std::back_inserter(neighbours),
                               &LinkGraph::Edge::neighbor);
    }
    return neighbours;
}

Ipv6Address
EccwsnStack::GetAddress(uint32_t station, uint32_t peer) const
{
    if (!HasIp())
    {
        return EccwsnTransport::GetAddress(*m_stations.at(station).node);
    }
    if (!m_routing && station == m_sink)
    {
        peer = m_sink == 0 ? 1 : 0; // IPv6 seeks its own address from the first interface on.
    }
    const uint32_t wiredSubnet = station == m_sink ? peer : station;
    return Ipv6Address::MakeAutoconfiguredAddress(m_mac->GetDevice(station, peer)->GetAddress(),
                                                  MakePrefix(m_routing ? 0 : wiredSubnet));
}

Ipv6Address
EccwsnStack::GetLinkLocalAddress(uint32_t station) const
{
    return Ipv6Address::MakeAutoconfiguredLinkLocalAddress(
        m_mac->GetDevice(station, m_sink)->GetAddress());
}

} // namespace ns3
