#include "big_integer.h"
#include "eccwsn/crypto/portable/multiplier/fixed_window.h"
#include "host_groups.h"
#include "reference.h"

#include <gtest/gtest.h>

#include <utility>

namespace eccwsn::crypto::test {
namespace {

/// Random operands almost never carry through a whole limb, so these have long runs of ones and zeros.
template <class G>
void expect_field_agrees_with_gmp()
{
    using F = typename G::F;
    const mpz_class p = to_integer(G::Curve::prime.bytes, F::stored_bytes);
    std::vector<mpz_class> values{0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1};
    gmp_randstate_t random;
    gmp_randinit_mt(random);
    while (values.size() < 60) {
        mpz_rrandomb(values.emplace_back().get_mpz_t(), random, F::bits);
        values.back() %= p;
    }
    gmp_randclear(random);

    const auto value_of = [](const typename F::Element& element) {
        typename F::Stored stored;
        F::store(stored.bytes, element);
        return to_integer(stored.bytes, F::stored_bytes);
    };
    for (const auto& x : values) {
        for (const auto& y : values) {
            typename F::Element a, b, sum, difference, product;
            F::load(a, bytes_of(x, F::stored_bytes).data());
            F::load(b, bytes_of(y, F::stored_bytes).data());
            F::add(sum, a, b);
            F::sub(difference, a, b);
            F::mul(product, sum, difference);
            ASSERT_EQ(value_of(sum), (x + y) % p);
            ASSERT_EQ(value_of(difference), (x + p - y) % p);
            ASSERT_EQ(value_of(product), (x + y) * (x + p - y) % p);
            F::sqr(sum, sum);
            ASSERT_EQ(value_of(sum), (x + y) * (x + y) % p);
        }
    }
}

TEST(Kernels, OfEveryPrimeFieldAgreeWithGmp)
{
    for (unsigned i = 0; i < std::size(Curves::infos<CurveInfo>); ++i) {
        Curves::visit(i, []<class C>() {
            if constexpr (requires { C::Curve::prime; }) expect_field_agrees_with_gmp<typename C::Group>();
        });
    }
}

/// Their elements may lie above the prime, where load() never puts one, and where the rare corrections
/// happen.
template <class Host>
void expect_any_four_limbs_agree_with_gmp()
{
    using F = typename Host::Group::F;
    const mpz_class p = to_integer(Host::Curve::prime.bytes, 32), top = mpz_class{1} << 256;
    std::vector<mpz_class> values{0,     1,       37,       38,       p - 1,   p,
                                  p + 1, top - p, top - 39, top - 38, top - 2, top - 1};
    gmp_randstate_t random;
    gmp_randinit_mt(random);
    while (values.size() < 60) mpz_rrandomb(values.emplace_back().get_mpz_t(), random, 256);
    gmp_randclear(random);

    const auto raw = [](const Quad& a) { return to_integer(reinterpret_cast<const uint8_t*>(&a), sizeof a); };
    Quad a, b, r;
    F::set_one(r);
    const mpz_class one = raw(r); // 2^256 in Montgomery form
    const auto is = [&](const mpz_class& left, const mpz_class& right) { return (left - right) % p == 0; };
    for (const auto& x : values) {
        std::memcpy(&a, bytes_of(x, sizeof a).data(), sizeof a);
        for (const auto& y : values) {
            std::memcpy(&b, bytes_of(y, sizeof b).data(), sizeof b);
            F::add(r, a, b);
            ASSERT_TRUE(is(raw(r), x + y));
            F::sub(r, a, b);
            ASSERT_TRUE(is(raw(r), x - y));
            F::mul(r, a, b);
            ASSERT_TRUE(is(raw(r) * one, x * y));
        }
        F::sqr(r, a);
        ASSERT_TRUE(is(raw(r) * one, x * x));
        F::invert(r, a);
        ASSERT_TRUE(x % p == 0 ? is(raw(r), 0) : is(raw(r) * x, one * one));
        F::store(reinterpret_cast<uint8_t*>(&r), a);
        ASSERT_TRUE(raw(r) < p && is(raw(r) * one, x));
        if constexpr (requires { F::mul121666(r, a); }) {
            F::mul121666(r, a);
            ASSERT_TRUE(is(raw(r), 121666 * x));
        } else {
            Host::Kernel::halve(r, a);
            ASSERT_TRUE(is(2 * raw(r), x));
        }
    }
}

TEST(Kernels, OfFourLimbsTakeAnyFourLimbs)
{
    expect_any_four_limbs_agree_with_gmp<HostP256>();
    expect_any_four_limbs_agree_with_gmp<HostCurve25519>();
}

#ifdef ECCWSN_X86_ASSEMBLY
TEST(Kernels, OfFourLimbsWorkOnProcessorsWithoutMulx)
{
    const bool had_mulx = std::exchange(has_mulx, false);
    expect_any_four_limbs_agree_with_gmp<HostP256>();
    expect_any_four_limbs_agree_with_gmp<HostCurve25519>();
    has_mulx = had_mulx;
}
#endif

TEST(Kernels, OfSecp160r1TakesAnyThreeLimbs)
{
    using Element = P160Kernel::Element;
    const mpz_class p = to_integer(Secp160r1::prime.bytes, 20), top = mpz_class{1} << 192;
    std::vector<mpz_class> values{0, 1, p - 1, p, p + 1, p << 32, (p << 32) - 1, top / 2, top - 2, top - 1};
    gmp_randstate_t random;
    gmp_randinit_mt(random);
    while (values.size() < 60) mpz_rrandomb(values.emplace_back().get_mpz_t(), random, 192);
    gmp_randclear(random);

    const auto value_of = [](const Element& element) {
        uint8_t stored[P160Kernel::stored_bytes];
        P160Kernel::store(stored, element);
        return to_integer(stored, sizeof stored);
    };
    Element a, b, r;
    for (const auto& x : values) {
        std::memcpy(a.data(), bytes_of(x, sizeof a).data(), sizeof a);
        for (const auto& y : values) {
            std::memcpy(b.data(), bytes_of(y, sizeof b).data(), sizeof b);
            P160Kernel::add(r, a, b);
            ASSERT_EQ(value_of(r), (x + y) % p);
            P160Kernel::sub(r, a, b);
            ASSERT_EQ(value_of(r), (x + top * p - y) % p);
            P160Kernel::mul(r, a, b);
            ASSERT_EQ(value_of(r), x * y % p);
        }
        P160Kernel::sqr(r, a);
        ASSERT_EQ(value_of(r), x * x % p);
    }
}

// With every coefficient −1, that of x^i in the square has i + 1 terms of 1, and 12 − i that x^13 = 2
// doubles.
TEST(Kernels, OfOef169ReducesItsLargestSums)
{
    ExtensionKernel::Element a, square, sum, difference;
    ExtensionKernel::load(a, coefficients(std::vector<uint16_t>(oef::degree, oef::p - 1)).data());
    ExtensionKernel::sqr(square, a);
    ExtensionKernel::add(sum, a, a);
    ExtensionKernel::sub(difference, a, a);
    for (unsigned i = 0; i < oef::degree; ++i) {
        EXPECT_EQ(square[i], 25 - i);
        EXPECT_EQ(sum[i], oef::p - 2);
        EXPECT_EQ(difference[i], 0);
    }
}

/// The stored k·G, and what it counted.
template <class G>
std::pair<Bytes, std::vector<uint64_t>> counted_product(const mpz_class& k)
{
    typename G::Scalar scalar;
    std::memcpy(scalar.bytes, bytes_of(k, G::order_bytes).data(), G::order_bytes);
    Bytes stored(sizeof G::Curve::generator);
    std::memcpy(stored.data(), G::Curve::generator, stored.size());
    std::ranges::fill(running_counts, 0);
    typename G::Affine generator;
    typename G::Point product;
    G::load(generator, stored.data());
    FixedWindow::multiply<G, 4>(product, scalar, generator, {.window_bits = 4});
    stored.push_back(G::store(stored.data(), product));
    return {stored, {std::begin(running_counts), std::end(running_counts)}};
}

/// A node's formulas run here on the general kernel, which shares no arithmetic with the host's.
template <class Host>
void expect_a_nodes_results_and_counts()
{
    using Nodes = typename OnHost<typename Host::Curve>::Group;
    const mpz_class n = to_integer(Nodes::order());
    for (const mpz_class& k : std::vector<mpz_class>{0, 1, 2, 30, n / 3, n / 2, n - 2, n - 1}) {
        const auto ours = counted_product<typename Host::Group>(k);
        EXPECT_EQ(ours, counted_product<Nodes>(k)) << k;
        EXPECT_GT(ours.second[static_cast<unsigned>(Primitive::field_sqr)], 1000U);
    }
}

TEST(Shortcuts, GiveANodesResultsAndCounts)
{
    expect_a_nodes_results_and_counts<HostP160>();
    expect_a_nodes_results_and_counts<HostP256>();
    expect_a_nodes_results_and_counts<HostCurve25519>();
}

} // namespace
} // namespace eccwsn::crypto::test
