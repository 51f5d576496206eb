// SPDX-License-Identifier: GPL-2.0-only

#include "capture.h"

#include "../../model/link/internal/link-security.h"
#include "eccwsn/crypto/input_error.h"

#include "ns3/boolean.h"
#include "ns3/global-value.h"
#include "ns3/pcap-file-wrapper.h"
#include "ns3/simulator.h"

namespace ns3
{

void
EccwsnCapture(const std::string& path,
              EccwsnMac& mac,
              const std::vector<EccwsnMac::Station>& stations,
              uint32_t sink)
{
    const bool wired = mac.GetReach() == EccwsnMac::Reach::WIRED;
    // Without this, every frame check sequence and UDP checksum would be zero.
    GlobalValue::Bind("ChecksumEnabled", BooleanValue(true));
    const auto file = CreateObject<PcapFileWrapper>();
    file->Open(path, std::ios::out);
    if (file->Fail())
    {
        throw eccwsn::InputError(path + ": cannot write the capture there.");
    }
    // The registry's numbers, since no name for them lasts from ns-3.44 to 3.49.
    constexpr uint32_t LINKTYPE_PPP = 9;
    constexpr uint32_t LINKTYPE_IEEE802_15_4_WITHFCS = 195;
    file->Init(wired ? LINKTYPE_PPP : LINKTYPE_IEEE802_15_4_WITHFCS);

    const Callback<void, uint32_t, Ptr<const Packet>> writeFrom(
        [file,
         stations,
         secured = mac.GetFormat().secured,
         counters = std::make_shared<std::vector<uint32_t>>(
             stations.size())](uint32_t station, Ptr<const Packet> frame) {
            if (stations[station].radio->IsOn())
            {
                file->Write(Simulator::Now(),
                            secured ? SecureFrame(frame, station + 1, (*counters)[station]++)
                                    : frame);
            }
        });
    mac.TraceConnectWithoutContext("TxWithoutPhy", writeFrom);
    for (uint32_t index = 0; index < stations.size(); ++index)
    {
        const Callback<void, Ptr<const Packet>> write(
            [=](Ptr<const Packet> frame) { writeFrom(index, frame); });
        if (!wired)
        {
            mac.GetPhy(index)->TraceConnectWithoutContext("PhyTxBegin", write);
        }
        else if (index != sink)
        {
            mac.GetDevice(index, sink)->TraceConnectWithoutContext("Sniffer", write);
        }
    }
}

} // namespace ns3
