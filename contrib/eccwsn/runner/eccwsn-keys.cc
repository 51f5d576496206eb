// SPDX-License-Identifier: GPL-2.0-only

// The keys of a scenario that reach the simulation. A row here is all that a key needs: the
// request, EccwsnScenario::Check, Python's schema and the manual (by scripts/keys) follow.

#include "eccwsn/crypto/input_error.h"
#include "internal/key.h"

#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/eccwsn-mac.h"
#include "ns3/eccwsn-routing.h"
#include "ns3/unit-disk-link-model.h"

#include <dlfcn.h>
#include <filesystem>

namespace ns3::keys
{

namespace
{

constexpr double MILLISECOND = 1e-3;
constexpr double DAY = 86400;
constexpr double YEAR = 365.25 * DAY;

/// @return Numbers in `unit`, which is empty or one that eccwsn/scenario/keys.py knows.
Kind
Number(const std::string& unit, double least, double most)
{
    return {.type = Kind::NUMBER, .unit = unit, .least = least, .most = most};
}

/// @return The same, without fractions.
Kind
Whole(const std::string& unit, double least, double most)
{
    return {.type = Kind::NUMBER, .unit = unit, .least = least, .most = most, .whole = true};
}

/// @return Shares from 0 to `most`.
Kind
Share(double most)
{
    return {.type = Kind::SHARE, .most = most};
}

/// @return Words, which set a text, or by their place an enum or a truth value.
Kind
Choice(const std::vector<std::string>& choices)
{
    return {.type = Kind::CHOICE, .choices = choices};
}

/// Throws if the links are a unit disk. Measured links only ignore the keys of path loss.
void
RefuseUnitDisk(const EccwsnScenario& scenario)
{
    if (DynamicCast<UnitDiskLinkModel>(scenario.links))
    {
        throw eccwsn::InputError("it does not go with network.range. Leave out one of them.");
    }
}

/// @return A parameter of the log-distance model.
Target
PathLoss(const std::string& attribute)
{
    return {.set = [=](EccwsnScenario& scenario, const Value& value) {
        RefuseUnitDisk(scenario);
        scenario.links->SetAttributeFailSafe(attribute, DoubleValue(value.number));
    }};
}

/// Takes the parameters of the log-distance model that were measured in an environment.
void
SetEnvironment(EccwsnScenario& scenario, const Value& value)
{
    RefuseUnitDisk(scenario);
    if (value.text != "open" && DynamicCast<LogDistanceLinkModel>(scenario.links))
    {
        scenario.links = value.text == "indoor" ? LogDistanceLinkModel::CreateIndoor()
                                                : LogDistanceLinkModel::CreateOutdoor();
    }
}

/// Puts a unit disk in the place of the log-distance model.
void
SetRange(EccwsnScenario& scenario, const Value& value)
{
    if (DynamicCast<MeasuredLinkModel>(scenario.links))
    {
        throw eccwsn::InputError("it does not go with measured links. Leave out one of them.");
    }
    scenario.links =
        CreateObjectWithAttributes<UnitDiskLinkModel>("RangeM", DoubleValue(value.number));
}

/// @return A parameter of the unit disk.
Target
UnitDisk(const std::string& attribute)
{
    return {.set = [=](EccwsnScenario& scenario, const Value& value) {
        if (!scenario.links->SetAttributeFailSafe(attribute, DoubleValue(value.number)))
        {
            throw eccwsn::InputError("it needs network.range.");
        }
    }};
}

/// @return The share of frames that the link model loses on every link.
Target
FrameLoss()
{
    return {.set =
                [](EccwsnScenario& scenario, const Value& value) {
                    scenario.links->SetAttribute("FrameLoss", DoubleValue(value.number));
                },
            .get = Attribute("ns3::LinkModel", "FrameLoss").get};
}

/// Loads a shared library for good, so that its TypeIds are found.
void
LoadLibrary(EccwsnScenario& /* scenario */, const Value& value)
{
    if (!dlopen(std::filesystem::absolute(value.text).c_str(), RTLD_NOW | RTLD_GLOBAL))
    {
        throw eccwsn::InputError(dlerror() + std::string(". Build it against this eccwsn."));
    }
    Config::SetDefault("ns3::EccwsnMac::Shortcuts", BooleanValue(false)); // Its code may trace.
}

/// @return One of the outsider's coordinates.
Target
OutsiderAt(double Vector::* axis)
{
    return {.set = [=](EccwsnScenario& scenario, const Value& value) {
        auto& position = scenario.outsider.value().position;
        position.emplace(position.value_or(Vector())).*axis = value.number;
    }};
}

/// Gives one node a power of its own.
void
SetTxPower(const NodeInProgress& node, const Value& value)
{
    Store(node.scenario.txPowersDbm[node.index], value);
}

/// @return A flag that puts a node into a set of the scenario.
Target
Member(std::set<uint32_t> EccwsnScenario::* set)
{
    return {.setOnNode = [=](const NodeInProgress& node, const Value& value) {
        if (value.number != 0)
        {
            (node.scenario.*set).insert(node.index);
        }
    }};
}

/// Replaces the device's figure.
void
SetSensorEnergy(const NodeInProgress& node, const Value& value)
{
    node.hardware.device.sensor_energy_j = value.number;
}

/// @return A figure of the harvester of every node whose battery is rechargeable.
Target
Harvester(double EccwsnHarvester::Design::* figure)
{
    const auto set = [=](const NodeInProgress& node, const Value& value) {
        if (const auto& battery = node.hardware.battery; battery && battery->recharging)
        {
            auto& harvester = node.hardware.harvester;
            harvester.emplace(harvester.value_or(EccwsnHarvester::Design())).*figure = value.number;
        }
    };
    return {.setOnNode = set, .get = [=](const EccwsnScenario&) {
                const double usual = EccwsnHarvester::Design().*figure;
                return usual > 0 ? std::optional(Value{usual}) : std::nullopt;
            }};
}

} // namespace

const std::vector<Key>&
GetAll()
{
    using S = EccwsnScenario;
    const Kind flag{.type = Kind::FLAG};
    const Kind mac{.type = Kind::CHOICE, .choices = EccwsnMac::GetNames(), .typeIds = true};
    const Kind routing{.type = Kind::CHOICE, .choices = EccwsnRouting::GetNames(), .typeIds = true};
    const Kind txPower = Whole("dbm", -32, 31);
    const Kind coordinate = Number("m", -1e9, 1e9);
    // A timer looks two periods ahead.
    const Kind period = Number("s", MILLISECOND, 20 * YEAR);
    Kind periodOrNever = period;
    periodOrNever.never = true;

    // clang-format off
    static const std::vector<Key> keys{
        {"groups.tx_power", txPower, {.setOnNode = SetTxPower},
         "In place of `network.tx_power`."},
        {"groups.router", flag, Member(&S::routers),
         "On [`thread`](thread.md), the node listens and relays, on mains power."},
        {"groups.gateway", flag, Member(&S::gateways),
         "On [`lorawan`](lorawan.md), the node is one more gateway, and no sensor."},

        {"network.mac", mac, Field(&S::mac),
         "The link layer: see [networks](network.md)."},
        {"network.routing", routing, Field(&S::routing),
         "A [tree](links.md#routes) that costs nothing, or [RPL](rpl.md) with joining and repair."},
        {"network.addresses", Choice({"short", "long"}), Field(&S::longAddresses),
         "Of 16 or 64 bits. By default `long` under `rpl`, and otherwise `short`."},
        {"network.link_security", flag, Field(&S::linkSecurity),
         "[AES-CCM at every hop](network.md#link-security). By default only on `thread`."},
        {"network.stack_cycles", flag, Field(&S::stackCycles),
         "Whether [the stack's own work](network.md#the-stacks-own-work) is billed. By default under `rpl`, on `lpl`, `thread` and `lorawan`, and with link security."},
        {"network.library", {.type = Kind::PATH}, {.set = LoadLibrary},
         "A shared library with [a MAC of your own](#a-mac-of-your-own). Its code is run."},
        {"network.tx_power", txPower, Field(&S::txPowerDbm),
         "Within the radio's range. It selects the radio's current."},
        {"network.range", Number("m", 1e-3, 1e7), {.set = SetRange},
         "Links are a [unit disk](links.md#a-unit-disk) of this radius, in place of path loss."},
        {"network.interference_range", Number("m", 0, 1e7), UnitDisk("InterferenceRangeM"),
         "Up to here, a frame that is beyond `network.range` still disturbs others."},
        {"network.edge_loss", Share(1), UnitDisk("EdgeLoss"),
         "Frames lost at `network.range`. The loss falls with the square of the distance."},
        {"network.environment", Choice({"open", "indoor", "outdoor"}),
         {.set = SetEnvironment, .get = [](const S&) { return Value{}; }},
         "It sets the defaults of the next three: see [links](links.md)."},
        {"network.path_loss_exponent", Number("", 1, 10), PathLoss("Exponent"),
         "In the open, 3."},
        {"network.reference_loss", Number("db", 0, 200), PathLoss("ReferenceLossDb"),
         "At 1 m. In the open, 40.2 dB."},
        {"network.shadowing", Number("db", 0, 50), PathLoss("ShadowingDb"),
         "The standard deviation. In the open, 0 dB."},
        {"network.loss", Share(0.999), FrameLoss(),
         "Frames lost on every link."},
        {"network.slotframe", Whole("", 1, 65535), Attribute("ns3::TschSchedule", "UnicastSlotframe"),
         "On [`tsch`](tsch.md), the unicast slotframe's length in slots."},
        {"network.channels", Whole("", 4, 16), Attribute("ns3::TschSchedule", "Channels"),
         "On `tsch`, 16 or 4. With fewer, a node joins sooner."},
        {"network.backoff", Choice({"destination", "all-cells"}), Field(&S::backoffInAllCells),
         "On `tsch`, the shared cells that count. By default `all-cells` under `rpl`, as in Contiki-NG."},
        {"network.check_interval", Number("s", 0.02, 60), Attribute("ns3::EccwsnLplMac", "CheckInterval"),
         "On [`lpl`](lpl.md), between a node's checks of the channel."},
        {"network.phase_lock", flag, Attribute("ns3::EccwsnLplMac", "PhaseLock"),
         "On `lpl`, whether senders learn when their neighbours wake."},
        {"network.poll", Number("s", 0.01, DAY), Attribute("ns3::EccwsnThreadMac", "PollPeriod"),
         "On [`thread`](thread.md), between the polls of a leaf that expects nothing."},
        {"network.spreading_factor", Whole("", 7, 12), {.set = Attribute("ns3::EccwsnLorawanMac", "SpreadingFactor").set},
         "On [`lorawan`](lorawan.md), for all nodes. By default each gets its own from its link."},
        {"network.link_margin", Number("db", 0, 50), Attribute("ns3::EccwsnLorawanMac", "MarginDb"),
         "On `lorawan`, what a link must spare at the spreading factor that it gets."},
        {"network.confirmed", flag, Attribute("ns3::EccwsnLorawanMac", "Confirmed"),
         "On `lorawan`, whether frames are acknowledged and sent again."},
        {"network.capture", flag, Attribute("ns3::EccwsnLorawanMac", "Capture"),
         "On `lorawan`, whether the stronger of two colliding frames can survive."},
        {"network.rate", Number("bps", 100, 1e11), Attribute("ns3::EccwsnPointToPointMac", "DataRate"),
         "On `point-to-point`."},
        {"network.delay", Number("s", 0, 3600), Attribute("ns3::EccwsnPointToPointMac", "Delay"),
         "On `point-to-point`."},

        {"traffic.period", Number("s", MILLISECOND, 30 * DAY), Field(&S::period),
         "Between a node's reports."},
        {"traffic.payload", Whole("bytes", 1, S::MAX_PAYLOAD_BYTES), Field(&S::payloadBytes),
         "Of a reading. On a radio a sealed report holds at most 1,232 bytes."},
        {"traffic.rekey", periodOrNever, Field(&S::rekey),
         "Between key exchanges."},
        {"traffic.renew", periodOrNever, Field(&S::renew),
         "Between renewals of `cert` and `aq` credentials."},
        {"traffic.downlink", periodOrNever, Field(&S::downlink),
         "Between the sink's [commands](network.md#commands) to each sensor."},
        {"traffic.peers", Choice({"sink", "neighbours"}), Field(&S::neighbourKeys),
         "With `neighbours`, nodes also exchange keys with each neighbour."},
        {"traffic.sensor_energy", Number("j", 0, 1e6), {.setOnNode = SetSensorEnergy},
         "For each reading. By default the device's."},

        {"harvester.power", Number("w", 1e-9, 100), Harvester(&EccwsnHarvester::Design::powerW),
         "Of a steady [source](harvesting.md), behind its charger."},
        {"harvester.area", Number("m2", 1e-8, 10), Harvester(&EccwsnHarvester::Design::areaM2),
         "Of a level panel, in the place of `harvester.power`. It needs `harvester.light`."},
        {"harvester.efficiency", Share(1), Harvester(&EccwsnHarvester::Design::efficiency),
         "From the light on the panel to the charger's output. The default is assumed."},

        {"outsider.period", period, Field(&S::outsider, &S::Outsider::period),
         "[The outsider](#an-outsider) attacks each sensor once a period."},
        {"outsider.replay", flag, Field(&S::outsider, &S::Outsider::replay),
         "Whether it sends overheard messages again."},
        {"outsider.forge", flag, Field(&S::outsider, &S::Outsider::forge),
         "Whether it makes up messages."},
        {"outsider.x", coordinate, OutsiderAt(&Vector::x),
         "Without a place, it stands 1 m from the sink."},
        {"outsider.y", coordinate, OutsiderAt(&Vector::y), "Likewise."},
        {"outsider.z", coordinate, OutsiderAt(&Vector::z), "Likewise."},

        {"lifetime.method", Choice({"extrapolate", "full"}), Field(&S::method),
         "`full` simulates every frame: see [lifetime](lifetime.md)."},
    };
    // clang-format on
    return keys;
}

} // namespace ns3::keys
