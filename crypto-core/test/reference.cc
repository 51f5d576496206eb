#include "reference.h"

#include "openssl_handles.h"

#include <sodium.h>

#include <stdexcept>

namespace eccwsn::crypto::test {
namespace {

/// A polynomial modulo x^13 − 2 and 8191.
struct Polynomial {
    static constexpr int p = 8191;
    std::array<int64_t, 13> at{};

    Polynomial plus(const Polynomial& other, int64_t factor) const
    {
        Polynomial sum;
        for (size_t i = 0; i < 13; ++i) sum.at[i] = (at[i] + (p + factor) * other.at[i]) % p;
        return sum;
    }
    Polynomial operator+(const Polynomial& other) const { return plus(other, 1); }
    Polynomial operator-(const Polynomial& other) const { return plus(other, -1); }

    Polynomial operator*(const Polynomial& other) const
    {
        Polynomial product;
        for (size_t i = 0; i < 13; ++i) {
            for (size_t j = 0; j < 13; ++j)
                product.at[(i + j) % 13] += at[i] * other.at[j] * (i + j < 13 ? 1 : 2);
        }
        return product + Polynomial{};
    }

    /// By Fermat's theorem.
    Polynomial inverse() const
    {
        mpz_class exponent;
        mpz_ui_pow_ui(exponent.get_mpz_t(), p, 13);
        Polynomial result{{1}};
        Polynomial power = *this;
        for (exponent -= 2; exponent > 0; exponent >>= 1, power = power * power) {
            if (exponent % 2 == 1) result = result * power;
        }
        return result;
    }

    Bytes stored() const { return coefficients({at.begin(), at.end()}); }
};

struct EdwardsPoint {
    Polynomial x, y{{1}}, z{{1}};

    /// The affine addition law, with its denominators cleared.
    EdwardsPoint operator+(const EdwardsPoint& q) const
    {
        const Polynomial zz = z * q.z;
        const Polynomial dxxyy = Polynomial{{167, 1}} * x * q.x * y * q.y;
        const Polynomial below_x = zz * zz + dxxyy, below_y = zz * zz - dxxyy;
        return {zz * (x * q.y + y * q.x) * below_y, zz * (y * q.y - x * q.x) * below_x, below_x * below_y};
    }
};

Coordinates oef169_multiple(mpz_class k)
{
    EdwardsPoint power{{{1280, 5821, 2590, 2760, 2741, 4151, 6764, 7289, 7227, 8020, 214, 4923, 1773}},
                       {{7115, 3602, 5319, 6684, 4705, 3618, 1333, 3314, 1676, 687, 3868, 3024, 3982}}};
    EdwardsPoint sum;
    for (; k > 0; k >>= 1, power = power + power) {
        if (k % 2 == 1) sum = sum + power;
    }
    return {(sum.x * sum.z.inverse()).stored(), (sum.y * sum.z.inverse()).stored()};
}

Coordinates sodium_multiple(const mpz_class& k)
{
    Bytes edwards(32), u(32);
    if (crypto_scalarmult_ed25519_base_noclamp(edwards.data(), bytes_of(k, 32).data()) != 0 ||
        crypto_sign_ed25519_pk_to_curve25519(u.data(), edwards.data()) != 0) {
        throw std::runtime_error("libsodium refused the scalar");
    }
    return {u, {}};
}

Coordinates openssl_multiple(const std::string& curve, const mpz_class& k)
{
    const auto group = openssl_group(curve);
    const auto point = new_point(group.get());
    const auto scalar = new_number(), x = new_number(), y = new_number();
    const Bytes digits = bytes_of(k);
    BN_lebin2bn(digits.data(), static_cast<int>(digits.size()), scalar.get());
    EC_POINT_mul(group.get(), point.get(), scalar.get(), nullptr, nullptr, nullptr);
    EC_POINT_get_affine_coordinates(group.get(), point.get(), x.get(), y.get(), nullptr);
    const int size = (EC_GROUP_get_degree(group.get()) + 15) / 16 * 2;
    Coordinates coordinates{Bytes(size), Bytes(size)};
    BN_bn2lebinpad(x.get(), coordinates.x.data(), size);
    BN_bn2lebinpad(y.get(), coordinates.y.data(), size);
    return coordinates;
}

} // namespace

Bytes bytes_of(const mpz_class& value, size_t size)
{
    Bytes bytes(std::max(size, mpz_sizeinbase(value.get_mpz_t(), 256)));
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
    return bytes;
}

Bytes from_hex(std::string_view digits)
{
    Bytes bytes(digits.size() / 2);
    if (bytes.empty()) return bytes; // libsodium takes no null pointer
    sodium_hex2bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, nullptr, nullptr);
    return bytes;
}

Bytes coefficients(const std::vector<uint16_t>& values)
{
    Bytes bytes;
    for (const uint16_t value : values)
        bytes.insert(bytes.end(), {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8)});
    return bytes;
}

mpz_class reference_order(const std::string& curve)
{
    if (curve == "oef169")
        return mpz_class("186775559393247356022226318641698000564674187508667"); // by PARI/GP
    if (curve == "curve25519")
        return (mpz_class(1) << 252) + mpz_class("27742317777372353535851937790883648493");
    const auto group = openssl_group(curve);
    char* const digits = BN_bn2dec(EC_GROUP_get0_order(group.get()));
    mpz_class order(digits);
    OPENSSL_free(digits);
    return order;
}

std::optional<Coordinates> reference_multiple(const std::string& curve, const mpz_class& k)
{
    const mpz_class reduced = k % reference_order(curve);
    if (reduced == 0) return std::nullopt;
    if (curve == "oef169") return oef169_multiple(reduced);
    return curve == "curve25519" ? sodium_multiple(reduced) : openssl_multiple(curve, reduced);
}

} // namespace eccwsn::crypto::test
