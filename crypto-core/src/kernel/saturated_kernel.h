#pragma once

#include "limbs.h"

#include <array>

namespace eccwsn::crypto {

/// Sums, and the columns of a product, modulo a prime, in whole limbs. Elements are fully reduced.
template <class Curve>
struct SaturatedKernel {
    static constexpr size_t stored_bytes = sizeof Curve::prime;
    static constexpr int size = (stored_bytes + sizeof(Limb) - 1) / sizeof(Limb);
    using Element = std::array<Limb, size>;
    static constexpr auto prime = [] {
        Element limbs{};
        for (size_t i = 0; i < stored_bytes; ++i)
            limbs[i / sizeof(Limb)] |= Limb{Curve::prime.bytes[i]} << 8 * (i % sizeof(Limb));
        return limbs;
    }();

    [[gnu::always_inline]] static void add(Element& r, const Element& a, const Element& b)
    {
        Element sum;
        uint8_t carry = 0;
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) carry = add_carry(carry, a[i], b[i], sum[i]);
        reduce_once(r, sum, carry);
    }

    [[gnu::always_inline]] static void sub(Element& r, const Element& a, const Element& b)
    {
        Element difference;
        uint8_t borrow = 0;
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) borrow = sub_borrow(borrow, a[i], b[i], difference[i]);
        add_prime_if(r, difference, -Limb{borrow});
    }

protected:
    [[gnu::always_inline]] static void add_prime_if(Element& r, const Element& a, Limb mask)
    {
        Element addend;
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) { // an AND between the additions would cost them their carry flag
            addend[i] = prime[i] & mask;
            asm volatile("" : "+r"(addend[i]));
        }
        uint8_t carry = 0;
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) carry = add_carry(carry, a[i], addend[i], r[i]);
    }

    /// For a value below 2p, whose top bit is `carry`.
    [[gnu::always_inline]] static void reduce_once(Element& r, const Element& a, Limb carry)
    {
        Element less;
        uint8_t borrow = 0;
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) borrow = sub_borrow(borrow, a[i], prime[i], less[i]);
        Limb mask;
        sub_borrow(borrow, carry, 0, mask);
#pragma GCC unroll 8
        for (int i = 0; i < size; ++i) r[i] = select(mask, a[i], less[i]);
    }

    static constexpr int first_in(int column) { return column < size ? 0 : column - size + 1; }
    static constexpr int last_in(int column) { return column < size ? column : size - 1; }

    /// Adds the a[i]·b[k − i].
    template <bool Square>
    [[gnu::always_inline]] static void add_column(Triple& sum, const Element& a, const Element& b, int k)
    {
        Triple own; // apart from the running sum, so that the columns overlap in the processor
        const int last = last_in(k);
#pragma GCC unroll 8
        for (int i = first_in(k); i <= last; ++i) {
            if (!Square || 2 * i < k) own.add_product(a[i], b[k - i]);
        }
        if (Square && 2 * first_in(k) < k) own.add(own.low, own.middle, own.high);
        if (Square && k % 2 == 0) own.add_product(a[k / 2], a[k / 2]);
        sum.add(own.low, own.middle, own.high);
    }

    /// a·b before any reduction.
    template <bool Square>
    [[gnu::always_inline]] static std::array<Limb, 2 * size> whole_product(const Element& a, const Element& b)
    {
        std::array<Limb, 2 * size> limbs;
        Triple column;
#pragma GCC unroll 8
        for (int k = 0; k < 2 * size - 1; ++k) {
            add_column<Square>(column, a, b, k);
            limbs[k] = column.shift();
        }
        limbs.back() = column.low;
        return limbs;
    }
};

} // namespace eccwsn::crypto
