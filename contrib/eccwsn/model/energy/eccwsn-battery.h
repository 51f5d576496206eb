// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-store.h"
#include "eccwsn/device/power_budget.h"

#include "ns3/energy-source.h"
#include "ns3/event-id.h"
#include "ns3/nstime.h"
#include "ns3/traced-callback.h"
#include "ns3/traced-value.h"

#include <array>
#include <cmath>
#include <functional>
#include <optional>

namespace ns3
{

/**
 * @ingroup eccwsn
 * A node's battery or mains supply, and the ledger of where its charge went.
 *
 * Charge is integrated exactly whenever a current changes. ns-3's own DeviceEnergyModels can draw
 * on it too, whether they tell it of a change before or after they make it.
 *
 * Under a harvester, ours or ns-3's, or under changing weather, an EccwsnStore holds its charge.
 * With a harvester the node then browns out and comes back, where it would have stopped for good.
 */
class EccwsnBattery : public energy::EnergySource
{
  public:
    /// The ledger's entries.
    enum Use
    {
        CRYPTO,         //!< The computing processor, and an accelerator at all times.
        TX,             //!< The sending radio, and the processor that waits for it.
        RX,             //!< The same while the radio wakes, listens or receives.
        SLEEP,          //!< The sleeping processor and the sleeping radio.
        OTHER,          //!< The sensor, and energy models from outside this module.
        SELF_DISCHARGE, //!< Inside the cell.
        USES
    };

    /// A charge or a current for each use.
    using Ledger = std::array<double, USES>;

    /// @return The object TypeId.
    static TypeId GetTypeId();

    /// Mains power, which never runs out.
    explicit EccwsnBattery(double supplyVoltage = 3);
    /// A battery that gives `budget` to a node that runs at `supplyVoltage`.
    EccwsnBattery(const eccwsn::device::PowerBudget& budget, double supplyVoltage);

    /// Changes one of a part's currents, as drawn at the supply voltage, from `before` to `after`.
    void ChangeCurrents(const Ledger& before, const Ledger& after);
    /// Draws a charge at once, at the supply voltage.
    void Draw(Use use, double coulombs);
    /// Stops the node for good, as an empty battery does.
    void Disconnect();
    /// Lets the ledger run past the usable charge, for a caller that keeps its own account.
    void SetBottomless();
    /// Begins a stretch that is not part of the node's life: the battery cannot run out in it.
    void Freeze();
    /// Ends that stretch, and takes back what was drawn in it.
    void Thaw();
    /// Draws what the node would in a time that is not simulated: these coulombs of the battery's.
    void Skip(const Ledger& coulombs);
    /// Says what the battery is like under a harvester. Temperatures in `design` act from now on.
    void SetDesign(EccwsnStore::Design design);
    /// For EccwsnHarvester::Install(). Throws eccwsn::InputError.
    void SetHarvester(Ptr<const EccwsnHarvester> harvester);
    /**
     * The same as Skip() for a battery with a store, whose node may lose its power on the way.
     *
     * @param amperes What the node's parts draw while it has power.
     * @param bootCoulombs What they draw besides, each time that it comes back.
     */
    EccwsnStore::Uptime SkipThroughWeather(double seconds,
                                           const Ledger& amperes,
                                           const Ledger& bootCoulombs);
    /// While frozen, gives a browned-out node its power back, or takes it for a trial of its boot.
    void SetPower(bool on);
    /// Names the cell, and the time after which it may fail unused.
    void SetShelfLife(const std::string& name, double seconds);
    /// Tells how far a life moves within the ranges of the node's and the cell's figures.
    using RangeFinder = std::function<eccwsn::device::LifetimeRange(eccwsn::device::Usage)>;
    /// Without one, no figure is in doubt.
    void SetRangeFinder(RangeFinder finder);
    /// @return What the RangeFinder says of a life with this `usage`.
    eccwsn::device::LifetimeRange FindRange(eccwsn::device::Usage usage) const;

    /// Says for what peak of the models from outside this module the usable charge holds. At first,
    /// for any.
    void SetForeignAllowance(double amperes);
    /// @return Whether they have drawn more than that.
    bool IsOverdrawn() const;

