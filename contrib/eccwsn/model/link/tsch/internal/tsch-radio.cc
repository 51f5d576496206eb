// SPDX-License-Identifier: GPL-2.0-only

#include "tsch-radio.h"

#include <utility>

namespace ns3
{

TschPhyRadio::TschPhyRadio(Ptr<lrwpan::LrWpanPhy> phy)
    : m_phy(phy),
      m_rxBegin([this](Ptr<const Packet> frame) { onRxBegin(frame->GetSize()); })
{
    phy->SetPdDataConfirmCallback([this](lrwpan::PhyEnumeration) { onTxEnd(); });
    // The arguments after the frame differ between ns-3's versions.
    phy->SetPdDataIndicationCallback(
        [this](uint32_t, Ptr<Packet> frame, auto...) { m_received = frame; });
    phy->TraceConnectWithoutContext("PhyRxBegin", m_rxBegin);
}

TschPhyRadio::~TschPhyRadio()
{
    m_phy->SetPdDataConfirmCallback({});
    m_phy->SetPdDataIndicationCallback({});
    m_phy->TraceDisconnectWithoutContext("PhyRxBegin", m_rxBegin);
}

void
TschPhyRadio::Tune(uint8_t channel)
{
    const auto attributes = Create<lrwpan::PhyPibAttributes>();
    attributes->phyCurrentChannel = channel;
    m_phy->PlmeSetAttributeRequest(lrwpan::phyCurrentChannel, attributes);
}

void
TschPhyRadio::Send(Ptr<Packet> frame)
{
    m_phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_TX_ON);
    m_phy->PdDataRequest(frame->GetSize(), frame);
    m_phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_TRX_OFF); // Waits for the frame's end.
}

void
TschPhyRadio::Listen()
{
    m_phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_RX_ON);
}

Ptr<Packet>
TschPhyRadio::SwitchOff()
{
    m_phy->PlmeSetTRXStateRequest(lrwpan::IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    return std::exchange(m_received, nullptr);
}

} // namespace ns3
