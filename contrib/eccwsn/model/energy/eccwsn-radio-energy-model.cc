// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-radio-energy-model.h"

#include "ns3/simulator.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnRadioEnergyModel);

TypeId
EccwsnRadioEnergyModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::EccwsnRadioEnergyModel").SetParent<EccwsnEnergyModel>().SetGroupName("Eccwsn");
    return tid;
}

EccwsnRadioEnergyModel::EccwsnRadioEnergyModel(const eccwsn::device::Device& device, int txPowerDbm)
    : m_amperes{device.radio.sleep_a,
                device.radio.idle_a,
                device.radio.rx_a,
                device.radio.tx_a(txPowerDbm)},
      m_waitingAmperes(std::max(device.mcu.idle_a - device.mcu.sleep_a, 0.0)),
      m_txPowerDbm(txPowerDbm),
      m_sensitivityDbm(device.radio.sensitivity_dbm),
      m_wakeTime(Seconds(device.radio.wake_s)),
      m_tsch(device.tsch),
      m_lora(device.radio.lora)
{
    Update();
}

void
EccwsnRadioEnergyModel::ChangeState(int newState)
{
    if (newState != m_state)
    {
        m_state = static_cast<State>(newState);
        Update();
    }
}

void
EccwsnRadioEnergyModel::SetBackground(const ByState& shares)
{
    m_background = shares;
    m_background[SLEEP] = 1 - shares[IDLE] - shares[RX] - shares[TX];
    Update();
}

void
EccwsnRadioEnergyModel::Bill(State state, double seconds)
{
    if (!IsOn() || state == SLEEP || seconds == 0)
    {
        return;
    }
    m_seconds[SLEEP] -= seconds;
    m_seconds[state] += seconds;
    Draw(EccwsnBattery::SLEEP, -seconds * m_amperes[SLEEP]);
    Draw(state == TX ? EccwsnBattery::TX : EccwsnBattery::RX, seconds * GetAwakeCurrent(state));
}

void
EccwsnRadioEnergyModel::Book(Purpose purpose, double seconds)
{
    m_booked[purpose] += IsOn() ? seconds : 0;
}

void
EccwsnRadioEnergyModel::SetSteadyUpkeep(double share)
{
    Update();
    m_steadyUpkeep = share;
}

void
EccwsnRadioEnergyModel::SetProcessorBusy(bool busy)
{
    m_processorBusy = busy;
    Update();
}

void
EccwsnRadioEnergyModel::KeepOscillatorRunning()
{
    m_amperes[SLEEP] = m_amperes[IDLE];
    m_wakeTime = Time(0);
    Update();
}

void
EccwsnRadioEnergyModel::HandleEnergyDepletion()
{
    EccwsnEnergyModel::HandleEnergyDepletion();
    Update();
}

void
EccwsnRadioEnergyModel::HandleEnergyRecharged()
{
    EccwsnEnergyModel::HandleEnergyRecharged();
    Update();
}

double
EccwsnRadioEnergyModel::GetAwakeCurrent(State state) const
{
    return m_amperes[state] + (m_processorBusy ? 0 : m_waitingAmperes);
}

void
EccwsnRadioEnergyModel::Update()
{
    m_seconds = GetSeconds();
    m_booked[UPKEEP] = GetBookedSeconds(UPKEEP);
    m_updated = Simulator::Now();
    m_shares = {};
    if (!IsOn())
    {
        return;
    }
    if (m_state == SLEEP)
    {
        m_shares = m_background;
    }
    else
    {
        m_shares[m_state] = 1;
    }

    EccwsnBattery::Ledger currents{};
    currents[EccwsnBattery::SLEEP] = m_shares[SLEEP] * m_amperes[SLEEP];
    currents[EccwsnBattery::RX] =
        m_shares[IDLE] * GetAwakeCurrent(IDLE) + m_shares[RX] * GetAwakeCurrent(RX);
    currents[EccwsnBattery::TX] = m_shares[TX] * GetAwakeCurrent(TX);
    SetCurrents(currents);
}

EccwsnRadioEnergyModel::ByState
EccwsnRadioEnergyModel::GetSeconds() const
{
    const double elapsed = (Simulator::Now() - m_updated).GetSeconds();
    ByState seconds = m_seconds;
    for (size_t state = 0; state < STATES; ++state)
    {
        seconds[state] += m_shares[state] * elapsed;
    }
    return seconds;
}

double
EccwsnRadioEnergyModel::GetBookedSeconds(Purpose purpose) const
{
    const double elapsed = (Simulator::Now() - m_updated).GetSeconds();
    const bool hadPower = m_shares != ByState{};
    return m_booked[purpose] + (purpose == UPKEEP && hadPower ? m_steadyUpkeep * elapsed : 0);
}

int
EccwsnRadioEnergyModel::GetTxPowerDbm() const
{
    return m_txPowerDbm;
}

double
EccwsnRadioEnergyModel::GetSensitivityDbm() const
{
    return m_sensitivityDbm;
}

Time
EccwsnRadioEnergyModel::GetWakeTime() const
{
    return m_wakeTime;
}

const eccwsn::device::Tsch&
EccwsnRadioEnergyModel::GetTsch() const
{
    return m_tsch;
}

const std::optional<eccwsn::device::Lora>&
EccwsnRadioEnergyModel::GetLora() const
{
    return m_lora;
}

} // namespace ns3
