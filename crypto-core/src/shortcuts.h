#pragma once

// Where the host reaches a node's result by a quicker way. It still counts the node's way, by running that on
// a kernel that computes nothing.

#include "big_integer.h"
#include "eccwsn/crypto/portable/group/weierstrass.h"

namespace eccwsn::crypto {

template <class Kernel>
struct IdleKernel {
    struct Element {};
    static constexpr size_t stored_bytes = Kernel::stored_bytes;

    static void add(Element&, const Element&, const Element&) {}
    static void sub(Element&, const Element&, const Element&) {}
    static void mul(Element&, const Element&, const Element&) {}
    static void sqr(Element&, const Element&) {}
};

/// Inverts by GMP's extended Euclid, not by a power. Not constant-time: the host's keys are a simulation's.
template <template <class, class> class NodesField, class Curve, class Kernel>
struct EuclidField : NodesField<Curve, Kernel> {
    /// The inverse of 0 is 0.
    [[gnu::noinline]] static void invert(typename Kernel::Element& r, const typename Kernel::Element& a)
    {
        typename IdleKernel<Kernel>::Element idle;
        NodesField<Curve, IdleKernel<Kernel>>::invert(idle, idle);

        static const mpz_class prime = to_integer(Curve::prime.bytes, Kernel::stored_bytes);
        Integer<Kernel::stored_bytes> stored, inverse{};
        Kernel::store(stored.bytes, a);
        mpz_class value = to_integer(stored.bytes, Kernel::stored_bytes);
        if (mpz_invert(value.get_mpz_t(), value.get_mpz_t(), prime.get_mpz_t()) != 0)
            store_integer(inverse.bytes, Kernel::stored_bytes, value);
        Kernel::load(r, inverse.bytes);
    }
};

/// For a = −3, where a sum costs a quarter of a product. The kernel also has halve(r, a).
template <class Curve, class Kernel>
struct QuickWeierstrass : Weierstrass<Curve, Kernel, EuclidField<PrimeField3Mod4, Curve, Kernel>> {
    static_assert(Curve::a == -3);

    /// 4M + 4S and 8 sums, for a node's 3M + 5S and 14. The same point comes out, on half the z.
    [[gnu::noinline]] static void twice(typename QuickWeierstrass::Point& p)
    {
        using Idle = Weierstrass<Curve, IdleKernel<Kernel>>;
        typename Idle::Point idle;
        Idle::twice(idle);

        // In this order, each product is independent of the one before it, and the two overlap.
        typename Kernel::Element slope, yy, xyy, t;
        Kernel::sqr(t, p.z);
        Kernel::sqr(yy, p.y);
        Kernel::sub(slope, p.x, t);
        Kernel::add(t, p.x, t);
        Kernel::mul(slope, slope, t);
        Kernel::mul(xyy, p.x, yy);
        Kernel::halve(t, slope);
        Kernel::add(slope, slope, t); // 3(X² − Z⁴)/2
        Kernel::sqr(p.x, slope);
        Kernel::mul(p.z, p.y, p.z);
        Kernel::add(t, xyy, xyy);
        Kernel::sub(p.x, p.x, t);
        Kernel::sub(t, xyy, p.x);
        Kernel::mul(t, t, slope);
        Kernel::sqr(yy, yy);
        Kernel::sub(p.y, t, yy);
    }
};

} // namespace eccwsn::crypto
