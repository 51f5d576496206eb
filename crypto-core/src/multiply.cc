#include "eccwsn/crypto/multiply.h"

#include "big_integer.h"
#include "eccwsn/crypto/input_error.h"
#include "eccwsn/crypto/portable/multiplier/direct_ladder.h"
#include "host_groups.h"
#include "key_issuer.h"
#include "lookup.h"
#include "recorder.h"

namespace eccwsn::crypto {
namespace {

using Point = AnySuite::Point;

/// A user's coordinates and a suite's points.
class Converter {
public:
    Converter(const AnySuite& suite, const std::string& curve)
        : suite(suite), curve(curve), size(suite.element_bytes()), only_u(curve == Curve25519::info.name),
          y_first(curve == Oef169::info.name)
    {}

    /// The coordinates in their stored form, not yet known to be a point.
    Point stored(const Coordinates& given) const
    {
        if (given.y.empty() != only_u) {
            throw InputError("a point of " + curve + (only_u ? " is its u alone." : " needs both x and y."));
        }
        Point point{};
        copy(point.coordinates, y_first ? given.y : given.x);
        copy(point.coordinates + size, y_first ? given.x : given.y);
        return point;
    }

    /// The whole point, if it has prime order. A trip over the wire makes the checks that a peer's point
    /// gets.
    std::optional<Point> validated(const Point& claimed) const
    {
        uint8_t wire[AnySuite::wire_capacity];
        Writer out{wire};
        suite.write(out, claimed, Need::abscissa);
        Reader in(out.view());
        Point point, prime_part;
        if (!suite.read(point, in, Need::whole) || !same(point, claimed)) return std::nullopt;
        suite.multiply(prime_part, {{1}}, point, Need::whole);
        return same(prime_part, point) ? std::optional(point) : std::nullopt;
    }

    Coordinates coordinates(const Point& point) const
    {
        Bytes first(point.coordinates, point.coordinates + size),
            second(point.coordinates + size, point.coordinates + 2 * size);
        if (only_u) return {first, {}};
        return y_first ? Coordinates{second, first} : Coordinates{first, second};
    }

private:
    void copy(uint8_t* to, const Bytes& value) const
    {
        const auto end = value.begin() + static_cast<ptrdiff_t>(std::min(size, value.size()));
        if (std::any_of(end, value.end(), std::identity{}))
            throw InputError("a coordinate is too large for " + curve + ".");
        std::copy(value.begin(), end, to);
    }

    bool same(const Point& a, const Point& b) const
    {
        return same_bytes(a.coordinates, b.coordinates, only_u ? size : 2 * size);
    }

    const AnySuite& suite;
    const std::string& curve;
    size_t size;
    bool only_u;
    bool y_first;
};

/// The method that the text names or, if it names none, the curve's default for that kind of base.
Method chosen_method(const Scheme& scheme, bool base_is_generator)
{
    const bool names_fixed =
        (scheme.name + ':').find(':' + scheme.fixed_base.name + ':') != std::string::npos;
    return base_is_generator || names_fixed ? scheme.fixed_base : scheme.variable_base;
}

/// RFC 7748's function without its clamping: all 256 bits of k, and any u of the curve or its twist.
Counts climb(Point& product, const mpz_class& k, const Point& base, bool direct)
{
    using G = HostCurve25519::Group;
    G::Element u;
    G::F::load(u, base.coordinates);
    if (G::F::is_zero(u)) throw InputError("u = 0 has order 2, and the ladder's addition cannot take it.");
    uint8_t bits[32] = {};
    mpz_export(bits, nullptr, -1, 1, 0, 0, k.get_mpz_t());
    const auto ladder = direct ? montgomery_ladder<G, DirectLadder> : montgomery_ladder<G, Ladder>;
    return record([&] {
               product.infinite = ladder(product.coordinates, bits, 8 * sizeof bits, base.coordinates, 0);
           })
        .total();
}

} // namespace

Product multiply(const std::string& curve, const Bytes& k, const Coordinates& point,
                 const std::string& method)
{
    Scheme scheme = parse_multiplication("multiply:" + curve + (method.empty() ? "" : ":" + method));
    scheme.fixed_base = chosen_method(scheme, point.x.empty());
    Plan plan = plan_of(scheme, Role::initiator);
    plan.uncompressed = known_in(curves(), scheme.curve).has_uncompressed_form;
    const auto suite = make_suite(scheme.arithmetic(), plan);
    const Converter converter(*suite, scheme.curve);
    const mpz_class scalar = to_integer(k.data(), k.size());

    Point base, product;
    suite->generator(base);
    if (!point.x.empty()) base = converter.stored(point);
    Product result;
    const bool direct = scheme.fixed_base.name == DirectLadder::info.name;
    const bool climbs =
        scheme.curve == Curve25519::info.name && (direct || scheme.fixed_base.name == Ladder::info.name);
    if (climbs && (scalar >> 256) == 0) {
        result.counts = climb(product, scalar, base, direct);
    } else {
        const auto valid = converter.validated(base);
        if (!valid)
            throw InputError("the point is not on " + scheme.curve + ", or not in its group of prime order.");
        AnySuite::Scalar reduced;
        store_reduced(reduced.bytes, scalar, suite->scalars().n);
        Bytes table(fixed_table_bytes(*suite));
        if (!table.empty()) {
            result.table = record([&] {
                               if (!suite->build_table(table.data(), *valid))
                                   throw std::logic_error("a table entry is not on its curve");
                           }).total();
        }
        Random blinding{seeded_key(0, Purpose::link), 0};
        result.counts =
            record([&] {
                suite->multiply_fixed(product, reduced, *valid, table.data(), blinding, Need::abscissa);
            }).total();
    }
    result.infinite = product.infinite != 0;
    if (!result.infinite) result.point = converter.coordinates(product);
    return result;
}

} // namespace eccwsn::crypto
