#pragma once

#include "eccwsn/crypto/portable/curve/curve25519.h"
#include "eccwsn/crypto/portable/curve/oef169.h"
#include "eccwsn/crypto/portable/curve/secp160r1.h"
#include "eccwsn/crypto/portable/curve/secp192r1.h"
#include "eccwsn/crypto/portable/curve/secp256k1.h"
#include "eccwsn/crypto/portable/curve/secp256r1.h"
#include "eccwsn/crypto/portable/curve/secp384r1.h"
#include "eccwsn/crypto/portable/curve/secp521r1.h"
#include "eccwsn/crypto/portable/curve/sect163k1.h"
#include "eccwsn/crypto/portable/list.h"
#include "kernel/extension_kernel.h"
#include "kernel/mersenne_kernel.h"
#include "kernel/montgomery_kernel.h"
#include "kernel/p160_kernel.h"
#include "kernel/p192_kernel.h"
#include "kernel/p25519_kernel.h"
#include "kernel/p256_kernel.h"
#include "shortcuts.h"

namespace eccwsn::crypto {

/// A curve with the host's kernel for its field.
template <class TheCurve, class TheKernel = MontgomeryKernel<TheCurve>,
          class TheGroup = typename TheCurve::template Group<TheKernel>>
struct OnHost {
    using Curve = TheCurve;
    using Kernel = TheKernel;
    using Group = TheGroup;
    static constexpr CurveInfo info = Curve::info;
};

/// A Weierstrass curve that takes a node's formulas, but for the inverse.
template <class Curve, class Kernel = MontgomeryKernel<Curve>>
using WithEuclid =
    OnHost<Curve, Kernel, Weierstrass<Curve, Kernel, EuclidField<PrimeField3Mod4, Curve, Kernel>>>;

using HostP160 = WithEuclid<Secp160r1, P160Kernel>;
using HostP256 = OnHost<Secp256r1, P256Kernel, QuickWeierstrass<Secp256r1, P256Kernel>>;
using HostCurve25519 =
    OnHost<Curve25519, P25519Kernel,
           Montgomery<Curve25519, P25519Kernel, EuclidField<Field25519, Curve25519, P25519Kernel>>>;

// clang-format off
using Curves = List<
    HostP160,
    WithEuclid<Secp192r1, P192Kernel>,
    HostP256,
    WithEuclid<Secp256k1>,
    WithEuclid<Secp384r1>,
    WithEuclid<Secp521r1, MersenneKernel<521, 1, 9>>,
    HostCurve25519,
    OnHost<Oef169, ExtensionKernel>,
    OnHost<Sect163k1, BinaryKernel<uint64_t>>>;
// clang-format on

} // namespace eccwsn::crypto
