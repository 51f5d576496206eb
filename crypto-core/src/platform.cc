// The host's platform: OpenSSL's hash and ciphers, libsodium's hash in parts, GMP's integers, and tables in
// ordinary memory.

#include "eccwsn/crypto/portable/platform.h"

#include "big_integer.h"
#include "lazy_table.h"

#include <openssl/evp.h>
#include <sodium.h>

#include <array>
#include <memory>
#include <span>
#include <stdexcept>

namespace eccwsn::crypto::platform {
namespace {

void require(int result)
{
    if (result != 1) throw std::logic_error("OpenSSL refused a hash or a cipher");
}

class Sha {
public:
    explicit Sha(const char* name) : function(EVP_MD_fetch(nullptr, name, nullptr), EVP_MD_free) {}

    void run(uint8_t* digest, std::span<const View> pieces)
    {
        require(EVP_DigestInit_ex2(context.get(), function.get(), nullptr));
        for (const View piece : pieces) require(EVP_DigestUpdate(context.get(), piece.data, piece.size));
        require(EVP_DigestFinal_ex(context.get(), digest, nullptr));
    }

private:
    std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> function;
    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

/// One cipher and its context. Looking the cipher up for each message would cost more than using it.
class Aes {
public:
    explicit Aes(const char* name) : cipher(EVP_CIPHER_fetch(nullptr, name, nullptr), EVP_CIPHER_free)
    {
        reset(true);
    }

    void reset(bool encrypt)
    {
        require(EVP_CipherInit_ex2(context.get(), cipher.get(), nullptr, nullptr, encrypt, nullptr));
    }

    void start(const uint8_t* key, const uint8_t* nonce, bool encrypt)
    {
        require(EVP_CipherInit_ex2(context.get(), nullptr, key, nonce, encrypt, nullptr));
    }

    void control(int command, size_t size, const uint8_t* data)
    {
        require(
            EVP_CIPHER_CTX_ctrl(context.get(), command, static_cast<int>(size), const_cast<uint8_t*>(data)));
    }

    /// CCM must know the message's length before it takes associated data.
    void associate(View associated, size_t message_bytes)
    {
        if (associated.size == 0) return;
        int size = 0;
        require(EVP_CipherUpdate(context.get(), nullptr, &size, nullptr, static_cast<int>(message_bytes)));
        require(EVP_CipherUpdate(context.get(), nullptr, &size, associated.data,
                                 static_cast<int>(associated.size)));
    }

