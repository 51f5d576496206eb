// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/eccwsn-mac.h"

#include <string>

namespace ns3
{

/// Writes every frame of `mac` to a pcap file at `path`. Throws eccwsn::InputError.
void EccwsnCapture(const std::string& path,
                   EccwsnMac& mac,
                   const std::vector<EccwsnMac::Station>& stations,
                   uint32_t sink);

} // namespace ns3
