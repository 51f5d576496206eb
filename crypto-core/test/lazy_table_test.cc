#include "big_integer.h"
#include "eccwsn/crypto/dry_run.h"
#include "lazy_table.h"
#include "reference.h"

#include <gtest/gtest.h>

#include <set>

namespace eccwsn::crypto::test {
namespace {

TEST(LazyTables, ComputeOnlyWhatIsReadAndThatOnce)
{
    std::vector<uint16_t> computed;
    LazyTable table(100, 2, [&](TableAddress address, uint16_t index) {
        computed.push_back(index);
        const uint8_t entry[] = {static_cast<uint8_t>(index), 0xee};
        platform::table_write(address, 2 * index, entry, sizeof entry);
    });
    Bytes read(4);
    platform::table_read(read.data(), table.address(), 2 * 8, 2);
    platform::table_read(read.data(), table.address(), 2 * 7 + 1, 4);
    EXPECT_EQ(read, (Bytes{0xee, 8, 0xee, 9}));
    EXPECT_EQ(computed, (std::vector<uint16_t>{8, 7, 9}));
}

TEST(LazyTables, HoldOpenSslsMultiplesOfDistinctScalars)
{
    constexpr size_t pairs = 20;
    for (const std::string curve : {"secp160r1", "secp256k1", "secp521r1"}) {
        const TableImages tables = dry_run(Scheme::parse("ecdh:bpv:n=20:" + curve), 8, 1).initiator.tables;
        const size_t scalar_bytes = tables.scalars.size() / pairs, entry_bytes = tables.pairs.size() / pairs;
        std::set<mpz_class> scalars;
        for (size_t i = 0; i < pairs; ++i) {
            const mpz_class k = to_integer(&tables.scalars[i * scalar_bytes], scalar_bytes);
            scalars.insert(k);
            auto [expected, y] = reference_multiple(curve, k).value_or(Coordinates{});
            expected.insert(expected.end(), y.begin(), y.end());
            const uint8_t* const entry = &tables.pairs[i * entry_bytes];
            EXPECT_EQ(Bytes(entry, entry + entry_bytes), expected) << curve << ' ' << i;
        }
        EXPECT_EQ(scalars.size(), pairs);
    }
}

// A node that builds its own tables has every entry before it draws one.
TEST(LazyTables, AddNothingToWhatANodeIsBilled)
{
    for (const std::string name : {"ecies:secp160r1:dbpv:n=20:k=5", "ecdh:curve25519:bpv:n=20:k=5"}) {
        const auto installed = dry_run_steps(Scheme::parse(name), 8, 1);
        auto built = dry_run_steps(Scheme::parse(name + ":on-node"), 8, 1);
        std::erase_if(built, [](const DryRunStep& step) { return step.call == Call::set_up; });
        const Operation &lazy = installed.at(0).step.work, &whole = built.at(0).step.work;
        EXPECT_GT(lazy.number_of(OperationKind::subset_sum), 0U) << name;
        EXPECT_EQ(lazy.total(), whole.total()) << name;
        EXPECT_EQ(lazy.number_of(OperationKind::random), whole.number_of(OperationKind::random)) << name;
    }
}

} // namespace
} // namespace eccwsn::crypto::test