    /// False if a tag does not hold.
    [[nodiscard]] bool run(uint8_t* out, View in)
    {
        int size = 0;
        // To CCM, a null input announces the length, so an empty message needs an address.
        return EVP_CipherUpdate(context.get(), out, &size, in.size > 0 ? in.data : out,
                                static_cast<int>(in.size)) == 1 &&
               EVP_CipherFinal_ex(context.get(), out + size, &size) == 1;
    }

private:
    std::unique_ptr<EVP_CIPHER, decltype(&EVP_CIPHER_free)> cipher;
    std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context{EVP_CIPHER_CTX_new(),
                                                                            EVP_CIPHER_CTX_free};
};

/// `tag` is null to encrypt.
Aes& start_ccm(const uint8_t* key, View nonce, const uint8_t* tag)
{
    static Aes ccm("AES-128-CCM");
    ccm.reset(tag == nullptr); // its state outlives a message
    ccm.control(EVP_CTRL_AEAD_SET_IVLEN, nonce.size, nullptr);
    ccm.control(EVP_CTRL_AEAD_SET_TAG, ccm_tag_bytes, tag);
    ccm.start(key, nonce.data, tag == nullptr);
    return ccm;
}

Aes& start_gcm(const uint8_t* key, const uint8_t* nonce, const uint8_t* tag)
{
    static Aes gcm("AES-128-GCM");
    gcm.start(key, nonce, tag == nullptr);
    if (tag) gcm.control(EVP_CTRL_AEAD_SET_TAG, gcm_tag_bytes, tag);
    return gcm;
}

/// OpenSSL's state cannot be copied as bytes.
crypto_hash_sha256_state* sodium_state(Sha256State& state)
{
    static_assert(sizeof state >= sizeof(crypto_hash_sha256_state));
    return reinterpret_cast<crypto_hash_sha256_state*>(&state);
}

void seal(Aes& aes, uint8_t* out, View in, size_t tag_bytes)
{
    require(aes.run(out, in));
    aes.control(EVP_CTRL_AEAD_GET_TAG, tag_bytes, out + in.size);
}

} // namespace

void read_constant(void* to, const void* from, size_t size)
{
    std::memcpy(to, from, size);
}
void table_read(void* to, TableAddress table, uint32_t offset, size_t size)
{
    LazyTable::prepare(table, offset, size);
    std::memcpy(to, table + offset, size);
}
void table_write(TableAddress table, uint32_t offset, const void* from, size_t size)
{
    std::memcpy(table + offset, from, size);
}

void sha256(uint8_t* digest, const View* pieces, uint8_t piece_count)
{
    static Sha sha("SHA256");
    sha.run(digest, {pieces, piece_count});
}

void sha1(uint8_t* digest, const View* pieces, uint8_t piece_count)
{
    static Sha sha("SHA1");
    sha.run(digest, {pieces, piece_count});
}

void sha512(uint8_t* digest, const View* pieces, uint8_t piece_count)
{
    static Sha sha("SHA512");
    sha.run(digest, {pieces, piece_count});
}

void sha256_begin(Sha256State& state)
{
    crypto_hash_sha256_init(sodium_state(state));
}

void sha256_absorb(Sha256State& state, View piece)
{
    crypto_hash_sha256_update(sodium_state(state), piece.data, piece.size);
}

void sha256_finish(uint8_t* digest, Sha256State& state)
{
    crypto_hash_sha256_final(sodium_state(state), digest);
}

void aes_block(uint8_t* out, const uint8_t* in, const uint8_t* key)
{
    static Aes ctr("AES-128-CTR"); // whose first block of key stream is its counter's encryption
    const uint8_t zeros[aes_block_bytes] = {};
    ctr.start(key, in, true);
    require(ctr.run(out, {zeros, sizeof zeros}));
}

void aes_ctr(uint8_t* out, View in, const uint8_t* key, const uint8_t* nonce)
{
    static Aes ctr("AES-128-CTR");
    std::array<uint8_t, 16> first_block{};
    std::memcpy(first_block.data(), nonce, ctr_nonce_bytes);
    ctr.start(key, first_block.data(), true);
    require(ctr.run(out, in));
}

void ccm_seal(uint8_t* out, View in, const uint8_t* key, const uint8_t* nonce, View associated,
              uint8_t nonce_bytes)
{
    Aes& ccm = start_ccm(key, {nonce, nonce_bytes}, nullptr);
    ccm.associate(associated, in.size);
    seal(ccm, out, in, ccm_tag_bytes);
}

bool ccm_open(uint8_t* out, View in, const uint8_t* key, const uint8_t* nonce, View associated,
              uint8_t nonce_bytes)
{
    Aes& ccm = start_ccm(key, {nonce, nonce_bytes}, in.data + in.size);
    ccm.associate(associated, in.size);
    return ccm.run(out, in);
}

void gcm_seal(uint8_t* out, View in, const uint8_t* key, const uint8_t* nonce)
{
    seal(start_gcm(key, nonce, nullptr), out, in, gcm_tag_bytes);
}

bool gcm_open(uint8_t* out, View in, const uint8_t* key, const uint8_t* nonce)
{
    return start_gcm(key, nonce, in.data + in.size).run(out, in);
}

void order_add(uint8_t* r, const uint8_t* a, const uint8_t* b, Order n)
{
    store_reduced(r, to_integer(a, n.size) + to_integer(b, n.size), n);
}

void order_sub(uint8_t* r, const uint8_t* a, const uint8_t* b, Order n)
{
    store_reduced(r, to_integer(a, n.size) - to_integer(b, n.size), n);
}

void order_mul(uint8_t* r, const uint8_t* a, const uint8_t* b, Order n)
{
    store_reduced(r, to_integer(a, n.size) * to_integer(b, n.size), n);
}

void order_invert(uint8_t* r, const uint8_t* a, Order n)
{
    mpz_class inverse;
    if (mpz_invert(inverse.get_mpz_t(), to_integer(a, n.size).get_mpz_t(), to_integer(n).get_mpz_t()) == 0)
        inverse = 0;
    store_reduced(r, inverse, n);
}

void order_reduce(uint8_t* r, View value, Order n)
{
    store_reduced(r, to_integer(value.data, value.size), n);
}

uint16_t order_divide(uint8_t* a, uint16_t divisor, Order n)
{
    // In place: M-ary divides for every digit, and an mpz_class would cost it more than the point addition.
    std::array<mp_limb_t, 9> limbs{};
    if (n.size > sizeof limbs) throw std::logic_error("an order is larger than P-521's");
    std::memcpy(limbs.data(), a, n.size);
    const auto remainder = mpn_divrem_1(limbs.data(), 0, limbs.data(), limbs.size(), divisor);
    std::memcpy(a, limbs.data(), n.size);
    return remainder;
}

} // namespace eccwsn::crypto::platform
