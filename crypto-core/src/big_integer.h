#pragma once

#include "eccwsn/crypto/portable/platform.h"

#include <gmpxx.h>

#include <algorithm>
#include <cstring>

namespace eccwsn::crypto {

/// From little-endian bytes.
inline mpz_class to_integer(const uint8_t* bytes, size_t size)
{
    // By limbs, where mpz_import would go byte by byte.
    const auto count = static_cast<mp_size_t>(size / sizeof(mp_limb_t) + 1);
    mpz_class value;
    mp_limb_t* const limbs = mpz_limbs_write(value.get_mpz_t(), count);
    limbs[count - 1] = 0;
    std::copy_n(bytes, size, reinterpret_cast<uint8_t*>(limbs));
    mpz_limbs_finish(value.get_mpz_t(), count);
    return value;
}

/// Little-endian. The value is not negative, and fits.
inline void store_integer(uint8_t* bytes, size_t size, const mpz_class& value)
{
    std::memset(bytes, 0, size);
    std::memcpy(bytes, mpz_limbs_read(value.get_mpz_t()),
                std::min(size, mpz_size(value.get_mpz_t()) * sizeof(mp_limb_t)));
}

inline mpz_class to_integer(Order n)
{
    return to_integer(n.value, n.size);
}

/// Stores value mod n as a scalar.
inline void store_reduced(uint8_t* scalar, mpz_class value, Order n)
{
    mpz_mod(value.get_mpz_t(), value.get_mpz_t(), to_integer(n).get_mpz_t());
    store_integer(scalar, n.size, value);
}

} // namespace eccwsn::crypto
