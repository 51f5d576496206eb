#pragma once

#include "eccwsn/crypto/portable/list.h"
#include "eccwsn/crypto/portable/protocol/typed_handshake.h"

namespace eccwsn::crypto {

/// The suite of a protocol that has no curve.
struct NoSuite {};

/// One side of a link: a protocol, with what comes before its reports. This is what firmware runs and what
/// the host's Endpoint (endpoint.h, which explains the calls) wraps.
template <class Protocol>
class Link {
public:
    static constexpr bool keyed = requires(Protocol protocol) { protocol.plan(); };
    static constexpr bool exchanges_keys = Protocol::info.key_exchange;
    static constexpr bool frames_itself = requires(Protocol protocol, Output out) { protocol.connect(out); };
    static constexpr bool is_typed = keyed && !frames_itself;

    Protocol protocol;

    /// The suite must outlive the link. `none` and `psk` never look at it.
    template <class Suite>
    explicit Link(const Suite* suite) : protocol(suite)
    {}

    /// For all the datagrams of a step.
    static constexpr size_t handshake_capacity()
    {
        if constexpr (frames_itself) return Protocol::message_capacity;
        if constexpr (is_typed) return TypedHandshake<Protocol>::capacity();
        return 1;
    }

    void install(const uint8_t* keys, const Tables& tables)
    {
        Reader in({keys, SIZE_MAX}); // The issuer has made them for this very plan.
        protocol.install(in, tables);
    }

    /// A node with several links builds the tables that they share only for the first.
    Status set_up(bool has_own_tables = false)
    {
        count(Primitive::set_up_step);
        if constexpr (is_typed) {
            if (!protocol.plan().on_node) return Status::ok;
            if (!has_own_tables && !protocol.build_own_tables()) return Status::malformed;
            if (protocol.knows_peer && !typed.build_peer_tables(protocol)) return Status::malformed;
        }
        return Status::ok;
    }

    Status connect([[maybe_unused]] Output& out)
    {
        count(Primitive::protocol_step);
        if constexpr (frames_itself) protocol.connect(out);
        if constexpr (is_typed) typed.connect(protocol, out.handshake);
        return Status::ok;
    }

    Status renew([[maybe_unused]] Output& out)
    {
        count(Primitive::protocol_step);
        if constexpr (frames_itself) protocol.connect(out);
        if constexpr (is_typed) typed.start_afresh(protocol, out.handshake);
        return Status::ok;
    }

    Status handle([[maybe_unused]] View message, [[maybe_unused]] Output& out)
    {
        count(Primitive::protocol_step);
        if constexpr (frames_itself) return protocol.handle(message, out);
        if constexpr (is_typed) return typed.handle(protocol, message, out.handshake);
        return Status::unexpected;
    }

    Status retransmit([[maybe_unused]] Output& out)
    {
        count(Primitive::protocol_step);
        if constexpr (Protocol::info.retransmits) return protocol.retransmit(out);
        return Status::unexpected;
    }

    Status seal(View payload, Output& out)
    {
        count(Primitive::protocol_step);
        return ready() ? protocol.seal(payload, out) : Status::unexpected;
    }

    /// The report's buffer must be as long as the sealed report.
    Status open(View report, Output& out)
    {
        count(Primitive::protocol_step);
        return protocol.open(report, out);
    }

    [[nodiscard]] bool ready() const { return TypedHandshake<Protocol>::has_keys(protocol); }
    [[nodiscard]] bool waiting() const { return typed.is_waiting(protocol); }

    void reboot()
    {
        if constexpr (is_typed) typed.reboot(protocol);
        if constexpr (exchanges_keys) protocol.forget();
    }

private:
    TypedHandshake<Protocol> typed;
};

/// A protocol that is no family is its own only form.
template <class Protocol>
struct FormsOf {
    using Forms = List<Protocol>;
    static constexpr unsigned form_of(const Plan&) { return 0; }
};

template <class Family>
    requires requires { typename Family::Forms; }
struct FormsOf<Family> : Family {};

} // namespace eccwsn::crypto
