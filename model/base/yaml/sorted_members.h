#pragma once

#include "model/base/yaml/value.h"

#include <algorithm>
#include <vector>

namespace rollscope {

/// A map's members, sorted by key. The pointers are valid as long as the map is.
inline std::vector<const Member*> sortedMembers(const Value& map)
{
    std::vector<const Member*> members;
    members.reserve(map.members().size());
    for (const Member& member : map.members()) {
        members.push_back(&member);
    }
    std::ranges::sort(members, {}, &Member::key);
    return members;
}

} // namespace rollscope
