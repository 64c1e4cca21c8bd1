#pragma once

#include "model/kubernetes/api/left_out_fields.h"
#include "model/simulation/analysis/run_scope.h"

#include <string>
#include <vector>

namespace rollscope::simulation {

struct LeftOutObject {
    const Object* object = nullptr; ///< points into the RunScope
    /// Why it could change the result of this run; null if it could not.
    const UnsimulatedFeature* feature = nullptr;
    std::string part; ///< "The metric memory of ", if the rest of it is simulated
};

/// The objects whose kind is not simulated, except kinds that cannot affect a rollout. A node
/// autoscaler's workload is included.
std::vector<LeftOutObject> leftOutObjects(const RunScope& scope);

/// The first Pod template in an object's spec, at any depth; absent if it has none.
const Value& podTemplateIn(const Value& tree);

} // namespace rollscope::simulation
