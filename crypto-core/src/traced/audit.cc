// Tries a traced program with all its parties in one place, where every message can be seen and changed.

#include "eavesdropper.h"
#include "eccwsn/crypto/input_error.h"
#include "symmetric_ops.h"

#include <algorithm>

namespace eccwsn::crypto::traced {
namespace {

constexpr size_t audited_payload_bytes = 32;
constexpr uint64_t audit_seed = 1;
constexpr size_t least_tag_bytes = 4; ///< The shortest that CCM and 802.15.4 allow.

/// All parties of one link.
struct LinkState {
    Memory memory;
    Run run;
};

/// What an outsider does to one run.
struct Attack {
    std::optional<size_t> absent{};  ///< This party's messages are those of the last run, or an impostor's.
    bool renews = false;             ///< A replay has fresh timestamps and counters.
    bool poses = false;              ///< The absent party's code runs, on guessed secrets and without checks.
    std::optional<size_t> message{}; ///< This one has a part altered.
    size_t part = 0;
};

struct Outcome {
    std::vector<bool> stopped;       ///< By party: a check failed, or a message never came.
    std::vector<bool> reached;       ///< By party: the attack bears on what it received.
    std::optional<size_t> failure{}; ///< The first instruction that failed.
};

bool is_public_message(const Instruction& instruction)
{
    return instruction.op == Op::send && !instruction.secure && !instruction.asking;
}

std::string cause_of_failure(Op op)
{
    switch (op) {
    case Op::equal: return "this check fails on an honest run: the two sides differ.";
    case Op::verify:
        return "this check fails on an honest run: the signature is not of these values by this key.";
    case Op::fresh_timestamp:
    case Op::new_counter:
        return "this check fails on an honest run: the value is no timestamp() or counter() of this run.";
    case Op::ccm_open:
    case Op::gcm_open:
        return "decryption fails on an honest run: its key, nonce or associated data is not the "
               "encryption's.";
    case Op::point_decoding: return "on an honest run these bytes are no point of the curve.";
    case Op::slice:
        return "this slice lies beyond its value, with a reading of " +
               std::to_string(audited_payload_bytes) + " bytes.";
    default: return "this fails on an honest run: a point is at infinity, or a value has the wrong length.";
    }
}

class Auditor {
public:
    Auditor(const Program& program, const std::set<std::string>& tolerated)
        : program_(program), tolerated_(tolerated), machine_(program, audit_seed),
          security_(program.arithmetic.security())
    {}

    Audit run() &&
    {
        security_.detects_tampering = security_.rejects_replays = true;
        state_.memory = machine_.install(1, 0);
        state_.run.values = state_.memory.installed;
        // Twice each, so that what never changes shows.
        for (int rekey = 0; rekey < 2; ++rekey) {
            play_honestly(program_.rekey);
            for (int report = 0; report < 2; ++report) {
                play_honestly(program_.report);
                runs_.push_back(state_.run.values);
            }
        }
        look_for_reused_nonces();
        const bool hides_reading = security_.encrypts = eavesdrop();
        if (std::ranges::count(program_.code, Op::verify, &Instruction::op) > 0) {
            // A signature is no stronger than its hash.
            const Scheme signing = Scheme::parse("ecdsa:" + program_.arithmetic.curve);
            security_.bits = std::min(security_.bits, signing.security().bits);
        }
        for (const Flow* flow : {&program_.rekey, &program_.report}) {
            replay(*flow);
            alter(*flow);
        }
        const bool rekeys_with_impostor = pose();
        security_.forward_secrecy = !hides_reading || !hides_past_readings() ? ForwardSecrecy::no
                                    : rekeys_with_impostor || !security_.authenticates_sender
                                        ? ForwardSecrecy::weak
                                        : ForwardSecrecy::yes;
        if (!hides_reading && !security_.detects_tampering) security_.bits = 0;
        security_.post_quantum &= hides_reading && security_.bits >= 8 * key_bytes;
        notes_.push_back("An outsider tried " + std::to_string(attempts_) +
                         " replays, alterations and forgeries on the traced protocol, and got " +
                         std::to_string(accepted_) +
                         " accepted. Its security is what these trials show: they are no proof.");
        return {security_, std::move(notes_)};
    }

private:
    [[nodiscard]] const Instruction& at(size_t place) const { return program_.code[place]; }

