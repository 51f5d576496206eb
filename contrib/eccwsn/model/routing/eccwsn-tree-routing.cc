// SPDX-License-Identifier: GPL-2.0-only

#include "eccwsn-tree-routing.h"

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
    GetMesh().mac->SetParents(GetParents());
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
