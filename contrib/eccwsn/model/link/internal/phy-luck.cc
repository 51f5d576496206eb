// SPDX-License-Identifier: GPL-2.0-only

#include "phy-luck.h"

namespace ns3
{

// LrWpanPhy has no getter for it, but an explicit instantiation may name a private member.
template <auto member>
struct PhyLuckAccess
{
    friend Ptr<UniformRandomVariable> GetLuckOf(const lrwpan::LrWpanPhy& phy)
    {
        return phy.*member;
    }
};

template struct PhyLuckAccess<&lrwpan::LrWpanPhy::m_random>;

} // namespace ns3
