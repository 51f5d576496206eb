// The `host` command: schemes run and timed on this machine, with no device and no network.

#include "commands.h"
#include "eccwsn/crypto/dry_run.h"
#include "eccwsn/crypto/host_time.h"
#include "eccwsn/crypto/input_error.h"

#include <boost/algorithm/hex.hpp>
#include <deque>
#include <fstream>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace eccwsn::models {
namespace {

using crypto::Call;

constexpr size_t max_host_payload_bytes = 4'000'000;

struct TimedStep {
    std::string name;
    crypto::Role role;
    crypto::Operation work;
    double time_s;
    crypto::Bytes sent;
};

/// One scheme, and what its runs have shown so far.
struct Subject {
    crypto::Scheme scheme;
    std::vector<crypto::DryRunStep> script; ///< Empty for a multiplication.
    Json steps = Json::array();
};

std::vector<TimedStep> run_multiplications(const crypto::Scheme& scheme, uint64_t seed)
{
    std::vector<TimedStep> steps;
    for (const auto& product : crypto::dry_run_multiplication(scheme, seed)) {
        if (!product.table.empty())
            steps.push_back(
                {"table-build", crypto::Role::initiator, product.table_work, product.table_host_s});
        steps.push_back(
            {std::string(name_of(product.kind)), crypto::Role::initiator, product.work, product.host_s});
    }
    return steps;
}

crypto::Step perform(crypto::Endpoint& endpoint, Call call, crypto::ByteView input)
{
    switch (call) {
    case Call::set_up: return endpoint.set_up();
    case Call::connect: return endpoint.connect();
    case Call::renew: return endpoint.renew();
    case Call::handle: return endpoint.handle(input);
    case Call::seal: return endpoint.seal(input);
    case Call::open: return endpoint.open(input);
    }
    return {};
}

std::vector<TimedStep> run_protocol(const Subject& subject, const crypto::Bytes& payload, uint64_t seed)
{
    const auto deployment = crypto::deploy(subject.scheme, seed);
    const auto sensor = deployment->endpoint(1, 0, crypto::Role::initiator);
    const auto sink = deployment->endpoint(0, 1, crypto::Role::responder);
    std::vector<TimedStep> steps;
    std::deque<crypto::Bytes> in_flight;
    for (const auto& cue : subject.script) {
        crypto::Endpoint& endpoint = cue.role == crypto::Role::initiator ? *sensor : *sink;
        crypto::Bytes input = cue.call == Call::seal ? payload : crypto::Bytes{};
        if (cue.call == Call::handle || cue.call == Call::open) {
            input = std::move(in_flight.front());
            in_flight.pop_front();
        }
        crypto::Step step;
        const double time_s = crypto::host_seconds([&] { step = perform(endpoint, cue.call, input); });
        if (cue.call == Call::seal && step.status == crypto::Status::malformed)
            throw InputError(subject.scheme.name + " cannot seal a payload of " +
                             std::to_string(payload.size()) + " bytes.");
        if (step.status != crypto::Status::ok || (cue.call == Call::open && step.report != payload))
            throw std::logic_error(subject.scheme.name + " failed at " + step.name);
        crypto::Bytes sent;
        for (const auto& message : cue.call == Call::seal ? std::vector(1, step.report) : step.messages())
            std::ranges::copy(in_flight.emplace_back(message), std::back_inserter(sent));
        steps.push_back({step.name, cue.role, std::move(step.work), time_s, std::move(sent)});
    }
    return steps;
}

void add_run(Json& record, const TimedStep& step, bool keeps_message)
{
    if (record.is_null()) {
        record = {{"name", step.name}, {"role", name_of(step.role)}, {"bytes_sent", step.sent.size()}};
        if (keeps_message) {
            std::string hex;
            boost::algorithm::hex_lower(step.sent, std::back_inserter(hex));
            record["sent"] = std::move(hex);
        }
    }
    Json run = counts_record(step.work);
    run["time_s"] = step.time_s;
    record["runs"].push_back(std::move(run));
}

/// The kernel's high-water mark of this process. On Linux, getrusage() would give a higher parent's.
Json peak_memory_bytes()
{
#ifdef __APPLE__
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
#else
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (size_t kilobytes = 0; word == "VmHWM:" && status >> kilobytes) return 1024 * kilobytes;
    }
    return {};
#endif
}

} // namespace

Json time_on_host(const Json& request)
{
    const crypto::Bytes payload(payload_bytes_of(request, max_host_payload_bytes));
    const auto seed = request.value("seed", uint64_t{1});
    const size_t runs = runs_of(request);
    std::vector<Subject> subjects;
    for (const std::string text : request.at("schemes")) {
        Subject& subject = subjects.emplace_back(crypto::parse_workload(text));
        if (!subject.scheme.is_multiplication())
            subject.script = crypto::dry_run_steps(subject.scheme, 0, seed);
    }

#ifdef __GLIBC__
    // Freed buffers are kept, or page faults would be timed as much as the cipher.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
    // The schemes take turns, so that a busy spell of the machine slows them alike.
    for (size_t run = 0; run < runs; ++run) {
        for (auto& subject : subjects) {
            const auto steps = subject.script.empty() ? run_multiplications(subject.scheme, seed + run)
                                                      : run_protocol(subject, payload, seed + run);
            for (size_t i = 0; i < steps.size(); ++i)
                add_run(subject.steps[i], steps[i], request.value("keep_messages", false));
        }
    }

    Json record{{"peak_memory_bytes", peak_memory_bytes()}, {"schemes", Json::array()}};
    for (auto& subject : subjects) {
        record["schemes"].push_back({{"scheme", subject.scheme.name},
                                     {"resolved", subject.scheme.resolved()},
                                     {"table_bytes", table_bytes(subject.scheme, crypto::Role::initiator)},
                                     {"steps", std::move(subject.steps)}});
    }
    return record;
}

} // namespace eccwsn::models
