// SPDX-License-Identifier: GPL-2.0-only

#include "compressed-relay.h"

#include "ns3/header.h"

namespace ns3
{

namespace
{

/// The start of an IPHC header (RFC 6282, section 3.1) that has the hop limit and 16 bits of each
/// address inline, takes the prefixes from context 0, and compresses the next header.
class RelayedIphc : public Header
{
  public:
    static constexpr uint16_t ENCODING = 0x7c66;
    static constexpr uint32_t BYTES = 7;

    // clang-format off
    TypeId GetInstanceTypeId() const override { return Header::GetTypeId(); }
    uint32_t GetSerializedSize() const override { return BYTES; }
    void Print(std::ostream& os) const override { os << source << " > " << destination; }

    // clang-format on

    void Serialize(Buffer::Iterator at) const override
    {
        at.WriteHtonU16(encoding);
        at.WriteU8(hopLimit);
        at.WriteHtonU16(source);
        at.WriteHtonU16(destination);
    }

    uint32_t Deserialize(Buffer::Iterator at) override
    {
        encoding = at.ReadNtohU16();
        hopLimit = at.ReadU8();
        source = at.ReadNtohU16();
        destination = at.ReadNtohU16();
        return BYTES;
    }

    uint16_t encoding{0};
    uint8_t hopLimit{0};
    uint16_t source{0};
    uint16_t destination{0};
};

} // namespace

std::optional<uint16_t>
RelayCompressed(const RoutingTree& tree, uint32_t station, Packet& payload)
{
    RelayedIphc header;
    if (payload.GetSize() < RelayedIphc::BYTES || !payload.PeekHeader(header) ||
        header.encoding != RelayedIphc::ENCODING)
    {
        return std::nullopt;
    }
    // IPHC leaves out a hop limit of 1 or 64, and an address that is the frame's own.
    const uint32_t from = header.source - 1;
    const uint32_t to = header.destination - 1;
    if (header.hopLimit <= 2 || header.hopLimit == 65 || from == station || to == station ||
        to >= tree.GetNNodes())
    {
        return std::nullopt;
    }
    const auto next = tree.GetNextHop(station, to);
    if (!next || *next == to)
    {
        return std::nullopt;
    }
    --header.hopLimit;
    payload.RemoveAtStart(RelayedIphc::BYTES);
    payload.AddHeader(header);
    return *next + 1;
}

} // namespace ns3
