#include "commands.h"
#include "eccwsn/crypto/catalog.h"
#include "eccwsn/crypto/model.h"
#include "eccwsn/crypto/specimens.h"
#include "eccwsn/device/battery.h"
#include "eccwsn/device/device.h"
#include "eccwsn/device/internal/parties.h"
#include "eccwsn/device/load_scheme.h"

#include <filesystem>

namespace eccwsn::models {
namespace {

/// Zero stands for a number that the file need not give.
Json known(double value)
{
    return value > 0 ? Json(value) : Json();
}

Json known(size_t value)
{
    return value > 0 ? Json(value) : Json();
}

Json variant_record(const std::string& name)
{
    const auto scheme = crypto::Scheme::parse(name);
    Json record{{"example", scheme.name},
                {"curve", scheme.curve},
                {"kem", scheme.kem},
                {"needs_curve", !scheme.curve.empty()}};
    record.update(security_record(scheme.security()));
    return record;
}

Json protocol_record(const crypto::ProtocolInfo& protocol)
{
    Json record{{"name", protocol.name},
                {"description", protocol.description},
                {"key_exchange", protocol.key_exchange},
                {"options", protocol.options},
                {"variants", Json::array()}};
    record.update(variant_record(std::string(protocol.name)));
    if (protocol.adapt)
        for (const std::string& name : crypto::variants_of(protocol))
            record["variants"].push_back(variant_record(name));
    return record;
}

Json curve_record(const crypto::CurveInfo& curve)
{
    return {{"name", curve.name},
            {"description", curve.description},
            {"security_bits", curve.security_bits},
            {"nist_security_bits", known(size_t{curve.nist_bits})},
            {"order_bits", curve.order_bits},
            {"field_bytes", curve.field_bytes},
            {"has_transform", curve.has_transform},
            {"default_fixed_base", curve.default_fixed_base},
            {"default_variable_base", curve.default_variable_base}};
}

Json multiplier_record(const crypto::MultiplierInfo& multiplier)
{
    return {{"name", multiplier.name},
            {"description", multiplier.description},
            {"serves_variable_base", multiplier.serves_variable_base},
            {"has_table", multiplier.has_table},
            {"constant_time", multiplier.constant_time},
            {"only_curve", multiplier.only_curve},
            {"parameters", multiplier.parameters},
            {"default_window_bits", multiplier.default_window_bits},
            {"resists_simple_power", multiplier.resists.simple_power},
            {"resists_differential_power", multiplier.resists.differential_power},
            {"resists_faults", multiplier.resists.faults}};
}

Json device_record(const device::Device& device)
{
    return {{"name", device.name},
            {"description", device.description},
            {"processor", device.mcu.processor},
            {"clock_hz", known(device.mcu.clock_hz)},
            {"flash_bytes", known(device.mcu.flash_bytes)},
            {"ram_bytes", known(device.mcu.ram_bytes)}};
}

Json battery_record(const device::Battery& battery)
{
    return {{"name", battery.name},
            {"description", battery.description},
            {"capacity_mah", battery.capacity_c / device::coulombs_per_mah},
            {"voltage_v", battery.is_ideal() ? Json() : Json(battery.voltage_v(0))}};
}

Json origin_record(const device::Origin& origin)
{
    Json figures = Json::array();
    for (const auto& figure : origin.figures) {
        figures.push_back({{"key", figure.key},
                           {"text", figure.text},
                           {"value", figure.value},
                           {"unit", figure.unit},
                           {"provenance", name_of(figure.provenance)},
                           {"range", figure.range ? Json(figure.range->text) : Json()},
                           {"source", figure.source}});
    }
    return {{"files", origin.files}, {"notes", origin.notes}, {"figures", figures}};
}

} // namespace

Json security_record(const crypto::Security& security)
{
    static constexpr std::array secrecy{"no", "weak", "yes"};
    return {{"security_bits", security.bits},
            {"curve_security_bits", known(size_t{security.curve_bits})},
            {"nist_security_bits", known(size_t{security.nist_bits})},
            {"security_after_capture_bits", security.after_capture_bits()},
            {"encrypts", security.encrypts},
            {"authenticates_sender", security.authenticates_sender},
            {"forward_secrecy", secrecy.at(static_cast<size_t>(security.forward_secrecy))},
            {"constant_time", security.constant_time},
            {"detects_tampering", security.detects_tampering},
            {"rejects_replays", security.rejects_replays},
            {"post_quantum", security.post_quantum},
            {"standard", security.standard.empty() ? Json() : Json(security.standard)},
            {"modelled", security.modelled}};
}

Json list_all(const Json& /*request*/)
{
    Json all;
    for (const auto& protocol : crypto::protocols()) all["protocols"].push_back(protocol_record(protocol));
    for (const auto& curve : crypto::curves()) all["curves"].push_back(curve_record(curve));
    for (const auto& kem : crypto::kems())
        all["kems"].push_back(
            {{"name", kem.name}, {"description", kem.description}, {"security_bits", kem.security_bits}});
    for (const auto& method : crypto::multipliers()) all["multipliers"].push_back(multiplier_record(method));
    for (const auto& name : device::shipped_devices())
        all["devices"].push_back(device_record(device::load_device(name)));
    for (const auto& name : device::shipped_batteries())
        all["batteries"].push_back(battery_record(device::load_battery(name)));
    return all;
}

Json describe_scheme(const Json& request)
{
    const auto scheme = device::load_scheme(request.at("scheme"));
    const size_t payload_bytes = payload_bytes_of(request);
    Json record{{"scheme", scheme.name},
                {"resolved", scheme.resolved()},
                {"protocol", scheme.protocol},
                {"curve", scheme.curve},
                {"kem", scheme.kem},
                {"rekeys", scheme.rekeys()},
                {"renews", scheme.renews()},
                {"files", scheme.model ? scheme.model->files() : std::vector<std::string>{}},
                {"overhead_bytes", scheme.sealed_bytes(payload_bytes) - payload_bytes}};
    record.update(security_record(scheme.security()));
    record["notes"] = device::remarks_on(scheme);
    const auto curve = std::ranges::find(crypto::curves(), scheme.curve, &crypto::CurveInfo::name);
    if (curve != crypto::curves().end() && !scheme.model) {
        record["sizes"] = {{"point", crypto::point_bytes(scheme)},
                           {"scalar", (curve->order_bits + 7) / 8},
                           {"abscissa", curve->field_bytes},
                           {"digest", curve->hash == crypto::HashFunction::sha1 ? 20 : 32}};
    }
    return record;
}

Json describe_device(const Json& request)
{
    auto device = device::load_device(request.at("device"), overrides_of(request));
    const std::string& calibration = device.mcu.calibration_file;
    if (std::error_code error; std::filesystem::exists(calibration, error))
        device.origin.files.push_back(calibration);

    Json record = device_record(device);
    record.update({{"calibration_file", calibration},
                   {"mains", device.supply.mains},
                   {"voltage_v", device.supply.voltage_v},
                   {"active_a", device.mcu.active_a}});
    record.update(origin_record(device.origin));
    return record;
}

Json describe_battery(const Json& request)
{
    const auto battery = device::load_battery(request.at("battery"), overrides_of(request));
    Json record = battery_record(battery);
    record.update(origin_record(battery.origin));
    if (request.contains("cutoff_v"))
        record["usable_mah"] =
            battery.usable_charge_c(request.at("cutoff_v"), request.at("peak_a")) / device::coulombs_per_mah;
    return record;
}

} // namespace eccwsn::models
