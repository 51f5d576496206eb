// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-message.h"

#include "../logbook/internal/message-tag.h"

#include "ns3/eccwsn-logbook.h"

#include <algorithm>
#include <array>
#include <random>
#include <utility>

namespace ns3
{

eccwsn::crypto::Bytes
EccwsnMessage::MakeReading(eccwsn::crypto::NodeId sensor, Time sensed, size_t size)
{
    std::minstd_rand random(sensed.GetTimeStep() + sensor);
    eccwsn::crypto::Bytes reading(size);
    std::ranges::generate(reading, [&] { return static_cast<uint8_t>(random()); });
    return reading;
}

EccwsnRadioEnergyModel::Purpose
EccwsnMessage::GetPurposeOf(uint16_t port)
{
    const int whole = port & ~SEGMENT_PORT_OFFSET;
    return whole == HANDSHAKE || whole == INITIATOR ? EccwsnRadioEnergyModel::HANDSHAKES
                                                    : EccwsnRadioEnergyModel::REPORTS;
}

bool
EccwsnMessage::IsSegmented() const
{
    return bytes.size() > MAX_DATAGRAM_BYTES;
}

Ptr<Packet>
EccwsnMessage::ToPacket() const
{
    const auto packet = Create<Packet>(bytes.data(), bytes.size());
    EccwsnMessageTag tag;
    tag.sensed = sensed;
    tag.origin = static_cast<uint8_t>(origin);
    packet->AddByteTag(tag);
    return packet;
}

std::vector<Ptr<Packet>>
EccwsnMessage::ToDatagrams(uint32_t number) const
{
    if (!IsSegmented())
    {
        return {ToPacket()};
    }
    constexpr size_t room = MAX_DATAGRAM_BYTES - SEGMENT_HEADER_BYTES;
    std::vector<Ptr<Packet>> datagrams;
    for (size_t offset = 0; offset < bytes.size(); offset += room)
    {
        const size_t size = std::min(room, bytes.size() - offset);
        EccwsnMessage segment{eccwsn::crypto::Bytes(SEGMENT_HEADER_BYTES + size), sensed, origin};
        TagBuffer writer(segment.bytes.data(), segment.bytes.data() + segment.bytes.size());
        writer.WriteU32(number);
        writer.WriteU32(offset);
        writer.WriteU32(bytes.size());
        writer.Write(&bytes[offset], size);
        datagrams.push_back(segment.ToPacket());
    }
    return datagrams;
}

EccwsnMessage
EccwsnMessage::FromDatagram(const Packet& datagram)
{
    // Without a tag, it is not from these applications, and counts as forged.
    EccwsnMessageTag tag;
    const Origin origin =
        datagram.FindFirstMatchingByteTag(tag) ? static_cast<Origin>(tag.origin) : Origin::FORGED;
    EccwsnMessage message{eccwsn::crypto::Bytes(datagram.GetSize()), tag.sensed, origin};
    datagram.CopyData(message.bytes.data(), message.bytes.size());
    return message;
}

void
EccwsnMessage::CountLoss(EccwsnCounters::Counter cause) const
{
    if (origin == Origin::GENUINE)
    {
        EccwsnLogbook::Get().CountLoss(sensed, cause);
    }
}

std::optional<EccwsnMessage>
EccwsnReassembler::Add(const EccwsnMessage& segment)
{
    std::array<uint8_t, EccwsnMessage::SEGMENT_HEADER_BYTES> header{};
    if (segment.bytes.size() <= header.size())
    {
        return std::nullopt;
    }
    const auto payload =
        std::ranges::copy_n(segment.bytes.begin(), header.size(), header.begin()).in;
    TagBuffer reader(header.data(), header.data() + header.size());
    const uint32_t number = reader.ReadU32();
    const uint32_t offset = reader.ReadU32();
    const uint32_t length = reader.ReadU32();

    if (offset == 0)
    {
        m_number = number;
        m_bytes.clear();
    }
    if (number != m_number || offset != m_bytes.size())
    {
        return std::nullopt;
    }
    m_bytes.insert(m_bytes.end(), payload, segment.bytes.end());
    if (m_bytes.size() != length)
    {
        return std::nullopt;
    }
    return EccwsnMessage{std::exchange(m_bytes, {}), segment.sensed, segment.origin};
}

} // namespace ns3