    Outcome play(const Flow& flow, LinkState& state, const Attack& attack)
    {
        Run& run = state.run;
        run.reading.resize(audited_payload_bytes);
        readings_.fill(run.reading.data(), run.reading.size());
        run.delivered.reset();
        Outcome outcome{std::vector<bool>(program_.parties.size()),
                        std::vector<bool>(program_.parties.size())};
        std::map<size_t, bool> sent; // and whether the attack bears on it
        for (size_t place = flow.begin; place < flow.end; ++place) {
            const Instruction& instruction = at(place);
            const size_t party = instruction.party;
            const bool is_absent = party == attack.absent;
            if (is_absent && !attack.poses && !is_replayed(instruction, attack)) continue;
            if (instruction.op == Op::receive) {
                const auto message = sent.find(instruction.inputs[0]);
                if (message == sent.end()) outcome.stopped[party] = true;
                if (message != sent.end() && message->second) outcome.reached[party] = true;
            }
            if (outcome.stopped[party]) continue;
            Operation unpaid;
            if (machine_.execute(place, run, state.memory, unpaid) != Status::ok && !is_absent) {
                outcome.stopped[party] = true;
                outcome.failure = outcome.failure.value_or(place);
            }
            if (instruction.op != Op::send) continue;
            sent[place] = is_absent || outcome.reached[party] || place == attack.message;
            if (place == attack.message) run.values[place] = with_altered_part(instruction, attack.part, run);
        }
        state.memory.commit(run);
        return outcome;
    }

    static bool is_replayed(const Instruction& instruction, const Attack& attack)
    {
        if (instruction.op == Op::timestamp || instruction.op == Op::counter) return attack.renews;
        return instruction.op == Op::send && !instruction.secure;
    }

    [[nodiscard]] Bytes with_altered_part(const Instruction& send, size_t part, const Run& run) const
    {
        Bytes message;
        for (size_t each = 0; each < send.inputs.size(); ++each) {
            const Bytes& value = run.values[send.inputs[each]];
            std::ranges::copy(each == part ? machine_.altered(value) : value, std::back_inserter(message));
        }
        return message;
    }

    void play_honestly(const Flow& flow)
    {
        const Values before = state_.run.values;
        if (const auto failure = play(flow, state_, {}).failure)
            throw InputError(at(*failure).at + ": " + cause_of_failure(at(*failure).op));
        std::map<size_t, size_t> first_keys; // by agreement
        const Values& values = state_.run.values;
        for (size_t place = flow.begin; place < flow.end; ++place) {
            const Instruction& instruction = at(place);
            if (instruction.op == Op::deliver && values[instruction.inputs[0]] != state_.run.reading)
                throw InputError(instruction.at + ": what is delivered here is not the sensor's reading.");
            if (instruction.op == Op::equal) note_if_guessable(instruction, before, values);
            if (instruction.op != Op::agree) continue;
            const size_t first = first_keys.try_emplace(instruction.target, place).first->second;
            if (values[place] != values[first]) {
                throw InputError(instruction.at + ": the keys do not agree: " + name_of(at(first).party) +
                                 "'s differs from " + name_of(instruction.party) + "'s on an honest run.");
            }
            if (values[place] == before[place])
                note(instruction.at + ": this key is the same in every " + flow.name + ".");
            security_.bits = std::min<size_t>(security_.bits, 8 * values[place].size());
        }
    }

    /// The outsider tries each forgery once, so it would not find this. A value that stays is a name, not a
    /// tag.
    void note_if_guessable(const Instruction& check, const Values& before, const Values& after)
    {
        const Bytes &old = before[check.inputs[0]], &compared = after[check.inputs[0]];
        if (compared.size() >= least_tag_bytes || old.empty() || old == compared) return;
        note(check.at + ": this check compares only " + std::to_string(8 * compared.size()) +
             " bits, so a guess passes it once in " + std::to_string(1U << 8 * compared.size()) + " tries.");
    }

