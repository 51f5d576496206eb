#pragma once

#include "eccwsn/crypto/portable/curve/secp192r1.h"
#include "saturated_kernel.h"

#include <cstring>

namespace eccwsn::crypto {

/// Arithmetic modulo 2^192 − 2^64 − 1, where a carry out of the top is worth 2^64 + 1. Elements are any three
/// limbs. A carry from that correction is so rare that a branch is cheaper for it than a mask.
struct P192Kernel : SaturatedKernel<Secp192r1> {
    [[gnu::always_inline]] static void add(Element& r, const Element& a, const Element& b)
    {
        Triple sum{a[0], a[1], a[2]};
        const Limb carry = sum.add(b[0], b[1], b[2]);
        fold(r, sum, carry);
    }

    [[gnu::always_inline]] static void sub(Element& r, const Element& a, const Element& b)
    {
        Triple difference{a[0], a[1], a[2]};
        const Limb borrow = difference.subtract(b[0], b[1], b[2]);
        if (difference.subtract(borrow, borrow, 0) != 0) [[unlikely]]
            difference.subtract(1, 1, 0);
        r = {difference.low, difference.middle, difference.high};
    }

    [[gnu::noinline]] static void mul(Element& r, const Element& a, const Element& b)
    {
        product<false>(r, a, b);
    }
    [[gnu::noinline]] static void sqr(Element& r, const Element& a) { product<true>(r, a, a); }
    static void load(Element& r, const uint8_t* from) { std::memcpy(r.data(), from, stored_bytes); }

    static void store(uint8_t* to, const Element& a)
    {
        Element reduced;
        reduce_once(reduced, a, 0);
        std::memcpy(to, reduced.data(), stored_bytes);
    }

private:
    template <bool Square>
    [[gnu::always_inline]] static void product(Element& r, const Element& a, const Element& b)
    {
        const auto c = whole_product<Square>(a, b);
        Triple sum{c[0], c[1], c[2]};
        Limb above = sum.add(c[3], c[3], 0);
        above += sum.add(0, c[4], c[4]);
        above += sum.add(c[5], c[5], c[5]);
        fold(r, sum, above);
    }

    [[gnu::always_inline]] static void fold(Element& r, Triple& sum, Limb above)
    {
        if (sum.add(above, above, 0) != 0) [[unlikely]]
            sum.add(1, 1, 0);
        r = {sum.low, sum.middle, sum.high};
    }
};

} // namespace eccwsn::crypto
