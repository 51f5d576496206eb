#include "eccwsn/crypto/dry_run.h"

#include "eccwsn/crypto/host_time.h"
#include "eccwsn/crypto/input_error.h"
#include "eccwsn/crypto/model.h"
#include "host_endpoint.h"
#include "lookup.h"
#include "recorder.h"

#include <utility>

namespace eccwsn::crypto {
namespace {

constexpr NodeId sensor = 1;
constexpr NodeId sink = 0;

/// Two endpoints that pass each other's messages on, and note every step.
class EndpointPair {
public:
    EndpointPair(const Scheme& scheme, uint64_t seed)
        : scheme(scheme), seed(seed), issuer(scheme, seed),
          links{issuer.issue(sensor, sink, Role::initiator), issuer.issue(sink, sensor, Role::responder)},
          initiator(make_endpoint(scheme, issuer.suite(Role::initiator), links[0])),
          responder(make_endpoint(scheme, issuer.suite(Role::responder), links[1]))
    {}

    /// Once.
    std::vector<DryRunStep> run(size_t payload_bytes)
    {
        Bytes payload(payload_bytes);
        Random{seeded_key(seed, Purpose::dry_run), 0}.fill(payload.data(), payload.size());
        const bool first_is_special =
            scheme.renews() || (scheme.is_static && !protocol_of(scheme).static_needs_no_exchange);

        if (scheme.on_node) set_up();
        if (first_is_special) {
            shake_hands(scheme.renews() ? Recurrence::each_renewal : Recurrence::once);
        } else if (scheme.rekeys()) {
            shake_hands(Recurrence::each_rekey);
        }
        report(payload);
        if (first_is_special && scheme.rekeys()) shake_hands(Recurrence::each_rekey);
        return std::move(steps);
    }

    Installation installation(Role role) const
    {
        const auto& link = links[role == Role::responder];
        return {plan_of(scheme, role), link.keys, issuer.images(link.tables, role)};
    }

private:
    void set_up()
    {
        note(Role::initiator, Call::set_up, Recurrence::once, {}, initiator->set_up());
        note(Role::responder, Call::set_up, Recurrence::once, {}, responder->set_up());
    }

    void shake_hands(Recurrence recurrence)
    {
        auto flight = note(Role::initiator, Call::connect, recurrence, {}, initiator->connect()).messages();
        for (bool answers = true; !flight.empty(); answers = !answers) {
            for (const Bytes& message : std::exchange(flight, {})) {
                Step step = (answers ? responder : initiator)->handle(message);
                const Role role = answers ? Role::responder : Role::initiator;
                std::ranges::copy(note(role, Call::handle, recurrence, message, std::move(step)).messages(),
                                  std::back_inserter(flight));
            }
        }
    }

    void report(const Bytes& payload)
    {
        Step sealing = initiator->seal(payload);
        if (sealing.status == Status::malformed) {
            throw InputError(scheme.name + " cannot seal a payload of " + std::to_string(payload.size()) +
                             " bytes.");
        }
        const Bytes sealed =
            note(Role::initiator, Call::seal, Recurrence::each_report, payload, std::move(sealing)).report;
        if (note(Role::responder, Call::open, Recurrence::each_report, sealed, responder->open(sealed))
                .report != payload) {
            throw std::logic_error(scheme.name + " opened another report than it sealed");
        }
    }

    const Step& note(Role role, Call call, Recurrence recurrence, const Bytes& input, Step step)
    {
        if (step.status != Status::ok) throw std::logic_error(scheme.name + " failed at " + step.name);
        steps.push_back({role, call, recurrence, input, std::move(step)});
        return steps.back().step;
    }

    const Scheme& scheme;
    uint64_t seed;
    KeyIssuer issuer;
    IssuedKeys links[2];
    std::unique_ptr<Endpoint> initiator;
    std::unique_ptr<Endpoint> responder;
    std::vector<DryRunStep> steps;
};

} // namespace

DryRun dry_run(const Scheme& scheme, size_t payload_bytes, uint64_t seed)
{
    if (scheme.model) return {{}, {}, dry_run_steps(scheme, payload_bytes, seed)};
    EndpointPair pair(scheme, seed);
    auto steps = pair.run(payload_bytes);
    return {pair.installation(Role::initiator), pair.installation(Role::responder), std::move(steps)};
}

std::vector<DryRunStep> dry_run_steps(const Scheme& scheme, size_t payload_bytes, uint64_t seed)
{
    return scheme.model ? scheme.model->dry_run(payload_bytes, seed)
                        : EndpointPair(scheme, seed).run(payload_bytes);
}

std::vector<DryRunMultiplication> dry_run_multiplication(const Scheme& scheme, uint64_t seed, ByteView scalar)
{
    const Plan plan = plan_of(scheme, Role::initiator);
    const auto suite = make_suite(scheme.arithmetic(), plan);
    Random random{seeded_key(seed, Purpose::dry_run), 0};
    AnySuite::Scalar k;
    AnySuite::Point generator, other;
    suite->generator(generator);
    suite->scalars().draw(k, random);
    suite->multiply(other, k, generator, Need::whole);
    suite->scalars().draw(k, random);
    if (!scalar.empty()) suite->scalars().reduce(k, {scalar.data(), scalar.size()});
    Bytes table(fixed_table_bytes(*suite));
    double table_host_s = 0;
    const Operation table_work = record([&] {
        table_host_s = host_seconds([&] {
            if (!suite->build_table(table.data(), generator))
                throw std::logic_error("a table entry is not on its curve");
        });
    });

    std::vector<DryRunMultiplication> done;
    for (const bool fixed : {false, true}) {
        const AnySuite::Point& base = fixed ? generator : other;
        Random blinding{seeded_key(seed, Purpose::link), 0};
        AnySuite::Point product;
        double host_s = 0;
        Operation work = record([&] {
            host_s = host_seconds([&] {
                fixed ? suite->multiply_fixed(product, k, base, table.data(), blinding, Need::abscissa)
                      : suite->multiply(product, k, base, Need::abscissa);
            });
        });
        done.push_back({.kind = fixed ? OperationKind::fixed_base : OperationKind::variable_base,
                        .plan = plan,
                        .scalar = {k.bytes, k.bytes + suite->scalars().n.size},
                        .point = {base.coordinates, base.coordinates + suite->coordinate_bytes()},
                        .seed = {blinding.seed.bytes, blinding.seed.bytes + key_bytes},
                        .table = fixed ? table : Bytes{},
                        .result = {product.coordinates, product.coordinates + suite->element_bytes()},
                        .work = std::move(work),
                        .table_work = fixed ? table_work : Operation{},
                        .host_s = host_s,
                        .table_host_s = fixed ? table_host_s : 0});
    }
    return done;
}

} // namespace eccwsn::crypto
