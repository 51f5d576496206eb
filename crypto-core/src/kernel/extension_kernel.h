#pragma once

#include "eccwsn/crypto/portable/field/extension_field.h"

#include <array>
#include <cstring>

namespace eccwsn::crypto {

/// GF(8191^13), by schoolbook and by transform. Coefficients are always fully reduced.
struct ExtensionKernel {
    /// Sixteen coefficients fill whole vector registers. The last three mean nothing.
    static constexpr unsigned lanes = 16;
    using Element = std::array<uint16_t, lanes>;
    using Spectrum = std::array<uint16_t, oef::transform_length>;
    static constexpr size_t stored_bytes = oef::degree * sizeof(uint16_t);

    template <class Values>
    static void add(Values& r, const Values& a, const Values& b)
    {
        Values sum; // apart from `r`, which may be an operand, so that the loop is vectorised
        for (size_t i = 0; i < r.size(); ++i) sum[i] = reduced_once(a[i] + b[i]);
        r = sum;
    }

    template <class Values>
    static void sub(Values& r, const Values& a, const Values& b)
    {
        Values difference;
        for (size_t i = 0; i < r.size(); ++i) difference[i] = reduced_once(a[i] + p - b[i]);
        r = difference;
    }

    template <class Values>
    static void scale(Values& r, const Values& a, const Values& b)
    {
        Values product;
        for (size_t i = 0; i < r.size(); ++i) product[i] = reduced(uint32_t{a[i]} * b[i]);
        r = product;
    }

    static void spectrum_add(Spectrum& r, const Spectrum& a, const Spectrum& b) { add(r, a, b); }
    static void spectrum_sub(Spectrum& r, const Spectrum& a, const Spectrum& b) { sub(r, a, b); }
    static void pointwise(Spectrum& r, const Spectrum& a, const Spectrum& b) { scale(r, a, b); }

    [[gnu::noinline]] static void mul(Element& r, const Element& a, const Element& b)
    {
        // x^13 = 2, so b·x^i is a window on 2b followed by b.
        std::array<uint16_t, degree + lanes> wrapped;
        for (unsigned i = 0; i < lanes; ++i) wrapped[i] = 2 * b[i];
        std::memcpy(&wrapped[degree], b.data(), sizeof b);
        Element product;
        for (unsigned j = 0; j < lanes; ++j) {
            uint32_t sum = 0;
#pragma GCC unroll 13
            for (unsigned i = 0; i < degree; ++i) sum += uint32_t{a[i]} * wrapped[degree - i + j];
            product[j] = reduced(sum);
        }
        r = product;
    }

    static void sqr(Element& r, const Element& a) { mul(r, a, a); }

    /// One step of the FFT: the even and the odd coefficients' sums serve both A[j] and A[j + 13].
    [[gnu::noinline]] static void forward(Spectrum& r, const Element& a)
    {
#pragma GCC unroll 13
        for (unsigned j = 0; j < degree; ++j) {
            const auto [even, odd] = halves<degree>(a, j);
            const uint32_t signed_odd = j % 2 == 0 ? odd : p - odd;
            r[j] = reduced_once(even + signed_odd);
            r[j + degree] = reduced_once(even + p - signed_odd);
        }
    }

    /// The same step backwards, with x^13 = 2 folded in: c[i] = (3·E − (−1)^i·O)/26.
    [[gnu::noinline]] static void inverse(Element& r, const Spectrum& spectrum)
    {
        constexpr uint32_t one_26th = oef::power(oef::transform_length, p - 2);
        r = {};
#pragma GCC unroll 13
        for (unsigned i = 0; i < degree; ++i) {
            const auto [even, odd] = halves<oef::transform_length>(spectrum, (degree - i) % degree);
            r[i] = one_26th * (3 * even + (i % 2 == 0 ? p - odd : odd)) % p;
        }
    }

    static void load(Element& r, const uint8_t* from)
    {
        r = {};
        std::memcpy(r.data(), from, stored_bytes);
    }
    static void store(uint8_t* to, const Element& a) { std::memcpy(to, a.data(), stored_bytes); }

private:
    static constexpr uint32_t p = oef::p;
    static constexpr unsigned degree = oef::degree;

    /// For a value below 2p.
    static uint16_t reduced_once(uint16_t value)
    {
        const auto less = static_cast<int16_t>(value - p);
        return less + (less >> 15 & p);
    }

    /// 2^13 = 1, so the higher bits are added to the lower.
    static uint16_t reduced(uint32_t value)
    {
        value = (value & p) + (value >> oef::coefficient_bits);
        return reduced_once((value & p) + (value >> oef::coefficient_bits));
    }

    /// Σ a[i]·2^(i·step) over the even i, and over the odd. 2 has order 13, so each product is a shift.
    template <unsigned Size, class Values>
    [[gnu::always_inline]] static std::array<uint32_t, 2> halves(const Values& a, unsigned step)
    {
        std::array<uint32_t, 2> sums{};
#pragma GCC unroll 26
        for (unsigned i = 0; i < Size; ++i) sums[i % 2] += uint32_t{a[i]} << (i * step % degree);
        return {sums[0] % p, sums[1] % p};
    }
};

} // namespace eccwsn::crypto
