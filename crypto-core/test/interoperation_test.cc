#include "eccwsn/crypto/dry_run.h"
#include "eccwsn/crypto/portable/protocol/ecdsa.h"
#include "key_issuer.h"
#include "openssl_handles.h"
#include "reference.h"
#include "spans.h"

#include <gtest/gtest.h>
#include <openssl/core_names.h>

namespace eccwsn::crypto::test {
namespace {

using KeyHandle = Handle<EVP_PKEY>;

Handle<EVP_PKEY_CTX> context_of(const KeyHandle& key)
{
    return {EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free};
}

/// One key pair of ours and one of OpenSSL's, which have met over the wire.
class WithOpenSsl : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override
    {
        const bool x25519 = scheme.curve == "curve25519";
        theirs.reset(x25519 ? EVP_PKEY_Q_keygen(nullptr, nullptr, "X25519")
                            : EVP_EC_gen(openssl_name(scheme.curve).c_str()));
        Bytes wire(suite->wire_bytes());
        size_t size = wire.size();
        if (x25519) {
            ASSERT_EQ(EVP_PKEY_get_raw_public_key(theirs.get(), wire.data(), &size), 1);
        } else {
            ASSERT_NO_FATAL_FAILURE(compress_their_key(wire));
        }
        Reader in(view_into(wire));
        ASSERT_TRUE(suite->read(ours.peer_key, in, Need::abscissa));

        suite->generator(public_key);
        ASSERT_TRUE(suite->build_table(table.data(), public_key));
        ours.tables.generator = table.data();
        ours.draw(ours.private_key, &public_key, nullptr, Need::whole);
        Writer out = writer_over(wire);
        suite->write(out, public_key, Need::whole);
        ASSERT_EQ(EVP_PKEY_copy_parameters(our_public.get(), theirs.get()), 1);
        ASSERT_EQ(EVP_PKEY_set1_encoded_public_key(our_public.get(), wire.data(), wire.size()), 1);
    }

    void compress_their_key(Bytes& wire) const
    {
        const auto group = openssl_group(scheme.curve);
        const auto point = new_point(group.get());
        Bytes whole(200);
        size_t size = 0;
        EVP_PKEY_get_octet_string_param(theirs.get(), OSSL_PKEY_PARAM_PUB_KEY, whole.data(), whole.size(),
                                        &size);
        ASSERT_EQ(EC_POINT_oct2point(group.get(), point.get(), whole.data(), size, nullptr), 1);
        ASSERT_EQ(EC_POINT_point2oct(group.get(), point.get(), POINT_CONVERSION_COMPRESSED, wire.data(),
                                     wire.size(), nullptr),
                  wire.size());
    }

