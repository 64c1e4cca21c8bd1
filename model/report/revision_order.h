#pragma once

#include "model/cluster/frame.h"

#include <algorithm>
#include <vector>

namespace rollscope {

/// Those of the focus Deployment, in the order in which states list them.
inline std::vector<ReplicaSetId> replicaSetsByRevision(const Frame& frame)
{
    std::vector<ReplicaSetId> ids = frame.focused().replicaSets;
    std::ranges::sort(ids, {}, [&](ReplicaSetId id) { return frame.replicaSets[id].revision; });
    return ids;
}

} // namespace rollscope