    void look_for_reused_nonces()
    {
        std::map<std::pair<Bytes, Bytes>, std::pair<size_t, const Bytes*>> uses; // by key and nonce
        for (const Values& values : runs_) {
            for (size_t place = 0; place < values.size(); ++place) {
                const Instruction& seal = at(place);
                if (!seals(seal.op)) continue;
                const Bytes &key = values[seal.inputs[0]], &text = values[seal.inputs[2]];
                const std::pair use{Bytes(key.data(), key.data() + key_bytes),
                                    padded_nonce(Op::ccm_seal, values[seal.inputs[1]])};
                const auto& [first, first_text] = uses.try_emplace(use, place, &text).first->second;
                if (*first_text == text) continue;
                return mistake("reused nonce",
                               seal.at + ": a reused nonce: this key and nonce encrypt another text " +
                                   (first == place ? "in an earlier run" : "at " + at(first).at) +
                                   ". Give encrypt() a nonce= that is new each time, such as a counter().");
            }
        }
    }

    /// Whether the reading stays hidden.
    bool eavesdrop()
    {
        Eavesdropper eavesdropper(program_, runs_);
        std::set<size_t> exposed;
        bool hides_reading = true;
        for (size_t heard = 0; heard < program_.code.size(); ++heard) {
            if (!is_overheard(heard)) continue;
            eavesdropper.overhear(heard);
            eavesdropper.infer();
            for (size_t place = 0; place < program_.code.size(); ++place) {
                const Instruction& value = at(place);
                const bool is_reading = value.op == Op::reading;
                const bool matters = value.secret || value.op == Op::agree || is_reading;
                if (!matters || !eavesdropper.has_learnt(place) || !exposed.insert(place).second) continue;
                if (is_reading) {
                    hides_reading = false;
                    note(at(heard).at + ": an eavesdropper learns the reading from this.");
                    continue;
                }
                mistake("exposed secret", at(heard).at +
                                              ": a secret goes in the clear: with this, an "
                                              "eavesdropper learns the " +
                                              (value.secret ? "secret" : "key") + " from " + value.at +
                                              ", or part of it.");
                security_.bits = 0;
            }
        }
        return hides_reading;
    }

    [[nodiscard]] bool is_overheard(size_t place) const
    {
        return at(place).published || (place >= program_.rekey.begin && is_public_message(at(place)));
    }

    /// From an eavesdropper who later gets all that was installed.
    bool hides_past_readings()
    {
        Eavesdropper eavesdropper(program_, runs_);
        for (size_t place = 0; place < program_.code.size(); ++place) {
            if (place < program_.rekey.begin || is_overheard(place)) eavesdropper.overhear(place);
        }
        eavesdropper.infer();
        for (size_t place = program_.report.begin; place < program_.report.end; ++place) {
            if (at(place).op == Op::reading && eavesdropper.has_learnt(place)) return false;
        }
        return true;
    }

    /// Each party's messages of the last run, as they were and then with fresh timestamps and counters.
    void replay(const Flow& flow)
    {
        for (size_t party = 0; party < program_.parties.size(); ++party) {
            const auto own = [&](auto is_wanted) {
                const auto code = std::span(program_.code).subspan(flow.begin, flow.end - flow.begin);
                const auto found = std::ranges::find_if(
                    code, [&](const Instruction& each) { return each.party == party && is_wanted(each); });
                return found == code.end() ? nullptr : &*found;
            };
            const Instruction* const message = own(is_public_message);
            if (!message) continue;
            const std::string what = message->at + ": with " + name_of(party) + "'s messages of an earlier " +
                                     flow.name + " replayed";
            const bool has_numbers = own([](const Instruction& each) {
                return (each.op == Op::timestamp || each.op == Op::counter) && !each.asking;
            });
            bool delivers = false;
            if (!is_accepted(flow, {.absent = party}, what, delivers) && has_numbers)
                is_accepted(flow, {.absent = party, .renews = true},
                            what + " under new timestamps and counters", delivers);
            if (delivers && party == sensor_party) security_.rejects_replays = false;
        }
    }

    void alter(const Flow& flow)
    {
        for (size_t place = flow.begin; place < flow.end; ++place) {
            const Instruction& message = at(place);
            if (!is_public_message(message)) continue;
            size_t start = 0;
            for (size_t part = 0; part < message.inputs.size(); ++part) {
                const size_t size = state_.run.values[message.inputs[part]].size();
                start += size;
                if (size == 0 || start <= message.data.size()) continue; // it would be no such message
                const std::string bytes =
                    "bytes " + std::to_string(start - size + 1) + " to " + std::to_string(start);
                LinkState state = state_;
                const Outcome outcome = play(flow, state, {.message = place, .part = part});
                judge(flow, outcome, {}, message.at + ": with " + bytes + " of this message altered");
                const auto& delivered = state.run.delivered;
                if (delivered && delivered != state.run.reading && holder_of(flow, outcome, Op::deliver, {}))
                    security_.detects_tampering = false;
            }
        }
    }

