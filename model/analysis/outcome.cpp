#include "model/analysis/outcome.h"

namespace rollscope {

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
