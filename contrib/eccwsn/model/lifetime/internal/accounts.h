// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-population.h"

#include <unordered_map>

namespace ns3
{

/**
 * @ingroup eccwsn
 * Runs the simulator, and posts all that happens to one account at a time.
 *
 * One account is the network's life. Under any other the batteries are frozen and the network does
 * not age, so measurements leave no trace in it. A delivery goes to the account that paid for its
 * reading: the edge between two accounts loses no report and invents none.
 */
class EccwsnAccounts
{
  public:
    using Account = std::shared_ptr<EccwsnCounters>; //!< What was posted to it.

    /// @return The accounts of `population`, whose life takes over all that has happened so far.
    static std::shared_ptr<EccwsnAccounts> Open(const EccwsnPopulation& population);
    /// Use Open().
    explicit EccwsnAccounts(const EccwsnPopulation& population);

    /// @return A new, empty account.
    Account MakeAccount() const;
    /// From now on, posts to `account`.
    void Use(const Account& account);
    /// Brings the account in use up to date. @return What that added.
    EccwsnCounters Post();
    /// @return The account in use.
    const Account& GetCurrent() const;
    /// @return The life's account.
    const Account& GetLife() const;

    /// Simulates `span`, or until `interrupted` holds at a Simulator::Stop(). Throws
    /// eccwsn::InputError.
    static void Simulate(Time span, const std::function<bool()>& interrupted = {});
    /**
     * Adds `seconds` at `rate` to the life, and takes their charge from the batteries. A node that
     * browns out on the way has its part of `rate` only while it has power.
     *
     * @param boots What it costs when each harvesting node boots once.
     */
    void Skip(const EccwsnCounters& rate, double seconds, const EccwsnCounters& boots);
    /// @return The seconds of life so far.
    double GetAge() const;
    /// Clears the age of rounding errors, when it is known to be `seconds`.
    void SetAge(double seconds);

  private:
    /// Skips the store of `node`, and corrects the life for its outages. @return Its uptime.
    EccwsnStore::Uptime SkipStore(uint32_t node,
                                  const EccwsnCounters& rate,
                                  double seconds,
                                  const EccwsnCounters& boots);
    /// Moves a delivery that happens now to the account of its reading, or of its command's issue.
    void Credit(std::optional<uint32_t> nodeId, Time latency);

    const EccwsnPopulation& m_population;             //!< What is counted.
    std::unordered_map<uint32_t, uint32_t> m_indices; //!< By node id.
    EccwsnCounters m_posted;           //!< The population's counts at the last Post().
    Time m_postedAt;                   //!< When that was.
    Account m_life;                    //!< The life's account.
    std::map<Time, Account> m_history; //!< The accounts of late, by when each came into use.
};

} // namespace ns3