    /// As the sensor, with every public value and no secret. Gives whether another party then holds a key.
    bool pose()
    {
        const Attack attack{.absent = sensor_party, .poses = true};
        const Memory guessed = machine_.install(1, 0, &state_.memory);
        LinkState state = state_;
        for (size_t place = 0; place < program_.report.end; ++place) {
            if (at(place).party == sensor_party) state.run.values[place] = guessed.installed[place];
        }
        const auto pose_in = [&](const Flow& flow) {
            const Outcome outcome = play(flow, state, attack);
            judge(flow, outcome, sensor_party, at(flow.begin).at + ": with an outsider posing as the sensor");
            return outcome;
        };
        bool gets_key = false, has_keys = true, delivers = false;
        if (!program_.rekey.turns.empty()) {
            const Outcome outcome = pose_in(program_.rekey);
            gets_key = holder_of(program_.rekey, outcome, Op::agree, sensor_party).has_value();
            has_keys = !outcome.failure;
        }
        if (has_keys || std::ranges::none_of(program_.report.turns, &Turn::uses_keys))
            delivers =
                holder_of(program_.report, pose_in(program_.report), Op::deliver, sensor_party).has_value();
        security_.authenticates_sender = !delivers && security_.detects_tampering;
        return gets_key;
    }

    bool is_accepted(const Flow& flow, const Attack& attack, const std::string& what, bool& delivers)
    {
        LinkState state = state_;
        const Outcome outcome = play(flow, state, attack);
        delivers |= holder_of(flow, outcome, Op::deliver, attack.absent).has_value();
        return judge(flow, outcome, attack.absent, what);
    }

    /// A party that the attack has reached, and that passes all its checks and has done `op`.
    [[nodiscard]] std::optional<size_t> holder_of(const Flow& flow, const Outcome& outcome, Op op,
                                                  std::optional<size_t> absent) const
    {
        for (size_t place = flow.begin; place < flow.end; ++place) {
            const size_t party = at(place).party;
            if (at(place).op == op && party != absent && outcome.reached[party] && !outcome.stopped[party])
                return party;
        }
        return std::nullopt;
    }

    /// Counts an attack, and notes it if it was accepted.
    bool judge(const Flow& flow, const Outcome& outcome, std::optional<size_t> absent,
               const std::string& what)
    {
        ++attempts_;
        std::string result;
        if (const auto party = holder_of(flow, outcome, Op::deliver, absent)) {
            result = name_of(*party) + " accepts a reading";
        } else if (const auto holder = holder_of(flow, outcome, Op::agree, absent)) {
            result = name_of(*holder) + " ends with a key";
        } else if (std::ranges::none_of(outcome.stopped, std::identity())) {
            result = "no check fails";
        } else {
            return false;
        }
        ++accepted_;
        note(what + ", " + result + ".");
        return true;
    }

    void mistake(const std::string& kind, const std::string& sentence)
    {
        if (!tolerated_.contains(kind)) {
            throw InputError(sentence + " To price the protocol as it is, give Protocol tolerate=\"" + kind +
                             "\".");
        }
        note(sentence);
    }

    void note(const std::string& sentence)
    {
        if (std::ranges::find(notes_, sentence) == notes_.end()) notes_.push_back(sentence);
    }

    [[nodiscard]] const std::string& name_of(size_t party) const { return program_.parties[party]; }

    const Program& program_;
    const std::set<std::string>& tolerated_;
    Machine machine_;
    Random readings_{seeded_key(audit_seed, Purpose::dry_run), 0};
    LinkState state_;          ///< After the last honest run.
    std::vector<Values> runs_; ///< After each honest report.
    Security security_;
    std::vector<std::string> notes_;
    size_t attempts_ = 0;
    size_t accepted_ = 0;
};

} // namespace

Audit audit(const Program& program, const std::set<std::string>& tolerated)
{
    return Auditor(program, tolerated).run();
}

} // namespace eccwsn::crypto::traced
