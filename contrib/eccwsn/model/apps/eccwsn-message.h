// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn/crypto/endpoint.h"

#include "ns3/eccwsn-counters.h"
#include "ns3/eccwsn-radio-energy-model.h"
#include "ns3/ipv6-address.h"
#include "ns3/nstime.h"
#include "ns3/packet.h"

#include <vector>

namespace ns3
{

/**
 * @ingroup eccwsn
 * A report or a handshake message, with what only the simulator knows of it.
 */
struct EccwsnMessage
{
    /// Who made the message.
    enum class Origin : uint8_t
    {
        GENUINE,
        REPLAYED,
        FORGED,
    };

    /// UDP ports, from the 16 that 6LoWPAN compresses to four bits.
    enum Port : uint16_t
    {
        REPORT = 0xf0b0,    //!< A responder's, for reports.
        HANDSHAKE = 0xf0b1, //!< A responder's, for handshake messages.
        INITIATOR = 0xf0b2, //!< An initiator's.
        COMMAND = 0xf0b3,   //!< An initiator's, for commands.
    };

    /// The most that one datagram carries: IPv6's least MTU, less the IPv6 and UDP headers.
    static constexpr uint32_t MAX_DATAGRAM_BYTES = 1232;
    /// The segments of a longer message go to its port plus this.
    static constexpr uint16_t SEGMENT_PORT_OFFSET = 4;
    /// Each starts with the message's number, the segment's offset and the message's length.
    static constexpr uint32_t SEGMENT_HEADER_BYTES = 12;

    eccwsn::crypto::Bytes bytes{};  //!< All that goes on air.
    Time sensed{};                  //!< When a report's reading was taken.
    Origin origin{Origin::GENUINE}; //!< Who made it.

    /// @return The reading of `size` bytes that `sensor` takes at the time `sensed`.
    static eccwsn::crypto::Bytes MakeReading(eccwsn::crypto::NodeId sensor,
                                             Time sensed,
                                             size_t size);

    /// @return What a datagram to `port`, or to that of its segments, is for.
    static EccwsnRadioEnergyModel::Purpose GetPurposeOf(uint16_t port);

    /// @return Whether the message needs more than one datagram.
    bool IsSegmented() const;
    /// @return All of it in one packet, whatever its length.
    Ptr<Packet> ToPacket() const;
    /// @return Its datagrams. `number` tells the segments of a sender's messages apart.
    std::vector<Ptr<Packet>> ToDatagrams(uint32_t number) const;
    /// @return The bytes and the simulator's knowledge that `datagram` carries.
    static EccwsnMessage FromDatagram(const Packet& datagram);

    /// Blames `cause` if this is a genuine report, and never arrives.
    void CountLoss(EccwsnCounters::Counter cause) const;
};

/**
 * @ingroup eccwsn
 * Puts together one sender's segments, which must arrive in order. A gap loses the message.
 */
class EccwsnReassembler
{
  public:
    /// @return The message, if `segment` completes one.
    std::optional<EccwsnMessage> Add(const EccwsnMessage& segment);

  private:
    uint32_t m_number{0};          //!< Of the message under way.
    eccwsn::crypto::Bytes m_bytes; //!< What has arrived of it.
};

} // namespace ns3
