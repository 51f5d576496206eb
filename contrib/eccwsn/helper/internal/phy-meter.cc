// SPDX-License-Identifier: GPL-2.0-only

#include "phy-meter.h"

#include "../../model/energy/internal/frame-airtime.h"

#include "ns3/eccwsn-logbook.h"
#include "ns3/lr-wpan-spectrum-value-helper.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-channel.h"

#include <cmath>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnPhyMeter);

TypeId
EccwsnPhyMeter::GetTypeId()
{
    static TypeId tid = TypeId("ns3::EccwsnPhyMeter").SetParent<Object>().SetGroupName("Eccwsn");
    return tid;
}

EccwsnPhyMeter::EccwsnPhyMeter(Ptr<lrwpan::LrWpanNetDevice> device,
                               Ptr<EccwsnRadioEnergyModel> radio)
    : m_radio(radio)
{
    // Unlike TrxState, this one also fires when a change of channel switches the PHY off.
    device->GetPhy()->TraceConnectWithoutContext("TrxStateValue",
                                                 MakeCallback(&EccwsnPhyMeter::NotifyState, this));
    device->GetPhy()->TraceConnectWithoutContext("PhyTxBegin",
                                                 MakeCallback(&EccwsnPhyMeter::NotifyFrame, this));
    // The PHY does not tell its state. It is off until the simulation starts.
    if (!Simulator::Now().IsZero() && device->GetMac()->GetRxOnWhenIdle())
    {
        m_radio->ChangeState(EccwsnRadioEnergyModel::RX);
    }
}

void
EccwsnPhyMeter::DoDispose()
{
    m_radio = nullptr;
}

void
EccwsnPhyMeter::NotifyState(lrwpan::PhyEnumeration from, lrwpan::PhyEnumeration to)
{
    using Radio = EccwsnRadioEnergyModel;

    if (!m_radio)
    {
        return;
    }
    if (from == lrwpan::IEEE_802_15_4_PHY_TRX_OFF)
    {
        // ns-3's PHY is ready at once, where a real one first starts its oscillator.
        m_radio->Bill(Radio::IDLE, m_radio->GetWakeTime().GetSeconds());
    }
    m_radio->ChangeState(to == lrwpan::IEEE_802_15_4_PHY_TRX_OFF   ? Radio::SLEEP
                         : to == lrwpan::IEEE_802_15_4_PHY_BUSY_TX ? Radio::TX
                                                                   : Radio::RX);
}

void
EccwsnPhyMeter::NotifyFrame(Ptr<const Packet> frame)
{
    if (!m_radio->IsOn())
    {
        return;
    }
    const auto [bytes, airtime, isAck] = EccwsnDescribeFrame(*frame);
    EccwsnLogbook::Get().CountFrame(bytes, airtime, isAck);

    // Only the channel sees the power. The signal follows this trace at once.
    if (!std::exchange(m_checked, true))
    {
        const auto channel = GetObject<lrwpan::LrWpanPhy>()->GetChannel();
        const auto check = MakeCallback(&EccwsnPhyMeter::CheckPower, this);
        channel->TraceConnectWithoutContext("TxSigParams", check);
        Simulator::ScheduleNow(
            [channel, check] { channel->TraceDisconnectWithoutContext("TxSigParams", check); });
    }
}

void
EccwsnPhyMeter::CheckPower(Ptr<SpectrumSignalParameters> signal)
{
    const auto phy = GetObject<lrwpan::LrWpanPhy>();
    if (signal->txPhy != phy)
    {
        return;
    }
    const double watts =
        lrwpan::LrWpanSpectrumValueHelper::TotalAvgPower(signal->psd, phy->GetCurrentChannelNum());
    if (const auto dbm = std::lround(10 * std::log10(watts) + 30); dbm != m_radio->GetTxPowerDbm())
    {
        EccwsnLogbook::Get().Warn("A radio sends at " + std::to_string(dbm) +
                                  " dBm, and is billed for " +
                                  std::to_string(m_radio->GetTxPowerDbm()) +
                                  " dBm. Call EccwsnHardwareHelper::SetTxPower.");
    }
}

} // namespace ns3
