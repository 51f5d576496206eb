#include "lazy_table.h"

#include "recorder.h"

#include <unordered_map>
#include <utility>

namespace eccwsn::crypto {
namespace {

/// The portable code knows a table by its address alone. Never destroyed, since a script's static
/// deployment may outlive it.
std::unordered_map<TableAddress, LazyTable*>& lazy_tables()
{
    static auto* const by_address = new std::unordered_map<TableAddress, LazyTable*>;
    return *by_address;
}

} // namespace

LazyTable::LazyTable(uint16_t entries, size_t entry_bytes, Compute compute)
    : entry_bytes(entry_bytes), compute(std::move(compute)), bytes(entries * entry_bytes),
      is_computed(entries)
{
    lazy_tables().emplace(address(), this);
}

LazyTable::~LazyTable()
{
    lazy_tables().erase(address());
}

void LazyTable::prepare(TableAddress table, size_t offset, size_t size)
{
    const auto found = lazy_tables().find(table);
    if (found == lazy_tables().end()) return;
    LazyTable& lazy = *found->second;
    for (size_t index = offset / lazy.entry_bytes; index * lazy.entry_bytes < offset + size; ++index) {
        if (lazy.is_computed[index]) continue;
        const Unrecorded unrecorded;
        lazy.compute(table, index);
        lazy.is_computed[index] = true;
    }
}

} // namespace eccwsn::crypto
