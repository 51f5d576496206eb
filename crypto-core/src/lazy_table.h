#pragma once

#include "eccwsn/crypto/bytes.h"
#include "eccwsn/crypto/portable/platform.h"

#include <functional>
#include <vector>

namespace eccwsn::crypto {

/// A table that was installed before deployment, whose entries the host computes when they are first read.
/// A node has up to thousands of BPV's pairs, and draws some dozens in a run. No reader can tell, and none is
/// billed for it.
class LazyTable {
public:
    /// Writes one entry of the table.
    using Compute = std::function<void(TableAddress table, uint16_t index)>;

    LazyTable(uint16_t entries, size_t entry_bytes, Compute compute);
    ~LazyTable();
    LazyTable(const LazyTable&) = delete;
    LazyTable& operator=(const LazyTable&) = delete;

    [[nodiscard]] TableAddress address() { return bytes.data(); }

    /// Computes what is missing of these bytes, if `table` is a LazyTable's address.
    static void prepare(TableAddress table, size_t offset, size_t size);

private:
    size_t entry_bytes;
    Compute compute;
    Bytes bytes;
    std::vector<bool> is_computed;
};

} // namespace eccwsn::crypto
