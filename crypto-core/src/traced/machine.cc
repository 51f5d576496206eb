#include "machine.h"

#include "../recorder.h"
#include "../spans.h"
#include "eccwsn/crypto/input_error.h"
#include "eccwsn/crypto/portable/protocol/ecdsa.h"
#include "symmetric_ops.h"

#include <algorithm>
#include <utility>

namespace eccwsn::crypto::traced {
namespace {

using Point = AnySuite::Point;
using Scalar = AnySuite::Scalar;

/// An operand of the wrong length, as when a slice lies beyond a short payload.
struct WrongLength : std::exception {};

void require_fit(bool fits)
{
    if (!fits) throw WrongLength();
}

Bytes big_endian(uint32_t number, size_t size)
{
    Bytes bytes(size);
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, number >>= 8) *byte = number & 0xff;
    return bytes;
}

/// Empty if it has more than 32 bits.
std::optional<uint32_t> number_in(ByteView bytes)
{
    uint64_t number = 0;
    for (const uint8_t byte : bytes) {
        number = number << 8 | byte;
        if (number > UINT32_MAX) return std::nullopt;
    }
    return number;
}

Bytes concatenated(const std::vector<ByteView>& pieces)
{
    Bytes whole;
    for (const ByteView piece : pieces) {
        whole.resize(whole.size() + piece.size());
        copy_bytes(whole.data() + whole.size() - piece.size(), piece.data(), piece.size());
    }
    return whole;
}

Scalar scalar_from(const AnySuite& suite, ByteView value)
{
    require_fit(value.size() == suite.scalars().n.size);
    Scalar k;
    std::ranges::reverse_copy(value, k.bytes);
    return k;
}

Bytes value_of(const AnySuite& suite, const Scalar& k)
{
    return {std::reverse_iterator(k.bytes + suite.scalars().n.size), std::reverse_iterator(+k.bytes)};
}

Point point_from(const AnySuite& suite, ByteView value)
{
    require_fit(value.size() == suite.coordinate_bytes());
    Point p{};
    std::ranges::copy(value, p.coordinates);
    return p;
}

Bytes value_of(const AnySuite& suite, const Point& p)
{
    return {p.coordinates, p.coordinates + suite.coordinate_bytes()};
}

Point generator_of(const AnySuite& suite)
{
    Point generator{};
    suite.generator(generator);
    return generator;
}

Bytes encoded(const AnySuite& suite, const Point& p, Need need)
{
    Bytes wire(suite.wire_bytes());
    Writer out = writer_over(wire);
    suite.write(out, p, need);
    return wire;
}

Scalar scalar_result(const AnySuite& suite, Op op, const std::vector<ByteView>& inputs, Random& random)
{
    constexpr size_t max_excess_bytes = 16;
    const auto scalars = suite.scalars();
    const auto operand = [&](size_t place) { return scalar_from(suite, inputs[place]); };
    Scalar r;
    switch (op) {
    case Op::random_scalar: scalars.draw(r, random); break;
    case Op::scalar_inversion: scalars.invert(r, operand(0)); break;
    case Op::scalar_addition: scalars.add(r, operand(0), operand(1)); break;
    case Op::scalar_subtraction: scalars.sub(r, operand(0), operand(1)); break;
    case Op::scalar_product: scalars.mul(r, operand(0), operand(1)); break;
    default:
        require_fit(inputs[0].size() <= scalars.n.size + max_excess_bytes);
        const Bytes little_endian(inputs[0].rbegin(), inputs[0].rend());
        scalars.reduce(r, {little_endian.data(), little_endian.size()});
    }
    return r;
}

/// A suite cannot negate, so the host multiplies by −1. A node would subtract one coordinate, and pays that.
Point negated(const AnySuite& suite, const Point& p)
{
    Point r{};
    uint64_t before[primitive_count];
    std::ranges::copy(running_counts, before);
    (void)record([&] {
        Scalar one, minus_one;
        one.bytes[0] = 1;
        suite.scalars().sub(minus_one, minus_one, one);
        suite.multiply(r, minus_one, p, Need::whole);
    });
    std::ranges::copy(before, running_counts);
    for (const auto each : {Primitive::field_load, Primitive::field_sub, Primitive::field_store}) count(each);
    return r;
}

} // namespace

void Memory::commit(Run& run)
{
    for (const auto& [check, window] : std::exchange(run.windows, {})) windows[check] = window;
}

struct Machine::Context {
    size_t place;
    const Instruction& instruction;
    std::vector<ByteView> inputs;
    Bytes& result;
    Run& run;
    Memory& memory;
    TableAddress table = nullptr; ///< Of the fixed base.

    [[nodiscard]] Random& random() const { return memory.randoms[instruction.party]; }

