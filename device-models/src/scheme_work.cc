#include "scheme_work.h"

#include "eccwsn/crypto/catalog.h"
#include "eccwsn/crypto/dry_run.h"

#include <algorithm>

namespace eccwsn::device {

using crypto::Role;
using crypto::Scheme;

bool is_built_in(const Scheme& scheme)
{
    const auto known = crypto::protocols();
    return scheme.is_multiplication() ||
           std::ranges::find(known, scheme.protocol, &crypto::ProtocolInfo::name) != known.end();
}

std::vector<crypto::Operation> work_of(const Scheme& scheme, Role role, size_t payload_bytes)
{
    std::vector<crypto::Operation> work;
    if (scheme.is_multiplication()) {
        for (const auto& product : crypto::dry_run_multiplication(scheme, 1)) work.push_back(product.work);
    } else if (is_built_in(scheme) || scheme.model) {
        for (const auto& done : crypto::dry_run_steps(scheme, payload_bytes, 1)) {
            if (done.role == role) work.push_back(done.step.work);
        }
    }
    return work;
}

} // namespace eccwsn::device
