// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/packet.h"
#include "ns3/routing-tree.h"

#include <optional>

namespace ns3
{

/**
 * Does what 6LoWPAN and IPv6 would do to forward a frame's payload, where that is only to lower the
 * hop limit: between the first and the last hop of an unfragmented datagram with short addresses.
 *
 * @return The next hop, as MacFormat counts. Any other payload is left as it is, and has none.
 */
std::optional<uint16_t> RelayCompressed(const RoutingTree& tree, uint32_t station, Packet& payload);

} // namespace ns3
