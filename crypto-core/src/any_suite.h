#pragma once

#include "eccwsn/crypto/portable/plan.h"
#include "eccwsn/crypto/portable/point.h"
#include "eccwsn/crypto/scheme.h"

#include <memory>
#include <string_view>

namespace eccwsn::crypto {

/// A Suite (portable/suite.h, which explains each call) whose curve and plan are chosen at run time.
/// Protocols are compiled once against this, so the build grows as the sum of curves and protocols.
class AnySuite : public Capacities<66, 66, 132> {
public:
    static constexpr Plan bounds = widest_plan;

    virtual ~AnySuite() = default;

    virtual const Plan& plan() const = 0;
    virtual Arithmetic scalars() const = 0;
    virtual HashFunction hash_function() const = 0;
    virtual size_t element_bytes() const = 0;
    virtual size_t coordinate_bytes() const = 0;
    virtual size_t wire_bytes() const = 0;
    virtual size_t block_bytes() const = 0;
    virtual size_t entry_bytes() const = 0;

    virtual void generator(Point& p) const = 0;
    virtual void write(Writer& out, const Point& p, Need need) const = 0;
    virtual void write_abscissa(Writer& out, const Point& p) const = 0;
    [[nodiscard]] virtual bool read(Point& p, Reader& in, Need need) const = 0;
    [[nodiscard]] virtual bool read_public_key(Point& p, Reader& in) const = 0;
    [[nodiscard]] virtual bool embed(Point& p, const uint8_t* block, uint8_t attempt) const = 0;
    virtual void extract(uint8_t* block, const Point& p) const = 0;

    virtual void multiply(Point& r, const Scalar& k, const Point& p, Need need) const = 0;
    virtual void multiply_add(Point& r, const Scalar& k, const Point& p, const Point& q) const = 0;
    virtual void add(Point& r, const Point& p, const Point& q) const = 0;
    virtual void multiply_fixed(Point& r, const Scalar& k, const Point& p, TableAddress table, Random& random,
                                Need need) const = 0;

    [[nodiscard]] virtual bool build_table(TableAddress table, const Point& p) const = 0;
    virtual void write_entry(TableAddress table, uint16_t index, const Point& p) const = 0;
    virtual void sum_entries(Point& r, TableAddress table, const uint16_t* indices) const = 0;
};

/// `arithmetic` is as Scheme::arithmetic() gives it. Null if that is empty.
[[nodiscard]] std::unique_ptr<AnySuite> make_suite(std::string_view arithmetic, const Plan& plan = {});

/// A protocol finds its plan in its suite. So one that has no curve gets this one's, and never computes with
/// it.
inline constexpr std::string_view stand_in_curve = "secp192r1";
[[nodiscard]] std::unique_ptr<AnySuite> suite_of(const Scheme& scheme, Role role);

/// Writes k·G as an entry of a table. Not a node's work, so not to be priced.
void write_generator_multiple(std::string_view curve, TableAddress table, uint16_t index,
                              const AnySuite::Scalar& k);

/// The bytes of the table that the suite's fixed-base method has for one point.
[[nodiscard]] size_t fixed_table_bytes(const AnySuite& suite);

} // namespace eccwsn::crypto
