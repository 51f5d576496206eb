// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-population.h"

#include "../energy/internal/node-devices.h"
#include "../logbook/internal/stock-losses.h"
#include "eccwsn/crypto/input_error.h"
#include "internal/accounts.h"

#include "ns3/energy-source-container.h"
#include "ns3/names.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3
{

namespace
{

/// @return Whether `battery` is one, and can run out.
bool
IsFinite(Ptr<const EccwsnBattery> battery)
{
    return battery && std::isfinite(battery->GetUsableCharge());
}

} // namespace

EccwsnPopulation::EccwsnPopulation(const NodeContainer& nodes, EccwsnQuestion question)
{
    NodeContainer distinct;
    std::set<uint32_t> ids;
    std::for_each(nodes.Begin(), nodes.End(), [&](const auto& node) {
        if (ids.insert(node->GetId()).second)
        {
            distinct.Add(node);
        }
    });
    Adopt(distinct, std::move(question));

    if (std::ranges::none_of(m_members, IsFinite, &Member::battery) &&
        (m_members.empty() || m_question.until != EccwsnQuestion::Until::DURATION))
    {
        throw eccwsn::InputError("none of these nodes has a battery, so none dies. Install "
                                 "EccwsnHardwareHelper with one, "
                                 "or set ns3::EccwsnLifetime::Until to a duration.");
    }
    if (m_question.until == EccwsnQuestion::Until::PARTITION)
    {
        throw eccwsn::InputError(
            "ns3::EccwsnLifetime::Until: only the script's own routing knows of a partition. Try "
            "\"first-death\" or a share such as \"50%\".");
    }
}

void
EccwsnPopulation::Adopt(const NodeContainer& nodes, EccwsnQuestion question)
{
    m_question = std::move(question);
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        Member member{*node,
                      (*node)->GetObject<EccwsnBattery>(),
                      (*node)->GetObject<EccwsnCpu>(),
                      {}};
        if (member.battery)
        {
            const auto models =
                member.battery->FindDeviceEnergyModels(EccwsnRadioEnergyModel::GetTypeId());
            std::transform(
                models.Begin(),
                models.End(),
                std::back_inserter(member.radios),
                [](const auto& model) { return StaticCast<EccwsnRadioEnergyModel>(model); });
        }
        m_members.push_back(std::move(member));
        m_ids.push_back((*node)->GetId());
    }
}

void
EccwsnPopulation::Start()
{
    if (!m_accounts)
    {
        m_accounts = EccwsnAccounts::Open(*this);
        std::ranges::for_each(m_members, EccwsnWatchStockLosses, &Member::node);
        DoStart();
    }
}

void
EccwsnPopulation::DoStart()
{
    auto& logbook = EccwsnLogbook::Get();
    logbook.GetBackground().unknown = true;
    for (const auto& member : m_members)
    {
        for (const auto& sentence : EccwsnWarnOfUnbilledRadios(member.node))
        {
            logbook.Warn(sentence);
        }
        const auto sources = member.node->GetObject<energy::EnergySourceContainer>();
        if (sources && std::any_of(sources->Begin(), sources->End(), [&](const auto& source) {
                return source != member.battery;
            }))
        {
            logbook.Warn("A node has one of ns-3's own energy sources, which is neither "
                         "fast-forwarded nor counted. "
                         "Install its models on the battery of EccwsnHardwareHelper.");
        }
    }
    for (const uint32_t id : logbook.GetReporting().sensors)
    {
        if (std::ranges::find(m_ids, id) == m_ids.end())
        {
            throw eccwsn::InputError("node " + std::to_string(id) +
                                     " runs a sensor, but is not among the nodes given to "
                                     "EccwsnLifetime::Run. Give it all nodes.");
        }
    }
}

void
EccwsnPopulation::Remove(uint32_t node)
{
    if (const auto battery = GetBattery(node))
    {
        battery->Disconnect();
    }
    EccwsnSilence(GetNode(node));
}

void
EccwsnPopulation::Reboot(uint32_t node)
{
    throw eccwsn::InputError("node " + GetName(node) +
                             " cannot reboot: only the script knows what it keeps in RAM.");
}

const EccwsnQuestion&
EccwsnPopulation::GetQuestion() const
{
    return m_question;
}

