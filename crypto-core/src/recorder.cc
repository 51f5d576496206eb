#include "recorder.h"

#include "eccwsn/crypto/portable/count.h"

#include <algorithm>
#include <utility>

namespace eccwsn::crypto {
namespace {

/// Outermost first. Only the last one gains parts, so the pointers stay valid.
std::vector<Operation*> open_operations;

void settle_counts()
{
    auto& own = open_operations.back()->own.of;
    for (size_t i = 0; i < own.size(); ++i) own[i] += std::exchange(running_counts[i], 0);
}

void close_operation()
{
    settle_counts();
    open_operations.pop_back();
}

} // namespace

Recorder::Recorder(Operation& work)
{
    std::ranges::fill(running_counts, 0);
    open_operations.push_back(&work);
}

Recorder::~Recorder()
{
    close_operation();
}

Unrecorded::Unrecorded() : interrupted(std::exchange(open_operations, {}))
{
    std::ranges::copy(running_counts, counted.of.begin());
}

Unrecorded::~Unrecorded()
{
    std::ranges::copy(counted.of, running_counts);
    open_operations = std::move(interrupted);
}

OperationScope::OperationScope(OperationKind kind, size_t input_bytes)
{
    if (open_operations.empty()) return;
    settle_counts();
    Operation& part = open_operations.back()->parts.emplace_back();
    part.kind = kind;
    part.input_bytes = input_bytes;
    open_operations.push_back(&part);
}

OperationScope::~OperationScope()
{
    if (!open_operations.empty()) close_operation();
}

void OperationScope::operands(const uint8_t* k, size_t k_bytes, const uint8_t* x, const uint8_t* y,
                              size_t field_bytes)
{
    if (open_operations.empty()) return;
    open_operations.back()->operands = {
        {k, k + k_bytes}, {x, x + field_bytes}, y ? Bytes(y, y + field_bytes) : Bytes{}};
}

} // namespace eccwsn::crypto