    [[nodiscard]] size_t bytes(Size size) const
    {
        require_fit(size.bytes(run.reading.size()) >= 0);
        return size.bytes(run.reading.size());
    }

    /// Accepts a counter or a timestamp once.
    [[nodiscard]] Status check_once(uint32_t latest) const
    {
        const auto number = number_in(inputs[0]);
        if (!number || *number > latest) return Status::forged;
        ReplayWindow window = memory.windows[place];
        if (!window.is_fresh(*number)) return Status::replayed;
        window.accept(*number);
        run.windows[place] = window;
        return Status::ok;
    }
};

Machine::Machine(const Program& program, uint64_t seed)
    : program(program), seed_(seed),
      suite_(make_suite(program.arithmetic.arithmetic(), plan_of(program.arithmetic, Role::initiator)))
{}

Memory Machine::install(NodeId sensor, NodeId sink, const Memory* genuine)
{
    // A party's long-term secrets depend on who it is, and its fresh ones on the link too.
    Memory memory{.counters = std::vector<uint32_t>(program.parties.size()), .nodes = {sensor, sink}};
    const uint64_t seed = genuine ? ~seed_ : seed_;
    for (NodeId party = 0; party < program.parties.size(); ++party) {
        const NodeId node = party <= sink_party ? memory.nodes.at(party) : 0;
        memory.randoms.push_back({seeded_key(seed, Purpose::identity, node, party), 0});
    }
    Run run{.values = Values(program.code.size())};
    for (size_t place = 0; place < program.rekey.begin; ++place) {
        const Instruction& instruction = program.code[place];
        Operation unpaid;
        const Status status = execute(place, run, memory, unpaid);
        if (genuine && instruction.published) run.values[place] = genuine->installed[place];
        if (!genuine && status != Status::ok)
            throw InputError(instruction.at + ": this fails at registration.");
    }
    memory.installed = std::move(run.values);
    for (size_t party = 0; party < program.parties.size(); ++party)
        memory.randoms[party] = {seeded_key(seed ^ uint64_t{party} << 32, Purpose::link, sensor, sink), 0};
    return memory;
}

Status Machine::execute(size_t place, Run& run, Memory& memory, Operation& work)
{
    const Instruction& instruction = program.code[place];
    if (instruction.op == Op::specimen) {
        if (!specimens_)
            specimens_ = std::make_unique<Specimens>(program.arithmetic, instruction.whole, seed_);
        specimens_->add_to(work, instruction.specimen, digest_bytes, instruction.times);
        return Status::ok;
    }
    Context context{place, instruction, {}, run.values[place], run, memory};
    for (const size_t input : instruction.inputs) context.inputs.emplace_back(run.values[input]);
    try {
        // Tables are built before deployment, so no recorder may see that.
        if (instruction.op == Op::fixed_base)
            context.table = table_for(point_from(*suite_, context.inputs[1]));
        const bool on_signatures = instruction.op == Op::sign || instruction.op == Op::verify;
        if (on_signatures) context.table = table_for(generator_of(*suite_));

        std::optional<Operation> replaced;
        if (!instruction.stated.empty()) add_stated(work, instruction.stated, instruction.times);
        const Recorder recorder(instruction.stated.empty() ? work : replaced.emplace());
        return on_signatures ? on_signature(context) : on_bytes(context);
    } catch (const WrongLength&) {
        return Status::malformed;
    }
}

Status Machine::on_bytes(Context& context)
{
    auto& [place, instruction, inputs, result, run, memory, table] = context;
    const size_t party = instruction.party, size = context.bytes(instruction.size);
    const HashFunction function = suite_ ? suite_->hash_function() : HashFunction::sha256;
    switch (instruction.op) {
    case Op::constant: result = instruction.data; break;
    case Op::identity:
        result = big_endian(party <= sink_party ? memory.nodes.at(party) : ~party, size);
        break;
    case Op::timestamp: result = big_endian(++memory.clock, size); break;
    case Op::counter: result = big_endian(++memory.counters[party], size); break;
    case Op::random:
        require_fit(size > 0);
        result.resize(size);
        context.random().fill(result.data(), size);
        break;
    case Op::reading: result = run.reading; break;
    case Op::slice: {
        const size_t start = context.bytes(instruction.start);
        require_fit(start + size <= inputs[0].size());
        result.assign(inputs[0].data() + start, inputs[0].data() + start + size);
        break;
    }
    case Op::send:
    case Op::concatenation: result = concatenated(inputs); break;
    case Op::receive:
    case Op::agree: result.assign(inputs[0].begin(), inputs[0].end()); break;
    case Op::deliver: run.delivered.emplace(inputs[0].begin(), inputs[0].end()); break;
    case Op::spend: break;
    case Op::exclusive_or: result = exclusive_or(inputs[0], inputs[1]); break;
    case Op::hash: result = hash_of(function, inputs); break;
    case Op::hmac: result = hmac_of(function, inputs[0], {inputs.begin() + 1, inputs.end()}); break;
    case Op::kdf: result = hkdf_of(function, inputs[0], inputs[1], inputs[2], size); break;
    case Op::ccm_seal:
    case Op::ccm_open:
    case Op::gcm_seal:
    case Op::gcm_open:
    case Op::ctr_seal:
    case Op::ctr_open: return run_cipher(instruction.op, inputs, result);
    case Op::equal:
        require_fit(inputs[0].size() == inputs[1].size());
        return same_bytes(inputs[0].data(), inputs[1].data(), inputs[0].size()) ? Status::ok : Status::forged;
    case Op::fresh_timestamp: return context.check_once(memory.clock);
    case Op::new_counter: return context.check_once(UINT32_MAX);
    default: return on_curve(context);
    }
    return Status::ok;
}