    /// @return The coulombs that have left the battery for each use.
    Ledger GetLedger() const;
    /// @return The coulombs that have left, integrated apart from the ledger.
    double GetDrawnCharge() const;
    /// @return Those that the node's parts have drawn: without what a store adds for its weather.
    double GetLoadCharge() const;
    /// @return The coulombs that can leave before the node stops; infinite for mains power.
    double GetUsableCharge() const;
    /// @return The battery's voltage, averaged over the usable charge.
    double GetMeanVoltage() const;
    /// @return The cell's name, as SetShelfLife() took it.
    const std::string& GetName() const;
    /// @return Its shelf life in seconds; infinite unless one was set.
    double GetShelfLife() const;
    /// @return Whether the node runs.
    bool IsOn() const;
    /// @return Whether it does not, but will again once its store has recovered.
    bool IsBrownedOut() const;
    /// @return Its store as of now; null unless a harvester or the weather acts on it.
    const EccwsnStore* GetStore() const;
    /// @return Its store for a forecast: with the mean power so far of ns-3's own harvesters.
    std::optional<EccwsnStore> GetOutlook() const;
    /// @return Whether the power of those has varied.
    bool HasUnsteadyHarvest() const;

    double GetSupplyVoltage() const override;
    double GetInitialEnergy() const override;
    double GetRemainingEnergy() override;
    double GetEnergyFraction() override;
    void UpdateEnergySource() override;

  private:
    void DoInitialize() override;
    void DoDispose() override;

    /// The power of harvesters from outside this module.
    struct ForeignHarvest
    {
        double watts;         //!< At present.
        Time first;           //!< When there first was any.
        Time changed;         //!< When it last changed.
        double joules{0};     //!< Until then.
        bool unsteady{false}; //!< Whether it ever has.

        /// @return The mean since `first`.
        double GetMeanWatts() const;
    };

    /// Bills from now on what the models from outside this module draw, and takes such harvest.
    void ReadForeignCurrent();
    /// From now on, harvesters from outside this module give `watts`.
    void SetForeignHarvest(double watts);
    /// Hands the charge to a store, unless one has it. @return The store.
    EccwsnStore& OpenStore();
    /// Brings the store, if there is one, up to now.
    void SettleStore() const;
    /// Stops all currents.
    void PowerDown();
    /// Lets the node's power follow the store.
    void CheckStore();
    /// @return The joules that are left, which are infinite on mains power.
    double GetJoulesLeft() const;
    /// Brings the ledger up to now.
    void Settle();
    /// Makes sure that Check() runs no later than the present current would empty the battery.
    void Watch();
    /// Stops the node if the battery is empty, and otherwise watches on.
    void Check();
    /// @return Seconds until the present current empties the battery, counted from the last
    /// Settle().
    double GetSecondsLeft() const;

    eccwsn::device::PowerBudget m_budget; //!< What the battery can give.
    double m_supplyVoltage;               //!< Of the node.
    Ledger m_currents{};                  //!< From the battery, in amperes.
    double m_totalCurrent{0};             //!< Their sum.
    double m_foreignCurrent{0};           //!< Of models from outside this module, at the supply.
    double m_foreignAllowance{INFINITY};  //!< The most of that which the budget allows for.
    bool m_overdrawn{false};              //!< Whether it was more.
    Ledger m_ledger{};                    //!< In coulombs, as of m_settled.
    double m_drawn{0};                    //!< In coulombs, as of m_settled.
    Time m_settled;                       //!< The last change of current.
    bool m_on{true};                      //!< Whether the node runs.
    bool m_bottomless{false};             //!< Whether it runs on with an empty battery.
    EventId m_check;                      //!< The next Check().
    double m_checkSeconds;                //!< When that is.
    std::optional<std::pair<Ledger, double>> m_frozen; //!< m_ledger and m_drawn, at Freeze().
    Ptr<energy::EnergySource> m_proxy;     //!< What the models from outside this module see.
    EventId m_foreignRead;                 //!< The next ReadForeignCurrent().
    std::string m_name;                    //!< Of the cell.
    double m_shelfLifeSeconds;             //!< Of the cell.
    TracedValue<double> m_remainingJoules; //!< As of the last change of current.
    TracedCallback<> m_stoppedTrace;       //!< The node has lost its power.
    TracedCallback<> m_depletedTrace;      //!< The battery is empty.

    RangeFinder m_rangeFinder; //!< May be empty.

    std::optional<EccwsnStore::Design> m_design;    //!< For a store, if the helper gave one.
    mutable std::optional<EccwsnStore> m_store;     //!< As of m_storeSettled.
    mutable Time m_storeSettled;                    //!< The last SettleStore().
    std::optional<ForeignHarvest> m_foreignHarvest; //!< Once there has been any.
    bool m_brownedOut{false};                       //!< Whether the node is off, but not for good.
    TracedCallback<> m_brownedOutTrace;             //!< The node has lost its power for a while.
    TracedCallback<> m_restartedTrace;              //!< It has it back.
};

} // namespace ns3
