#include "eccwsn/device/calibration.h"

#include "eccwsn/crypto/input_error.h"
#include "shipped.h"

#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace eccwsn::device {
namespace {

using PriceList = std::array<double, crypto::primitive_count>;

constexpr int calibration_format = 2;
/// The name in the file of the empty arithmetic, that of `none` and `psk`.
constexpr const char* no_curve = "symmetric";

std::string primitive_name(unsigned index)
{
    return std::string(crypto::name_of(static_cast<crypto::Primitive>(index)));
}

double total_price(const PriceList& prices, const crypto::Counts& counts)
{
    double sum = 0;
    for (unsigned i = 0; i < crypto::primitive_count; ++i)
        if (counts.of[i] != 0) sum += prices[i] * static_cast<double>(counts.of[i]); // few are
    return sum;
}

/// One line for each price, routine and program, which keeps the file short and its changes legible.
void write_lines(std::string& text, const nlohmann::json& value, size_t depth, size_t levels)
{
    if (!value.is_object() || value.empty() || levels == 0) {
        text += value.dump();
        return;
    }
    const char* separator = "{\n";
    for (const auto& [key, member] : value.items()) {
        text += std::exchange(separator, ",\n") + std::string(depth + 1, ' ') + '"' + key + "\": ";
        write_lines(text, member, depth + 1, key == "programs" ? 1 : levels - 1);
    }
    text += "\n" + std::string(depth, ' ') + "}";
}

InputError missing(const std::string& where)
{
    return InputError(where + ": is missing. Make it with `eccwsn calibrate DEVICE`.");
}

} // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramSize, flash_bytes, variable_bytes, stack_bytes, calls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodePiece, flash_bytes, variable_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoutineSize, stack_bytes, pieces)

void to_json(nlohmann::json& json, const Calibration::Arithmetic& arithmetic)
{
    json = {{"blend", arithmetic.blend},
            {"pieces", arithmetic.pieces},
            {"routines", arithmetic.routines},
            {"window_bytes", arithmetic.window_bytes},
            {"stall_s", nlohmann::json::object()}};
    const auto& [cycles, stall_s, absent, provenance] = arithmetic.prices;
    for (unsigned i = 0; i < crypto::primitive_count; ++i) {
        if (absent[i]) continue;
        json["cycles"][primitive_name(i)] = cycles[i];
        if (stall_s[i] != 0) json["stall_s"][primitive_name(i)] = stall_s[i];
    }
}

void from_json(const nlohmann::json& json, Calibration::Arithmetic& arithmetic)
{
    json.at("blend").get_to(arithmetic.blend);
    json.at("pieces").get_to(arithmetic.pieces);
    json.at("routines").get_to(arithmetic.routines);
    json.at("window_bytes").get_to(arithmetic.window_bytes);
    for (unsigned i = 0; i < crypto::primitive_count; ++i) {
        arithmetic.prices.absent[i] = !json.at("cycles").contains(primitive_name(i));
        arithmetic.prices.cycles_each[i] = json.at("cycles").value(primitive_name(i), 0.0);
        arithmetic.prices.stall_s_each[i] = json.at("stall_s").value(primitive_name(i), 0.0);
    }
}

