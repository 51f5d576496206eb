// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-question.h"

#include "ns3/eccwsn-cpu.h"
#include "ns3/eccwsn-logbook.h"
#include "ns3/node-container.h"

#include <cmath>

namespace ns3
{

class EccwsnAccounts;

/**
 * @ingroup eccwsn
 * The nodes whose life is in question, known by their index. This class takes them as a script has
 * built them. A subclass that built them itself knows more, such as their routes.
 */
class EccwsnPopulation
{
  public:
    /// A node's way to the sink.
    struct Route
    {
        bool exists{true};                //!< Assumed, where the script's routing alone knows.
        uint32_t hops{0};                 //!< Zero if unknown.
        std::optional<uint32_t> parent{}; //!< The next hop, if known.
    };

    /// How a node first joined the network.
    struct Joining
    {
        double seconds{NAN}; //!< From the start.
        double chargeC{NAN}; //!< What it had drawn by then.
    };

    /// How the network came together. What has not happened is NaN or empty.
    struct Formation
    {
        double seconds{NAN};      //!< Until all had joined.
        double keyedSeconds{NAN}; //!< Until every sensor had completed a handshake.
        double repairSeconds{
            NAN}; //!< The longest that a death or a reboot left a node without a path.
        std::vector<Joining> joinings{}; //!< By node.
        std::vector<Route> routes{};     //!< By node: those it chose, as they were before any loss.
    };

    /// Throws eccwsn::InputError if `question` cannot be asked of `nodes`.
    EccwsnPopulation(const NodeContainer& nodes, EccwsnQuestion question);
    virtual ~EccwsnPopulation() = default;
    EccwsnPopulation(const EccwsnPopulation&) = delete;
    EccwsnPopulation& operator=(const EccwsnPopulation&) = delete;

    /// Gets ready to live. Further calls do nothing.
    void Start();
    /// Stops a node for good.
    virtual void Remove(uint32_t node);
    /// A node loses its RAM, and carries on. Throws eccwsn::InputError for a script's.
    virtual void Reboot(uint32_t node);

    /// @return What is asked.
    const EccwsnQuestion& GetQuestion() const;
    /// @return The number of nodes.
    uint32_t GetN() const;
    /// @return The node at `index`.
    virtual Ptr<Node> GetNode(uint32_t index) const;
    /// @return Its battery; null if a script gave it none.
    Ptr<EccwsnBattery> GetBattery(uint32_t node) const;
    /// @return Its store, if a harvester charges one; otherwise null.
    const EccwsnStore* GetChargedStore(uint32_t node) const;
    /// @return Its name, for messages.
    virtual std::string GetName(uint32_t node) const;
    /// @return Its present route.
    virtual Route GetRoute(uint32_t node) const;
    /// @return Whether it counts among the sensors, whose deaths are shares of the network.
    virtual bool IsSensor(uint32_t node) const;
    /// @return Whether its radio's time awake is counted.
    bool HasOwnRadio(uint32_t node) const;
    /// @return The node whose end ends the life, if there is one.
    virtual std::optional<uint32_t> GetSinkIndex() const;
    /// @return What to say of nodes that never had a route.
    virtual std::string GetAdviceOnReach() const;
    /// @return The share of the time on air from which the channel is saturated.
    virtual double GetCrowdedOccupancy() const;

    /// @return Whether no node's work depends on whether another one on a battery has power.
    virtual bool AreNodesIndependent() const;

    /// @return How it has formed, as far as that is known.
    virtual Formation GetFormation() const;
    /// @return All that has been simulated until now.
    EccwsnCounters Read() const;
    /// @return The accounts of its life, once it has started.
    EccwsnAccounts& GetAccounts() const;

  protected:
    /// For a subclass, which calls Adopt() once it has built its nodes.
    EccwsnPopulation() = default;
    /// Takes `nodes`, with all their hardware installed.
    void Adopt(const NodeContainer& nodes, EccwsnQuestion question);
    /// Tells the logbook what it must know before the life begins.
    virtual void DoStart();

  private:
    /// A node, and those of its parts that are read often.
    struct Member
    {
        Ptr<Node> node;                                  //!< Never null.
        Ptr<EccwsnBattery> battery;                      //!< May be null.
        Ptr<EccwsnCpu> cpu;                              //!< May be null.
        std::vector<Ptr<EccwsnRadioEnergyModel>> radios; //!< Those that this module bills.
    };

    std::vector<Member> m_members;              //!< By index.
    std::vector<uint32_t> m_ids;                //!< By index.
    EccwsnQuestion m_question;                  //!< What is asked.
    std::shared_ptr<EccwsnAccounts> m_accounts; //!< Set by Start().
};

} // namespace ns3
