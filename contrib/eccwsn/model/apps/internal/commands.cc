// SPDX-License-Identifier: GPL-2.0-only

#include "commands.h"

#include "eccwsn/crypto/input_error.h"

#include "ns3/eccwsn-logbook.h"
#include "ns3/eccwsn-sensor-application.h"
#include "ns3/node-list.h"
#include "ns3/simulator.h"

namespace ns3
{

EccwsnCommandIssuer::EccwsnCommandIssuer(eccwsn::crypto::Endpoint& endpoint,
                                         const std::string& scheme,
                                         uint32_t sensorId,
                                         uint32_t bytes,
                                         Sender send)
    : m_endpoint(dynamic_cast<eccwsn::crypto::CommandEndpoint*>(&endpoint)),
      m_sensorId(sensorId),
      m_bytes(bytes),
      m_send(std::move(send)),
      m_timer([this] { Issue(); })
{
    if (!m_endpoint)
    {
        throw eccwsn::InputError("traffic.downlink: " + scheme +
                                 " has no key that the sink could seal commands under. "
                                 "Try psk, ecdh, hmqv or edhoc, or leave out traffic.downlink.");
    }
}

void
EccwsnCommandIssuer::Start(Ptr<EccwsnCpu> cpu, Time period)
{
    m_cpu = cpu;
    // A sensor that sleeps fetches what waits for it when it next reports.
    const auto node = NodeList::GetNode(m_sensorId);
    for (uint32_t index = 0; index < node->GetNApplications(); ++index)
    {
        if (const auto sensor = DynamicCast<EccwsnSensorApplication>(node->GetApplication(index)))
        {
            m_patience = 2 * sensor->GetPeriod(EccwsnSensorApplication::REPORT) + Seconds(10);
        }
    }
    EccwsnLogbook::Get().Register(m_timer);
    m_timer.Start(period);
}

EccwsnPeriodicTimer&
EccwsnCommandIssuer::GetTimer()
{
    return m_timer;
}

void
EccwsnCommandIssuer::Issue()
{
    constexpr size_t mostBacklog = 1024;

    if (!m_cpu->IsOn() || !NodeList::GetNode(m_sensorId)->GetObject<EccwsnCpu>()->IsOn())
    {
        m_timer.Stop();
        return;
    }
    EccwsnLogbook::Get().CountCommand(m_sensorId, m_patience);
    if (m_cpu->GetBacklog() >= mostBacklog)
    {
        return;
    }
    const Time issued = Simulator::Now();
    m_cpu->Submit(
        [this, issued] {
            return m_endpoint->seal_command(
                EccwsnMessage::MakeReading(m_sensorId, issued, m_bytes));
        },
        [this, issued](const EccwsnCpu::Step& step) {
            if (!step.report.empty())
            {
                m_send({step.report, issued});
            }
        });
}

void
EccwsnOpenCommand(Ptr<EccwsnCpu> cpu,
                  eccwsn::crypto::Endpoint& endpoint,
                  const EccwsnMessage& command,
                  std::function<void(Time latency)> obey)
{
    auto* const opener = dynamic_cast<eccwsn::crypto::CommandEndpoint*>(&endpoint);
    if (!opener)
    {
        return;
    }
    const uint32_t id = cpu->GetObject<Node>()->GetId();
    cpu->Submit([opener, bytes = command.bytes] { return opener->open_command(bytes); },
                [id, issued = command.sensed, obey = std::move(obey)](const EccwsnCpu::Step& step) {
                    if (!step.report.empty() &&
                        step.report == EccwsnMessage::MakeReading(id, issued, step.report.size()))
                    {
                        EccwsnLogbook::Get().CountCommandDelivery(id, Simulator::Now() - issued);
                        obey(Simulator::Now() - issued);
                    }
                });
}

} // namespace ns3
