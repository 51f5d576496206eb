// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "accounts.h"

#include "ns3/eccwsn-survival.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * The life of a population as it is simulated: nodes really die, and incidents happen at their age.
 * Both methods drive it.
 */
class EccwsnLife
{
  public:
    /// What last cut a stretch of life short.
    enum class Turn
    {
        NONE,
        LOSS, //!< A node died or failed.
        REBOOT,
        OUTAGE, //!< A node browned out or came back.
        END,    //!< The life is over.
    };

    /// Starts `population`. @param mostSeconds The age at which a life that nothing else ends does.
    EccwsnLife(EccwsnPopulation& population, double mostSeconds);
    ~EccwsnLife();
    EccwsnLife(const EccwsnLife&) = delete;
    EccwsnLife& operator=(const EccwsnLife&) = delete;

    /**
     * Simulates `span`, or up to the next turn. After End(), the network goes on without ageing.
     * @return Whether no turn came.
     */
    bool Live(Time span);
    /// Lives in steps of `step` until what has begun by now has ended. @return Whether no turn
    /// came.
    bool Outlast(Time step);
    /// Says whether every outage and return is a turn. A node's first brown-out always can be.
    void StopAtOutages(bool stops);
    /// Closes the life's account, but for the reports that are under way.
    void End();
    /// Lets those arrive, and the handshakes end. @return All that happened in the life.
    EccwsnCounters Finish();

    /// @return The last turn, if it came in the last Live().
    Turn GetTurn() const;
    /// @return Whether there is nothing more to wait for.
    bool IsOver() const;
    /// @return The seconds from now to the next incident, or else to the end.
    double GetSecondsToIncident() const;
    /// @return By node, the coulombs that it can still draw, or a whole store's under a harvester;
    /// infinite if it cannot die.
    std::vector<double> GetChargeLeft() const;
    /// @return Who has died.
    const EccwsnSurvival& GetSurvival() const;
    /// @return The accounts.
    EccwsnAccounts& GetAccounts() const;

  private:
    /// @return The age of the next incident, or else of the end.
    double GetNextStop() const;
    /// Takes note that the battery of `node` is empty.
    void Bury(uint32_t node);
    /// Takes note that `node` has browned out or come back.
    void NoteOutage(uint32_t node);
    /// Connects the callbacks to the batteries, or disconnects them.
    void Listen(bool (ObjectBase::*connect)(std::string, const CallbackBase&));

    EccwsnPopulation& m_population;                   //!< What lives.
    EccwsnSurvival m_survival;                        //!< Who has died.
    std::deque<EccwsnQuestion::Incident> m_incidents; //!< Those to come, by age.
    std::vector<Callback<void>> m_burials;            //!< By node, as connected to its battery.
    std::vector<Callback<void>> m_outages;            //!< Likewise.
    bool m_stopsAtOutages{false};                     //!< Whether each is a turn.
    double m_endSeconds;                              //!< The age at the end, at the latest.
    Turn m_turn{Turn::NONE};                          //!< In the last Live().
    bool m_timeIsUp{false};                           //!< Whether m_endSeconds was reached.
    EccwsnAccounts::Account m_afterlife;              //!< Set by End().
};

} // namespace ns3
