#pragma once

#include "model/explanation/review/change_set.h"

namespace rollscope::explanation {

/// A ConfigMap, Secret or claim that a workload names, and that the change removes or misspells.
struct MissingReference {
    ObjectKey workload;
    std::string kind;
    std::string name;
    Note note;
    bool stopsPods = false; ///< for certain: no new Pod of the workload can start
};

/// A name that neither side has, and that resembles and replaces none that they have, is taken to
/// exist in the cluster.
std::vector<MissingReference> missingReferences(const ChangeSet& change);

} // namespace rollscope::explanation
