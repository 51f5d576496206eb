// SPDX-License-Identifier: GPL-2.0-only

#include "phy-luck.h"

namespace ns3
{

// LrWpanPhy has no getter for it, but an explicit instantiation may name a private member.
Ptr<UniformRandomVariable> ReadPhyLuck(const lrwpan::LrWpanPhy& phy);

template <auto member>
struct PhyLuckAccess
{
    friend Ptr<UniformRandomVariable> ReadPhyLuck(const lrwpan::LrWpanPhy& phy)
    {
        return phy.*member;
    }
};

template struct PhyLuckAccess<&lrwpan::LrWpanPhy::m_random>;

Ptr<UniformRandomVariable>
GetLuckOf(const lrwpan::LrWpanPhy& phy)
{
    return ReadPhyLuck(phy); // Which is inline, so other files cannot link to it.
}

} // namespace ns3
