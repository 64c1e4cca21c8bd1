#pragma once

#include "model/kubernetes/api/left_out_fields.h"
#include "model/simulation/analysis/run_scope.h"

#include <vector>

namespace rollscope::simulation {

struct LeftOutObject {
    const Object* object = nullptr; ///< in the scope
    /// Why it could change the result of this run; null if it could not.
    const Omission* omission = nullptr;
};

/// Every object whose kind is not simulated, and is not on the list of kinds that cannot affect a
/// rollout. It also has the Deployment of a node autoscaler.
std::vector<LeftOutObject> leftOutObjects(const RunScope& scope);

/// The first Pod template in an object's spec, at any depth; absent if it has none.
const Value& podTemplateIn(const Value& tree);

} // namespace rollscope::simulation