uint32_t
EccwsnPopulation::GetN() const
{
    return m_members.size();
}

Ptr<Node>
EccwsnPopulation::GetNode(uint32_t index) const
{
    return m_members.at(index).node;
}

Ptr<EccwsnBattery>
EccwsnPopulation::GetBattery(uint32_t node) const
{
    return node < GetN() ? m_members[node].battery : GetNode(node)->GetObject<EccwsnBattery>();
}

const EccwsnStore*
EccwsnPopulation::GetChargedStore(uint32_t node) const
{
    const auto battery = GetBattery(node);
    const auto* store = battery ? battery->GetStore() : nullptr;
    return store && store->IsCharged() ? store : nullptr;
}

std::string
EccwsnPopulation::GetName(uint32_t node) const
{
    const std::string name = Names::FindName(GetNode(node));
    return name.empty() ? std::to_string(m_ids.at(node)) : name;
}

EccwsnPopulation::Route
EccwsnPopulation::GetRoute(uint32_t /* node */) const
{
    return {};
}

bool
EccwsnPopulation::IsSensor(uint32_t node) const
{
    return node != GetSinkIndex() &&
           (IsFinite(GetBattery(node)) ||
            EccwsnLogbook::Get().GetReporting().sensors.contains(m_ids.at(node)));
}

bool
EccwsnPopulation::HasOwnRadio(uint32_t node) const
{
    return !m_members.at(node).radios.empty();
}

std::optional<uint32_t>
EccwsnPopulation::GetSinkIndex() const
{
    const auto& sinks = EccwsnLogbook::Get().GetReporting().sinks;
    const auto sink = sinks.size() == 1 ? std::ranges::find(m_ids, *sinks.begin()) : m_ids.end();
    return sink != m_ids.end() ? std::optional<uint32_t>(sink - m_ids.begin()) : std::nullopt;
}

std::string
EccwsnPopulation::GetAdviceOnReach() const
{
    return "no route to the sink, and left out of every figure.";
}

double
EccwsnPopulation::GetCrowdedOccupancy() const
{
    return INFINITY;
}

bool
EccwsnPopulation::AreNodesIndependent() const
{
    return false; // Only the script knows who relays.
}

EccwsnPopulation::Formation
EccwsnPopulation::GetFormation() const
{
    return {};
}

EccwsnCounters
EccwsnPopulation::Read() const
{
    EccwsnCounters tally = EccwsnLogbook::Get().GetCounts(m_ids);
    tally[EccwsnCounters::SECONDS] = Simulator::Now().GetSeconds();
    for (uint32_t index = 0; index < GetN(); ++index)
    {
        const auto& [node, battery, cpu, radios] = m_members[index];
        if (battery)
        {
            std::ranges::copy(battery->GetLedger(), &tally.At(index, 0));
            tally.At(index, EccwsnCounters::DRAWN) = battery->GetDrawnCharge();
            tally.At(index, EccwsnCounters::LOAD) = battery->GetLoadCharge();
            const auto* store = battery->GetStore();
            tally.At(index, EccwsnCounters::OFF_SECONDS) =
                store ? store->GetHistory().offSeconds : 0;
        }
        tally.At(index, EccwsnCounters::CPU_SECONDS) = cpu ? cpu->GetBusyTime().GetSeconds() : 0;
        for (const auto& radio : radios)
        {
            const auto seconds = radio->GetSeconds();
            tally.At(index, EccwsnCounters::RADIO_SECONDS) +=
                seconds[EccwsnRadioEnergyModel::IDLE] + seconds[EccwsnRadioEnergyModel::RX] +
                seconds[EccwsnRadioEnergyModel::TX];
            for (size_t purpose = 0; purpose < EccwsnRadioEnergyModel::PURPOSES; ++purpose)
            {
                tally.At(index, EccwsnCounters::REPORT_RADIO_SECONDS + purpose) +=
                    radio->GetBookedSeconds(EccwsnRadioEnergyModel::Purpose(purpose));
            }
        }
    }
    return tally;
}

EccwsnAccounts&
EccwsnPopulation::GetAccounts() const
{
    NS_ABORT_MSG_UNLESS(m_accounts, "The population has not started");
    return *m_accounts;
}

} // namespace ns3