Status Machine::on_curve(Context& context)
{
    const AnySuite& suite = *suite_;
    const Op op = context.instruction.op;
    const Need need = context.instruction.whole ? Need::whole : Need::abscissa;
    const auto scalar = [&](size_t place) { return scalar_from(suite, context.inputs[place]); };
    const auto point = [&](size_t place) { return point_from(suite, context.inputs[place]); };
    Bytes& result = context.result;
    Point r{};
    switch (op) {
    case Op::generator: r = generator_of(suite); break;
    case Op::fixed_base:
        suite.multiply_fixed(r, scalar(0), point(1), context.table, context.random(), need);
        break;
    case Op::variable_base: suite.multiply(r, scalar(0), point(1), need); break;
    case Op::multiply_add: suite.multiply_add(r, scalar(0), point(1), point(2)); break;
    case Op::point_addition: suite.add(r, point(0), point(1)); break;
    case Op::point_negation: r = negated(suite, point(0)); break;
    case Op::point_decoding: {
        require_fit(context.inputs[0].size() == suite.wire_bytes());
        Reader in(view_into(context.inputs[0]));
        r.infinite = !suite.read(r, in, need);
        break;
    }
    case Op::point_encoding: result = encoded(suite, point(0), need); return Status::ok;
    case Op::abscissa: {
        result.resize(AnySuite::abscissa_capacity);
        Writer out = writer_over(result);
        suite.write_abscissa(out, point(0));
        result.resize(out.size);
        return Status::ok;
    }
    default:
        result = value_of(suite, scalar_result(suite, op, context.inputs, context.random()));
        return Status::ok;
    }
    result = value_of(suite, r.infinite ? generator_of(suite) : r);
    return r.infinite ? Status::malformed : Status::ok;
}

Status Machine::on_signature(Context& context)
{
    const auto& inputs = context.inputs;
    require_fit(inputs[1].size() == output_bytes(suite_->hash_function()));
    Digest digest{};
    std::ranges::copy(inputs[1], reinterpret_cast<uint8_t*>(&digest));
    KeyedParty<AnySuite> party(suite_.get());
    party.tables.generator = context.table;
    party.random = context.random();
    bool holds = true;
    if (context.instruction.op == Op::sign) {
        party.private_key = scalar_from(*suite_, inputs[0]);
        context.result.resize(party.signature_bytes());
        Writer out = writer_over(context.result);
        Ecdsa<AnySuite>::sign(party, digest, out);
    } else {
        require_fit(inputs[2].size() == party.signature_bytes());
        Reader in(view_into(inputs[2]));
        holds = Ecdsa<AnySuite>::verify(party, point_from(*suite_, inputs[0]), digest, in);
    }
    context.random() = party.random;
    return holds ? Status::ok : Status::forged;
}

TableAddress Machine::table_for(const Point& base)
{
    const auto [entry, is_new] = tables_.try_emplace(value_of(*suite_, base));
    Bytes& table = entry->second;
    if (is_new) {
        table.resize(fixed_table_bytes(*suite_));
        require_fit(suite_->build_table(table.data(), base));
    }
    return table.data();
}

Bytes Machine::altered(Bytes value) const
{
    // Half of all changes to a point give none, which a recipient would refuse for that alone.
    if (suite_ && value.size() == suite_->wire_bytes()) {
        Point point{};
        Reader in(view_into(value));
        Bytes other = encoded(*suite_, generator_of(*suite_), Need::whole);
        if (suite_->read(point, in, Need::abscissa) && other != value) return other;
    }
    if (!value.empty()) ++value.back();
    return value;
}

} // namespace eccwsn::crypto::traced