    const Scheme scheme = parse_multiplication("multiply:" + GetParam());
    const std::unique_ptr<AnySuite> suite = make_suite(scheme.curve, plan_of(scheme, Role::initiator));
    Bytes table = Bytes(fixed_table_bytes(*suite));
    KeyedParty<AnySuite> ours{suite.get()};
    AnySuite::Point public_key{};
    KeyHandle theirs{nullptr, EVP_PKEY_free};
    KeyHandle our_public{EVP_PKEY_new(), EVP_PKEY_free};
};

using Agreement = WithOpenSsl;
using Signatures = WithOpenSsl;

TEST_P(Agreement, GivesBothTheSameSecret)
{
    AnySuite::Point secret;
    suite->multiply(secret, ours.private_key, ours.peer_key, Need::abscissa);
    Bytes our_secret(AnySuite::abscissa_capacity), their_secret(our_secret.size());
    Writer out = writer_over(our_secret);
    suite->write_abscissa(out, secret);

    const auto context = context_of(theirs);
    size_t size = their_secret.size();
    ASSERT_EQ(EVP_PKEY_derive_init(context.get()), 1);
    ASSERT_EQ(EVP_PKEY_derive_set_peer(context.get(), our_public.get()), 1);
    ASSERT_EQ(EVP_PKEY_derive(context.get(), their_secret.data(), &size), 1);
    EXPECT_EQ(size, out.size);
    EXPECT_EQ(our_secret, their_secret);
}

TEST_P(Signatures, OfOursVerifyThere)
{
    const int size = suite->scalars().n.size;
    for (uint8_t message = 0; message < 8; ++message) {
        Digest digest;
        hash(suite->hash_function(), digest, View{&message, 1});
        Bytes signature(2 * size);
        Writer out = writer_over(signature);
        Ecdsa<AnySuite>::sign(ours, digest, out);

        const Handle<ECDSA_SIG> pair{ECDSA_SIG_new(), ECDSA_SIG_free};
        ECDSA_SIG_set0(pair.get(), BN_bin2bn(signature.data(), size, nullptr),
                       BN_bin2bn(&signature[size], size, nullptr));
        Bytes der(200);
        uint8_t* end = der.data();
        const int der_size = i2d_ECDSA_SIG(pair.get(), &end);
        const auto context = context_of(our_public);
        ASSERT_EQ(EVP_PKEY_verify_init(context.get()), 1);
        EXPECT_EQ(
            EVP_PKEY_verify(context.get(), der.data(), der_size, digest.bytes(), filled(*suite, digest).size),
            1);
    }
}

TEST_P(Signatures, OfTheirsVerifyHereForThatDigestAlone)
{
    const int size = suite->scalars().n.size;
    for (uint8_t message = 0; message < 8; ++message) {
        Digest digest;
        hash(suite->hash_function(), digest, View{&message, 1});
        Bytes der(200), signature(2 * size);
        size_t der_size = der.size();
        const auto context = context_of(theirs);
        ASSERT_EQ(EVP_PKEY_sign_init(context.get()), 1);
        ASSERT_EQ(
            EVP_PKEY_sign(context.get(), der.data(), &der_size, digest.bytes(), filled(*suite, digest).size),
            1);
        const uint8_t* start = der.data();
        const Handle<ECDSA_SIG> pair{d2i_ECDSA_SIG(nullptr, &start, static_cast<long>(der_size)),
                                     ECDSA_SIG_free};
        BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), signature.data(), size);
        BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), &signature[size], size);

        const auto verifies = [&](const Bytes& bytes) {
            Reader in(view_into(bytes));
            return Ecdsa<AnySuite>::verify(ours, ours.peer_key, digest, in);
        };
        EXPECT_TRUE(verifies(signature));
        EXPECT_FALSE(verifies(Bytes(2 * size, 0)));
        digest.first.bytes[0] ^= 1;
        EXPECT_FALSE(verifies(signature));
    }
}

const std::vector<std::string> sec_curves{"secp160r1", "secp192r1", "secp256r1", "secp256k1",
                                          "secp384r1", "secp521r1", "sect163k1"};
INSTANTIATE_TEST_SUITE_P(Sec2, Signatures, testing::ValuesIn(sec_curves));
INSTANTIATE_TEST_SUITE_P(Sec2, Agreement, testing::ValuesIn(sec_curves));
INSTANTIATE_TEST_SUITE_P(X25519, Agreement,
                         testing::Values("curve25519", "curve25519:direct-ladder", "curve25519:wnaf"));

TEST(Symmetric, TheHashIsSha256OfItsPieces)
{
    const Bytes message = from_hex("616263");
    Digest digest;
    hash(digest, View{message.data(), 1}, View{message.data() + 1, 2});
    EXPECT_EQ(Bytes(digest.bytes(), digest.bytes() + digest_bytes), // FIPS 180-4's first example
              from_hex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
}

TEST(Symmetric, Secp160r1HashesWithSha1)
{
    const Bytes message = from_hex("616263");
    const auto suite = make_suite("secp160r1");
    Digest digest;
    hash(suite->hash_function(), digest, View{message.data(), 1}, View{message.data() + 1, 2});
    EXPECT_EQ(
        Bytes(digest.bytes(), digest.bytes() + filled(*suite, digest).size), // FIPS 180-4's first example
        from_hex("a9993e364706816aba3e25717850c26c9cd0d89d"));
    for (const char* scheme : {"ecdh:cert", "hmqv:aq", "ecies", "signcryption", "ecdsa"}) {
        Counts counts;
        for (const auto& each : dry_run(Scheme::parse(scheme + std::string(":secp160r1")), 32, 1).steps)
            counts += each.step.work.total();
        EXPECT_GT(counts[Primitive::sha1_call], 0) << scheme;
        EXPECT_EQ(counts[Primitive::sha256_call], 0) << scheme;
    }
}

TEST(Symmetric, GcmGivesTheSecondCaseOfItsSpecification)
{
    const Bytes zeros(16);
    Bytes sealed(32);
    Writer out = writer_over(sealed);
    Gcm::seal(out, {zeros.data(), zeros.size()}, Key{}, zeros.data());
    EXPECT_EQ(sealed, from_hex("0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf"));
}

} // namespace
} // namespace eccwsn::crypto::test
