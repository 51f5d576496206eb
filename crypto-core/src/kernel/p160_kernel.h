#pragma once

#include "eccwsn/crypto/portable/curve/secp160r1.h"
#include "saturated_kernel.h"

#include <cstring>

namespace eccwsn::crypto {

/// Arithmetic modulo 2^160 − 2^31 − 1. Elements are any three limbs, so a carry out of the top is worth
/// 2^63 + 2^32, which is one limb. A carry from that correction is so rare that it gets a branch.
struct P160Kernel : SaturatedKernel<Secp160r1> {
    [[gnu::always_inline]] static void add(Element& r, const Element& a, const Element& b)
    {
        Triple sum{a[0], a[1], a[2]};
        const Limb carry = sum.add(b[0], b[1], b[2]);
        add_correction(r, sum, -carry & carry_worth);
    }

    [[gnu::always_inline]] static void sub(Element& r, const Element& a, const Element& b)
    {
        Triple difference{a[0], a[1], a[2]};
        const Limb borrow = difference.subtract(b[0], b[1], b[2]);
        if (difference.subtract(-borrow & carry_worth, 0, 0) != 0) [[unlikely]]
            difference.subtract(carry_worth, 0, 0);
        r = {difference.low, difference.middle, difference.high};
    }

    [[gnu::noinline]] static void mul(Element& r, const Element& a, const Element& b)
    {
        product<false>(r, a, b);
    }
    [[gnu::noinline]] static void sqr(Element& r, const Element& a) { product<true>(r, a, a); }

    static void load(Element& r, const uint8_t* from)
    {
        r.back() = 0;
        std::memcpy(r.data(), from, stored_bytes);
    }

    static void store(uint8_t* to, const Element& a)
    {
        Triple folded{a[0], a[1], a[2] & 0xffffffff};
        folded.add((a[2] >> 32) * (carry_worth >> 32), 0, 0);
        Element reduced;
        reduce_once(reduced, {folded.low, folded.middle, folded.high}, 0);
        std::memcpy(to, reduced.data(), stored_bytes);
    }

private:
    static constexpr Limb carry_worth = (Limb{1} << 63) + (Limb{1} << 32);

    template <bool Square>
    [[gnu::always_inline]] static void product(Element& r, const Element& a, const Element& b)
    {
        auto c = whole_product<Square>(a, b);
        DoubleLimb column = 0;
#pragma GCC unroll 3
        for (int i = 0; i < size; ++i) {
            column = DoubleLimb{c[size + i]} * carry_worth + c[i] + (column >> 64);
            c[i] = static_cast<Limb>(column);
        }
        add_correction(r, {c[0], c[1], c[2]}, (column >> 64) * carry_worth);
    }

    [[gnu::always_inline]] static void add_correction(Element& r, Triple sum, DoubleLimb correction)
    {
        if (sum.add(static_cast<Limb>(correction), static_cast<Limb>(correction >> 64), 0) != 0) [[unlikely]]
            sum.add(carry_worth, 0, 0);
        r = {sum.low, sum.middle, sum.high};
    }
};

} // namespace eccwsn::crypto
