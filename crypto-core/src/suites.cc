#include "any_suite.h"
#include "eccwsn/crypto/portable/protocol/bpv.h"
#include "eccwsn/crypto/portable/suite.h"
#include "generator_multiples.h"
#include "host_groups.h"
#include "lookup.h"

#include <vector>

namespace eccwsn::crypto {
namespace {

struct VariablePlan {
    static constexpr unsigned window_capacity = max_window_bits;
    static constexpr Plan bounds = widest_plan;
    Plan plan;
};

template <class G>
std::unique_ptr<AnySuite> make(const Plan& plan)
{
    static_assert(G::order_bytes <= AnySuite::scalar_capacity &&
                  G::F::packed_bytes <= AnySuite::abscissa_capacity &&
                  G::coordinates * G::F::stored_bytes <= sizeof AnySuite::Point::coordinates);
    return std::make_unique<Suite<G, VariablePlan, AnySuite>>(VariablePlan{plan});
}

} // namespace

std::span<const CurveInfo> curves()
{
    return Curves::infos<CurveInfo>;
}

std::unique_ptr<AnySuite> make_suite(std::string_view arithmetic, const Plan& plan)
{
    const std::string_view curve = arithmetic.substr(0, arithmetic.find('-'));
    std::unique_ptr<AnySuite> suite;
    Curves::visit(place_of(curves(), curve), [&]<class C>() {
        if constexpr (C::info.has_transform) {
            if (curve != arithmetic)
                suite = make<typename C::Curve::template TransformGroup<typename C::Kernel>>(plan);
        }
        if (curve == arithmetic) suite = make<typename C::Group>(plan);
    });
    return suite;
}

void write_generator_multiple(std::string_view curve, TableAddress table, uint16_t index,
                              const AnySuite::Scalar& k)
{
    Curves::visit(place_of(curves(), curve),
                  [&]<class C>() { GeneratorMultiples<typename C::Group>::write({table}, index, k); });
}

size_t fixed_table_bytes(const AnySuite& suite)
{
    const MethodPlan method = suite.plan().fixed_base;
    size_t entries = 0;
    Multipliers::visit(method.multiplier, [&]<class M>() {
        if constexpr (M::info.has_table) entries = M::entries(method);
    });
    return entries * suite.entry_bytes();
}

std::span<const MultiplierInfo> multipliers()
{
    static const auto all = [] {
        const auto& listed = Multipliers::infos<MultiplierInfo>;
        std::vector<MultiplierInfo> infos(std::begin(listed), std::end(listed));
        infos.insert(infos.end(), {bpv_info, designated_bpv_info});
        return infos;
    }();
    return all;
}

} // namespace eccwsn::crypto
