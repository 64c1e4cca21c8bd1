#include "model/analysis/outcome.h"

#include <algorithm>

namespace rollscope {
namespace {

/// The number that the Deployment's template has as a revision, or is about to get.
int templateRevision(const Frame& frame)
{
    int latest = 0;
    for (const ReplicaSetId id : frame.focused().replicaSets) {
        latest = std::max(latest, frame.replicaSets[id].revision);
    }
    return frame.focused().current ? latest : latest + 1;
}

} // namespace

int rolloutsUntil(const Trace& trace, const Frame& frame)
{
    return templateRevision(frame) - templateRevision(trace.firstFrame());
}

Outcome outcomeOf(const DeploymentState& deployment)
{
    if (deployment.rolledOut) {
        return Outcome::Complete;
    }
    if (deployment.conditions.progressing == Progress::ProgressDeadlineExceeded) {
        return Outcome::Stalled;
    }
    return deployment.object->paused ? Outcome::Paused : Outcome::Running;
}

} // namespace rollscope
