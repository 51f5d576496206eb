#pragma once

#include "eccwsn/crypto/operation.h"

namespace eccwsn::crypto {

/// While it lives, what the portable code counts goes into `work`. Without one, nothing is kept.
class Recorder {
public:
    explicit Recorder(Operation& work);
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
};

/// While it lives, what the portable code counts is dropped, also in the midst of a recording.
class Unrecorded {
public:
    Unrecorded();
    ~Unrecorded();
    Unrecorded(const Unrecorded&) = delete;
    Unrecorded& operator=(const Unrecorded&) = delete;

private:
    std::vector<Operation*> interrupted;
    Counts counted;
};

/// What `computation` did.
template <class Computation>
Operation record(Computation computation)
{
    Operation work;
    {
        const Recorder recorder(work);
        computation();
    }
    return work;
}

} // namespace eccwsn::crypto
