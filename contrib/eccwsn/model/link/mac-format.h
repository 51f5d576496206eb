// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/mac16-address.h"
#include "ns3/mac64-address.h"
#include "ns3/packet.h"

#include <functional>

namespace ns3
{

/**
 * @ingroup eccwsn
 * The form of a network's IEEE 802.15.4 frames. A node is known by its short address hi:lo, and has
 * the extended address 02:00:hi:lo:lo:hi:00:02. That reads the same both ways, because ns-3 writes
 * extended addresses in the opposite order to the standard's.
 *
 * A secured frame crosses the simulated air in the clear, with SECURITY_BYTES of zeros before its
 * checksum. A capture turns those into the auxiliary header and the tag, and encrypts.
 */
struct MacFormat
{
    static constexpr uint16_t BROADCAST = 0xffff; //!< A short address under either form.
    /// Security control (1), frame counter (4), key index (1), and the tag of level 5 (4).
    static constexpr uint32_t SECURITY_BYTES = 10;

    bool longAddresses{false}; //!< Whether frames carry extended addresses.
    bool secured{false};       //!< Whether they have room for AES-CCM*.

    /// @return What an extended address adds to a short one, if frames carry those.
    uint32_t GetExtraAddressBytes() const;
    /// @return SECURITY_BYTES, if frames are secured.
    uint32_t GetSecurityBytes() const;
    /// @return The length of a data frame to one node, without a payload and with the checksum.
    uint32_t GetEmptyFrameBytes() const;
    /// @return The most that such a frame carries.
    uint16_t GetMtu() const;

    /// @return The address by which 6LoWPAN knows a node, and from which it derives IPv6's.
    Address ToDeviceAddress(uint16_t node) const;
    /// @return The node that has this short, extended or device address.
    static uint16_t ToNode(const Address& address);
    /// @return A node's address on air.
    static Mac64Address ToExtendedAddress(uint16_t node);
};

/// Sees a payload and its source node before the layers above the MAC do, and may keep it from
/// them.
using MacBypass = std::function<bool(const Packet& payload, uint16_t source)>;

} // namespace ns3
