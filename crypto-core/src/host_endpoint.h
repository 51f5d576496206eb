#pragma once

#include "key_issuer.h"

namespace eccwsn::crypto {

/// The endpoint of one of the product's own protocols, for a link whose keys were issued.
///
/// `sent_counter` follows the counter of the link's genuine initiator, which anyone can read on the air. An
/// outsider goes on from it, so that its messages are not dismissed as replays before they cost anything.
[[nodiscard]] std::unique_ptr<Endpoint> make_endpoint(const Scheme& scheme, const AnySuite* suite,
                                                      const IssuedKeys& link,
                                                      uint32_t* sent_counter = nullptr,
                                                      bool outsider = false);

} // namespace eccwsn::crypto
