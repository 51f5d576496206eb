#pragma once

#include "../key_issuer.h"
#include "eccwsn/crypto/internal/program.h"
#include "eccwsn/crypto/specimens.h"

namespace eccwsn::crypto::traced {

/// By the place of the instruction that makes each. A scalar is big-endian; a point is its coordinates.
using Values = std::vector<Bytes>;

/// One run of a flow, as far as it has come.
struct Run {
    Values values;
    Bytes reading; ///< Beyond the radio, only its size is known.
    std::optional<Bytes> delivered;
    std::map<size_t, ReplayWindow> windows; ///< As they will be if the turn succeeds.
};

/// What the parties of one link keep through a reboot.
struct Memory {
    Values installed;
    std::vector<Random> randoms;            ///< By party.
    std::vector<uint32_t> counters;         ///< By party.
    std::map<size_t, ReplayWindow> windows; ///< By check.
    uint32_t clock = 0;                     ///< Endpoints know no time, so it ticks at each timestamp.
    std::array<NodeId, 2> nodes{};          ///< The sensor and the sink.

    /// What a turn has accepted counts as seen only once all its checks hold.
    void commit(Run& run);
};

/// Runs a program's instructions, and counts their work.
class Machine {
public:
    Machine(const Program& program, uint64_t seed);

    /// Runs the registration. With `genuine`, as an outsider would: it guesses all that is not published.
    [[nodiscard]] Memory install(NodeId sensor, NodeId sink, const Memory* genuine = nullptr);

    /// Adds the instruction's work to `work`. One that fails leaves a value of the right form, so that an
    /// outsider can go on.
    [[nodiscard]] Status execute(size_t place, Run& run, Memory& memory, Operation& work);

    /// Another value that a recipient would take for one of its kind.
    [[nodiscard]] Bytes altered(Bytes value) const;

    const Program& program;

private:
    struct Context;

    [[nodiscard]] Status on_bytes(Context& context);
    [[nodiscard]] Status on_curve(Context& context);
    [[nodiscard]] Status on_signature(Context& context);
    [[nodiscard]] TableAddress table_for(const AnySuite::Point& base);

    uint64_t seed_;
    std::unique_ptr<AnySuite> suite_; ///< Null without a curve.
    std::map<Bytes, Bytes> tables_;   ///< By base. They are public, so all links share them.
    std::unique_ptr<Specimens> specimens_;
};

} // namespace eccwsn::crypto::traced
