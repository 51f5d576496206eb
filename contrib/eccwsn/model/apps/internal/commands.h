// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn/crypto/command_endpoint.h"

#include "ns3/eccwsn-cpu.h"
#include "ns3/eccwsn-periodic-timer.h"
#include "ns3/eccwsn-socket.h"

namespace ns3
{

/**
 * @ingroup eccwsn
 * Seals a command for one sensor in every period, for as long as that sensor lives.
 */
class EccwsnCommandIssuer
{
  public:
    /// Sends a sealed command.
    using Sender = std::function<void(const EccwsnMessage& command)>;

    /// Throws eccwsn::InputError if the link of `endpoint`, under `scheme`, carries no commands.
    EccwsnCommandIssuer(eccwsn::crypto::Endpoint& endpoint,
                        const std::string& scheme,
                        uint32_t sensorId,
                        uint32_t bytes,
                        Sender send);

    /// Starts, with the work on `cpu`.
    void Start(Ptr<EccwsnCpu> cpu, Time period);
    /// @return What paces it.
    EccwsnPeriodicTimer& GetTimer();

  private:
    /// Issues one command.
    void Issue();

    eccwsn::crypto::CommandEndpoint* m_endpoint; //!< The sink's side of the link.
    uint32_t m_sensorId;                         //!< The other side's node.
    uint32_t m_bytes;                            //!< Of a command.
    Sender m_send;                               //!< Takes it away.
    Ptr<EccwsnCpu> m_cpu;                        //!< The sink's processor.
    EccwsnPeriodicTimer m_timer;                 //!< Paces it.
    Time m_patience; //!< The longest that the sensor may take to fetch a command.
};

/// Opens `command` on the sensor's `cpu`, and calls `obey` with its latency if it is what the sink
/// issued.
void EccwsnOpenCommand(Ptr<EccwsnCpu> cpu,
                       eccwsn::crypto::Endpoint& endpoint,
                       const EccwsnMessage& command,
                       std::function<void(Time latency)> obey);

} // namespace ns3
