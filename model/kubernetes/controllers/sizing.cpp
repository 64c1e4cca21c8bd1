#include "model/kubernetes/controllers/sizing.h"

namespace rollscope::kubernetes {

SetSizes SetSizes::of(const Frame& frame, const DeploymentState& deployment)
{
    SetSizes sets;
    for (const ReplicaSetId id : deployment.replicaSets) {
        const ReplicaSet& replicaSet = frame.replicaSets[id];
        const SetSize size{id, replicaSet.desired, replicaSet.counts.available, replicaSet.stamp};
        if (id == deployment.current) {
            sets.newSet = size;
        } else {
            sets.oldSets.push_back(size);
        }
    }
    return sets;
}

int SetSizes::oldWanted() const
{
    int wanted = 0;
    for (const SetSize& set : oldSets) {
        wanted += set.desired;
    }
    return wanted;
}

int SetSizes::oldAvailable() const
{
    int available = 0;
    for (const SetSize& set : oldSets) {
        available += set.available;
    }
    return available;
}

std::vector<SetSize> SetSizes::nonEmpty() const
{
    std::vector<SetSize> sets = oldSets;
    if (newSet) {
        sets.push_back(*newSet);
    }
    std::erase_if(sets, [](const SetSize& set) { return set.desired == 0; });
    return sets;
}

} // namespace rollscope::kubernetes
