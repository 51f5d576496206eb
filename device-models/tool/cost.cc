#include "commands.h"
#include "eccwsn/crypto/dry_run.h"
#include "eccwsn/crypto/input_error.h"
#include "eccwsn/device/cost_model.h"
#include "eccwsn/device/internal/parties.h"
#include "eccwsn/device/load_scheme.h"

namespace eccwsn::models {
namespace {

using crypto::Role;

std::vector<Work> multiplications(const crypto::Scheme& scheme, uint64_t seed, crypto::ByteView scalar)
{
    std::vector<Work> all;
    for (auto& product : crypto::dry_run_multiplication(scheme, seed, scalar)) {
        all.push_back({std::string(name_of(product.kind)), Role::initiator, crypto::Recurrence::once, 0,
                       std::move(product.work)});
    }
    return all;
}

/// A built-in scheme's step is one party's, and writes to the other.
crypto::Contribution sole_contribution(const crypto::DryRunStep& done)
{
    const crypto::Step& step = done.step;
    const bool is_sensors = done.role == Role::initiator;
    crypto::Contribution part{is_sensors ? crypto::sensor_party : crypto::sink_party, step.work};
    for (const auto& message :
         done.call == crypto::Call::seal ? std::vector(1, step.report) : step.messages())
        if (!message.empty())
            part.messages.push_back({is_sensors ? crypto::sink_party : crypto::sensor_party, message.size()});
    return part;
}

/// A row for each step of the sensor or the sink, with what crosses the radio. Behind it stand the rows of
/// the third parties that it waits for.
std::vector<Work> protocol_steps(const crypto::Scheme& scheme, size_t payload_bytes, uint64_t seed)
{
    std::vector<Work> all;
    for (const auto& done : crypto::dry_run_steps(scheme, payload_bytes, seed)) {
        const crypto::Step& step = done.step;
        const size_t own = all.size();
        all.push_back({step.name, done.role, done.recurrence, 0, step.work, step.remote_s,
                       done.role == Role::initiator ? crypto::sensor_party : crypto::sink_party});
        auto parts = done.contributions;
        if (parts.empty()) parts.push_back(sole_contribution(done));
        for (const auto& [party, work, messages, steps] : parts) {
            for (const auto& [recipient, bytes] : messages) {
                if (party == crypto::sensor_party || recipient == crypto::sensor_party)
                    all[own].bytes_sent += bytes;
            }
            if (party > crypto::sink_party) {
                all.push_back({step.name, done.role, done.recurrence, 0, work, 0, party, messages});
            } else {
                all[own].messages = messages;
            }
        }
    }
    return all;
}

Json step_record(const Work& work, const device::Cost& cost, const device::Device& device)
{
    Json record{{"name", work.name},
                {"role", name_of(work.role)},
                {"recurs", name_of(work.recurrence)},
                {"cycles", std::llround(cost.cycles)},
                {"time_s", cost.time_s},
                {"energy_j", cost.charge_c * device.supply.voltage_v},
                {"bytes_sent", work.bytes_sent},
                {"third_party_s", work.third_party_s},
                {"accelerator_cycles", cost.accelerator_cycles},
                {"source", name_of(cost.provenance)}};
    record.update(counts_record(work.operation));
    return record;
}

Json terms_record(const std::vector<device::Term>& terms, const device::Device& device)
{
    Json records = Json::array();
    for (const auto& [operation, each, source, times] : terms) {
        records.push_back({{"operation", operation},
                           {"times", times},
                           {"time_s", times * each.time_s},
                           {"energy_j", times * each.charge_c * device.supply.voltage_v},
                           {"source", source}});
    }
    return records;
}

Json unpriced_record(const Work& work, const crypto::Scheme& scheme, device::Provenance provenance)
{
    Json record = step_record(work, {.provenance = provenance}, {});
    for (const char* key : {"cycles", "time_s", "energy_j", "accelerator_cycles"}) record[key] = nullptr;
    const device::Device any = device::load_device("gateway");
    record["terms"] =
        terms_record(device::CostModel(any, scheme, Role::responder).terms(work.operation), any);
    for (Json& term : record["terms"])
        term.update(
            {{"time_s", nullptr}, {"energy_j", nullptr}, {"source", "none: it has no cost for this party"}});
    return record;
}

Json third_party_record(const Work& work, const crypto::Scheme& scheme, const device::Participant& party)
{
    const auto cost = device::price_at(scheme, work.party, work.operation);
    Json record = cost && party.device ? step_record(work, *cost, *party.device)
                                       : unpriced_record(work, scheme, device::Provenance::assumed);
    if (party.device)
        record["terms"] = terms_record(device::terms_at(scheme, work.party, work.operation), *party.device);
    record["role"] = "third-party";
    return record;
}

/// Who does the step, and to whom it writes.
Json parties_record(const Work& work, const std::vector<device::Participant>& parties)
{
    Json messages = Json::array();
    for (const auto& [recipient, bytes] : work.messages)
        messages.push_back({{"to", parties.at(recipient).name}, {"bytes", bytes}});
    return {{"party", parties.at(work.party).name}, {"messages", std::move(messages)}};
}

Json party_record(const device::Participant& party, size_t table_bytes)
{
    return {{"name", party.name},
            {"device", party.device ? Json(party.device->name) : Json()},
            {"stored_bits", party.stored_bits ? Json(*party.stored_bits) : Json()},
            {"table_bits", 8 * table_bytes}};
}

/// Null without a calibration.
Json prices_record(const device::Device& device, const crypto::Scheme& scheme)
{
    Json record;
    if (device.mcu.instant || device.mcu.processor.empty()) return record;
    if (const auto prices = device::load_calibration(device.mcu).prices(scheme)) {
        for (unsigned i = 0; i < crypto::primitive_count; ++i) {
            if (!prices->absent[i])
                record[name_of(static_cast<crypto::Primitive>(i))] = prices->cycles_each.at(i);
        }
    }
    return record;
}

void count_parts(Json& counts, const crypto::Operation& work, double share = 1)
{
    const auto add = [&](std::string_view name, double times) {
        const double sum = counts.value(name, 0.0) + times;
        counts[name] = sum == std::floor(sum) ? Json(std::llround(sum)) : Json(sum);
    };
    for (const auto& name : work.stated) add(name, share);
    for (const auto& part : work.parts) {
        if (part.kind != crypto::OperationKind::step) add(name_of(part.kind), share * part.share);
        count_parts(counts, part, share * part.share);
    }
}

} // namespace

const char* name_of(Role role)
{
    return role == Role::initiator ? "initiator" : "responder";
}

const char* name_of(crypto::Recurrence recurrence)
{
    static constexpr std::array names{"once", "each-renewal", "each-rekey", "each-report"};
    return names.at(static_cast<size_t>(recurrence));
}

std::vector<Work> work_of(const crypto::Scheme& scheme, size_t payload_bytes, uint64_t seed,
                          crypto::ByteView scalar)
{
    return scheme.is_multiplication() ? multiplications(scheme, seed, scalar)
                                      : protocol_steps(scheme, payload_bytes, seed);
}

Json memory_record(const std::optional<device::Footprint>& footprint, const device::Mcu& mcu)
{
    const auto needed = footprint.value_or(device::Footprint{});
    const auto bytes = [&](size_t count) { return footprint ? Json(count) : Json(); };
    return {{"flash_bytes", bytes(needed.flash_bytes)},
            {"ram_bytes", bytes(needed.ram_bytes)},
            {"stack_bytes", bytes(needed.stack_bytes)},
            {"table_bytes", bytes(needed.table_bytes)},
            {"flash_available_bytes", bytes(mcu.flash_bytes - mcu.os_flash_bytes)},
            {"ram_available_bytes", bytes(mcu.ram_bytes - mcu.os_ram_bytes)}};
}

Json counts_record(const crypto::Operation& work)
{
    Json primitives = Json::object(), operations = Json::object();
    const crypto::Counts counts = work.total();
    for (unsigned i = 0; i < crypto::primitive_count; ++i) {
        if (counts.of.at(i) != 0) primitives[name_of(static_cast<crypto::Primitive>(i))] = counts.of.at(i);
    }
    count_parts(operations, work);
    return {{"primitives", std::move(primitives)}, {"operations", std::move(operations)}};
}

Json cost(const Json& request)
{
    const std::string text = request.at("scheme");
    const auto scheme =
        device::names_protocol_file(text) ? device::load_scheme(text) : crypto::parse_workload(text);
    const bool bare = scheme.is_multiplication();
    const auto device = device::load_device(request.at("device"), overrides_of(request));
    const size_t payload_bytes = bare ? 0 : payload_bytes_of(request);
    const auto seed = request.value("seed", uint64_t{1});
    const auto scalar = request.value("scalar", crypto::Bytes{});
    if (!bare && !scalar.empty()) throw InputError("scalar: only multiply:CURVE[:METHOD] takes one.");

    const device::CostModel model(device, scheme, Role::initiator, payload_bytes);
    std::vector<std::string> notes = model.notes();
    const bool has_own_sink = request.contains("sink_device");
    const auto sink_device = has_own_sink ? device::load_device(request.at("sink_device")) : device;
    std::optional<device::CostModel> responder;
    bool responder_is_priced = true;
    try {
        if (!bare) responder.emplace(sink_device, scheme, Role::responder, payload_bytes);
    } catch (const InputError& error) {
        if (has_own_sink) throw;
        notes.push_back(std::string("This device could not be the responder: ") + error.what());
        responder_is_priced = !scheme.model; // A paper often times the sink's pairings on no sensor.
    }
    if (has_own_sink && responder) {
        for (const auto& note : responder->notes())
            if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }

    auto parties = device::parties_of(scheme);
    parties.at(crypto::sensor_party).device = device;
    parties.at(crypto::sink_party).device = sink_device;
    Json steps = Json::array();
    device::Provenance provenance = model.provenance();
    double longest_s = 0;
    for (const auto& work : work_of(scheme, payload_bytes, seed, scalar)) {
        if (work.party > crypto::sink_party) {
            steps.push_back(third_party_record(work, scheme, parties.at(work.party)));
        } else if (work.role == Role::responder && !responder_is_priced) {
            steps.push_back(unpriced_record(work, scheme, model.provenance()));
        } else {
            const device::CostModel& own = work.role == Role::responder && responder ? *responder : model;
            const device::Cost cost = own.price(work.operation);
            const device::Device& place = work.role == Role::responder ? sink_device : device;
            steps.push_back(step_record(work, cost, place));
            steps.back()["terms"] = terms_record(own.terms(work.operation), place);
            provenance = std::max(provenance, cost.provenance);
            if (work.role == Role::initiator) longest_s = std::max(longest_s, cost.time_s);
        }
        steps.back().update(parties_record(work, parties));
    }

    Json record{{"scheme", scheme.name},          {"resolved", model.resolved()},  {"device", device.name},
                {"payload_bytes", payload_bytes}, {"source", name_of(provenance)}, {"notes", notes},
                {"longest_step_s", longest_s}};
    record.update(memory_record(model.footprint(), device.mcu));
    record.update(security_record(model.security(scheme.security())));
    record["cycles_each"] = prices_record(device, scheme);
    record["curve"] = scheme.curve.empty() ? Json() : Json(scheme.arithmetic());
    for (size_t party = 0; party < parties.size(); ++party)
        record["parties"].push_back(party_record(parties[party], device::table_bytes_at(scheme, party)));
    record["steps"] = steps;
    return record;
}

} // namespace eccwsn::models