namespace {

InputError refusal(const std::string& where, const std::string& cause)
{
    return InputError(where + ": " + cause + ". Make it again with `eccwsn calibrate DEVICE`.");
}

/// Format 1 gave a zero for what it had not timed. Only a curve's fitted frames can truly come out as zero.
void migrate_from_format_1(Prices& prices, bool has_curve)
{
    using enum crypto::Primitive;
    const auto place = [](crypto::Primitive primitive) { return static_cast<unsigned>(primitive); };
    prices.cycles_each[place(set_up_step)] = prices.cycles_each[place(protocol_step)];
    for (unsigned i = 0; i < crypto::primitive_count; ++i) prices.absent[i] = prices.cycles_each[i] == 0;
    // It left these few cycles unbilled, and its results stay as they were.
    for (const auto frame : {request_credential, present_step, accept_step, hmac_call})
        prices.absent[place(frame)] = false;
    if (!has_curve) return;
    for (const auto frame : {point_operation, point_double, point_add, ladder_step, digit_turn, batch_point,
                             point_frobenius, tau_turn})
        prices.absent[place(frame)] = false;
}

Calibration parsed(std::string_view text, const std::string& where)
{
    Calibration calibration;
    try {
        const auto json = nlohmann::json::parse(text);
        const bool is_format_1 = json.at("format") == 1;
        if (json.at("format") != calibration_format && !is_format_1)
            throw refusal(where, "was made by another version of eccwsn");
        json.at("processor").get_to(calibration.processor);
        json.at("compiler").get_to(calibration.compiler);
        calibration.timing_model = json.value("timing_model", "");
        json.at("programs").get_to(calibration.programs);
        for (const auto& [name, arithmetic] : json.at("arithmetics").items())
            arithmetic.get_to(calibration.arithmetics[name == no_curve ? "" : name]);
        for (auto& [name, arithmetic] : calibration.arithmetics) {
            if (is_format_1) migrate_from_format_1(arithmetic.prices, !name.empty());
            // A file from before DTLS left these few cycles of EDHOC's unbilled.
            arithmetic.prices.absent[static_cast<unsigned>(crypto::Primitive::label_expansion)] = false;
        }
    } catch (const nlohmann::json::exception& error) {
        throw refusal(where, std::string("is damaged, or from another version of eccwsn: ") + error.what());
    }
    return calibration;
}

const Calibration& shipped_calibration(const std::string& name, const std::string& where)
{
    static std::map<std::string, Calibration> by_name;
    if (const auto known = by_name.find(name); known != by_name.end()) return known->second;
    const auto text = shipped_text("calibrations", name);
    if (!text) throw missing(where);
    return by_name.emplace(name, parsed(*text, where)).first->second;
}

/// The key is the text, since a file may be made again.
const Calibration& calibration_in(const std::string& path)
{
    static std::map<std::string, Calibration> by_text;
    const std::ifstream file{path};
    if (!file) throw missing(path);
    const std::string text = (std::ostringstream() << file.rdbuf()).str();
    if (const auto known = by_text.find(text); known != by_text.end()) return known->second;
    return by_text.emplace(text, parsed(text, path)).first->second;
}

} // namespace

std::vector<std::string> Prices::lacking(const crypto::Counts& counts) const
{
    std::vector<std::string> names;
    for (unsigned i = 0; i < crypto::primitive_count; ++i)
        if (counts.of[i] != 0 && absent[i]) names.push_back(primitive_name(i));
    return names;
}

double Prices::cycles(const crypto::Counts& counts) const
{
    if (const auto names = lacking(counts); !names.empty())
        throw InputError("The calibration has no price for " + names.front() + ".");
    return total_price(cycles_each, counts);
}

double Prices::stall_s(const crypto::Counts& counts) const
{
    return total_price(stall_s_each, counts);
}

std::optional<Prices> Calibration::prices(const crypto::Scheme& scheme) const
{
    const auto found = arithmetics.find(scheme.arithmetic());
    if (found == arithmetics.end()) return std::nullopt;
    Prices prices = found->second.prices;
    if (!timing_model.empty()) prices.provenance = Provenance::estimated;
    return prices;
}

std::string Calibration::text() const
{
    nlohmann::json json{{"format", calibration_format},
                        {"processor", processor},
                        {"compiler", compiler},
                        {"programs", programs}};
    if (!timing_model.empty()) json["timing_model"] = timing_model;
    for (const auto& [name, arithmetic] : arithmetics)
        json["arithmetics"][name.empty() ? no_curve : name] = arithmetic;
    std::string lines;
    write_lines(lines, json, 0, 4);
    return lines + "\n";
}

const Calibration& load_calibration(const Mcu& mcu)
{
    const std::string where =
        mcu.calibration_file.empty() ? "The calibration of " + mcu.calibration_name() : mcu.calibration_file;

    // Parsing takes far longer than pricing a scheme, so both kinds are kept.
    static std::mutex guard;
    const std::scoped_lock lock(guard);
    const Calibration& calibration = mcu.calibration_file.empty()
                                         ? shipped_calibration(mcu.calibration_name(), where)
                                         : calibration_in(mcu.calibration_file);
    if (calibration.processor != mcu.calibration_name())
        throw refusal(where,
                      "describes the " + calibration.processor + ", not the " + mcu.calibration_name());
    return calibration;
}

} // namespace eccwsn::device
