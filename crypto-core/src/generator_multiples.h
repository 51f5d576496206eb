#pragma once

#include "any_suite.h"
#include "eccwsn/crypto/portable/multiplier/m_ary.h"

#include <stdexcept>
#include <utility>
#include <vector>

namespace eccwsn::crypto {

/// A network draws thousands of entries from BPV's tables, which are multiples of the generator made before
/// deployment. So they take a table of a megabyte or so, with an addition for each byte of a scalar.
template <class G>
class GeneratorMultiples {
public:
    static void write(PointTable<G> table, uint16_t index, const AnySuite::Scalar& k)
    {
        static const std::vector<typename G::Affine> by_byte = built();
        typename G::Point sum;
        G::identity(sum);
        bool is_empty = true;
        for (unsigned i = 0; i < method.digits; ++i) {
            if (k.bytes[i] == 0) continue;
            // The sum of the lower bytes is too small a multiple to equal this one.
            const auto& addend = by_byte[i * (method.base - 1) + k.bytes[i] - 1];
            std::exchange(is_empty, false) ? G::lift(sum, addend) : G::add_distinct(sum, addend);
        }
        typename G::Affine entry;
        Batch<G, 1> batch(&entry);
        batch.put(0, sum);
        batch.normalize(1);
        table.write(index, entry);
    }

private:
    static constexpr MethodPlan method{.digits = G::order_bytes, .base = 256};

    static std::vector<typename G::Affine> built()
    {
        uint8_t coordinates[sizeof G::Curve::generator];
        read_constant(coordinates, G::Curve::generator, sizeof coordinates);
        typename G::Affine generator;
        G::load(generator, coordinates);
        std::vector<uint8_t> stored(MAry::entries(method) * PointTable<G>::entry_bytes);
        const PointTable<G> table{stored.data()};
        if (!MAry::build<G>(table, generator, method))
            throw std::logic_error("a table entry is not on its curve");

        std::vector<typename G::Affine> points(MAry::entries(method));
        for (uint32_t i = 0; i < points.size(); ++i) table.read(points[i], i);
        return points;
    }
};

} // namespace eccwsn::crypto
