// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/type-id.h"

namespace ns3
{

/// @return Whether Config::SetDefault has changed no attribute of these classes.
template <typename... Classes>
bool
HasDefaultAttributes()
{
    for (const TypeId& type : {Classes::GetTypeId()...})
    {
        for (std::size_t index = 0; index < type.GetAttributeN(); ++index)
        {
            const auto attribute = type.GetAttribute(index);
            if (attribute.initialValue != attribute.originalInitialValue)
            {
                return false;
            }
        }
    }
    return true;
}

} // namespace ns3
