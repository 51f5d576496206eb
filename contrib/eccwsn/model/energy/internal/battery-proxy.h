// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/energy-source.h"
#include "ns3/event-id.h"

#include <set>

namespace ns3
{

class EccwsnBattery;

/// @return The models from outside this module that draw on `battery`.
std::vector<Ptr<energy::DeviceEnergyModel>> EccwsnFindForeignModels(EccwsnBattery& battery);

/// @return The models on `battery` that can be told of a brown-out, and then of its end.
std::vector<Ptr<energy::DeviceEnergyModel>> EccwsnFindResumableModels(EccwsnBattery& battery);

/**
 * @ingroup eccwsn
 * What the models from outside this module see of a battery: a source that is never nearly empty.
 *
 * WifiRadioEnergyModel switches itself off when the source's joules would be spent at the supply
 * voltage, and asserts that it has drawn no more than there were. Neither holds for a cell whose
 * voltage falls, on mains power, or across a fast-forward. The battery alone says when it is empty.
 */
class EccwsnBatteryProxy : public energy::EnergySource
{
  public:
    /// What seems to be left. It lasts 20 s at 5 A, and fits ns-3's clock at 20 nA.
    static constexpr double COULOMBS = 100;

    /// @return The object TypeId.
    static TypeId GetTypeId();
    /// Stands in for `battery`, which owns it.
    explicit EccwsnBatteryProxy(EccwsnBattery* battery);

    /// Becomes the source of those foreign models of the battery that are new.
    void AttachForeignModels();
    /// @return The amperes that they draw.
    double GetCurrent();

    double GetSupplyVoltage() const override;
    double GetInitialEnergy() const override;
    double GetRemainingEnergy() override;
    double GetEnergyFraction() override;
    void UpdateEnergySource() override;

  private:
    void DoDispose() override;

    /// Makes the models ask again what is left, before their reckoning runs out.
    void Refresh();

    EccwsnBattery* m_battery;                          //!< The real source.
    std::set<Ptr<energy::DeviceEnergyModel>> m_models; //!< Those that are attached.
    EventId m_refresh;                                 //!< Pending once a model has asked.
};

} // namespace ns3
