// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-tree-routing.h"

#include "internal/compressed-relay.h"

#include "ns3/eccwsn-lr-wpan-net-device.h"
#include "ns3/radio-net-device.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(EccwsnTreeRouting);

TypeId
EccwsnTreeRouting::GetTypeId()
{
    static TypeId tid = TypeId("ns3::EccwsnTreeRouting")
                            .SetParent<EccwsnRouting>()
                            .SetGroupName("Eccwsn")
                            .AddConstructor<EccwsnTreeRouting>();
    return tid;
}

void
EccwsnTreeRouting::DoInstall()
{
    m_routes = TreeRouting::Install(GetMesh().devices, GetBestTree());
    const auto& mac = GetMesh().mac;
    mac->SetParents(GetParents());
    for (uint32_t station = 0; mac->TakesShortcuts() && station < GetParents().size(); ++station)
    {
        const MacRelay relay = [routes = m_routes, station](Packet& payload) {
            return RelayCompressed(routes->GetTree(), station, payload);
        };
        const auto device = mac->GetDevice(station, station);
        if (const auto own = DynamicCast<RadioNetDevice>(device))
        {
            own->SetRelay(relay);
        }
        else if (const auto csma = DynamicCast<EccwsnLrWpanNetDevice>(device))
        {
            csma->SetRelay(relay);
        }
    }
}

void
EccwsnTreeRouting::DoRemove(uint32_t /* station */)
{
    m_routes->SetTree(GetBestTree());
    GetMesh().mac->SetParents(GetParents());
}

void
EccwsnTreeRouting::DoRestore(uint32_t station)
{
    DoRemove(station); // Either way, it only follows the best tree.
}

} // namespace ns3
