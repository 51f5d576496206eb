#include "commands.h"
#include "eccwsn/crypto/input_error.h"

#include <set>
#include <unordered_map>

namespace eccwsn::models {
namespace {

/// A device in one role.
struct DeviceInRole {
    device::Device device;
    crypto::Role role;
    const device::Calibration* calibration = nullptr;

    explicit DeviceInRole(const Json& given)
        : device(device::load_device(given.at("device"), overrides_of(given))),
          role(given.at("role") == name_of(crypto::Role::initiator) ? crypto::Role::initiator
                                                                    : crypto::Role::responder)
    {
        if (!device.mcu.instant && !device.mcu.processor.empty()) calibration = &load_calibration(device.mcu);
    }

    /// Hundreds of times quicker than the CostModel that would refuse it.
    [[nodiscard]] bool is_too_small_for(const crypto::Scheme& scheme, size_t payload_bytes) const
    {
        if (!calibration) return false;
        const device::Mcu& mcu = device.mcu;
        const auto needed = footprint(*calibration, scheme, role, payload_bytes);
        return needed.flash_bytes + mcu.os_flash_bytes > mcu.flash_bytes ||
               needed.ram_bytes + mcu.os_ram_bytes > mcu.ram_bytes;
    }
};

/// Walks families of schemes, and prices those that fit and that no other fitting one beats on every axis.
class Search {
public:
    explicit Search(const Json& request) : payload_bytes(payload_bytes_of(request))
    {
        for (const auto& given : request.at("parties")) parties.emplace_back(given);
    }

    void walk(const Json& family)
    {
        const std::string stem = family.at("stem");
        if (!parses(stem)) return;
        accept(stem, false);
        const auto axes = family.value("axes", Axes{});
        std::vector<Places> fitted;
        Places places;
        descend(stem, axes, places, fitted);
    }

    Json schemes = Json::array();

private:
    using Places = std::vector<size_t>;

    using Axes = std::vector<std::vector<std::string>>;

    /// The stem with the options at these places, from axis `first` on.
    static std::string spelt(std::string text, const Axes& axes, const Places& places, size_t first = 0)
    {
        for (size_t i = first; i < places.size(); ++i) {
            if (const std::string& option = axes[i][places[i]]; !option.empty()) (text += ':') += option;
        }
        return text;
    }

    void descend(const std::string& stem, const Axes& axes, Places& places, std::vector<Places>& fitted)
    {
        const auto beats = [&](const Places& other) {
            return std::ranges::equal(other, places, std::less_equal{});
        };
        const bool is_whole = places.size() == axes.size();
        if (is_whole && std::ranges::any_of(fitted, beats)) return;
        // No option mends what the parser refuses. So the last ones are tried by themselves first: a refusal
        // is slow, and one then serves for every choice on the earlier axes.
        for (size_t first = places.size(); first-- > (is_whole ? 1 : 0);) {
            if (!parses(spelt(stem, axes, places, first))) return;
        }
        if (is_whole) {
            if (accept(spelt(stem, axes, places), true)) fitted.push_back(places);
            return;
        }
        for (size_t place = 0; place < axes[places.size()].size(); ++place) {
            places.push_back(place);
            descend(stem, axes, places, fitted);
            places.pop_back();
        }
    }

    bool parses(const std::string& text)
    {
        const auto [known, is_new] = verdicts.try_emplace(text, true);
        try {
            if (is_new) (void)crypto::parse_workload(text);
        } catch (const InputError&) {
            known->second = false;
        }
        return known->second;
    }

    /// A stem is not sifted, since a coprocessor may run it in less memory than our code takes.
    bool accept(const std::string& text, bool sift)
    {
        if (accepted.contains(text)) return true;
        try {
            const auto scheme = crypto::parse_workload(text);
            const auto too_small = [&](const DeviceInRole& party) {
                return party.is_too_small_for(scheme, payload_bytes);
            };
            if (sift && std::ranges::any_of(parties, too_small)) return false;
            schemes.push_back(priced(scheme));
            accepted.insert(text);
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    [[nodiscard]] Json priced(const crypto::Scheme& scheme) const
    {
        std::vector<device::CostModel> models;
        models.reserve(parties.size());
        for (const DeviceInRole& party : parties)
            models.emplace_back(party.device, scheme, party.role, payload_bytes);

        const auto steps = work_of(scheme, payload_bytes, 1);
        crypto::Security security = scheme.security();
        Json record{{"scheme", scheme.name}, {"rekeys", scheme.rekeys()}, {"steps", Json::array()}};
        for (const Work& work : steps) {
            Json step{
                {"name", work.name}, {"recurs", name_of(work.recurrence)}, {"bytes_sent", work.bytes_sent}};
            for (size_t i = 0; i < parties.size(); ++i) {
                const auto cost =
                    work.role == parties[i].role ? models[i].price(work.operation) : device::Cost{};
                step["time_s"].push_back(cost.time_s);
                step["charge_c"].push_back(cost.charge_c);
            }
            record["steps"].push_back(std::move(step));
        }
        for (size_t i = 0; i < parties.size(); ++i) {
            if (parties[i].role == crypto::Role::initiator) security = models[i].security(security);
        }
        record.update(memory_record(models.at(0).footprint(), parties[0].device.mcu));
        record.update(security_record(security));
        return record;
    }

    size_t payload_bytes;
    std::vector<DeviceInRole> parties;
    std::set<std::string> accepted;
    std::unordered_map<std::string, bool> verdicts; ///< The parser's.
};

} // namespace

Json cheapest(const Json& request)
{
    Search search(request);
    for (const auto& family : request.at("families")) search.walk(family);
    return {{"schemes", std::move(search.schemes)}};
}

} // namespace eccwsn::models
