#pragma once

#include "model/kubernetes/api/objects.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

/// A Kubernetes feature that the simulator does not model.
struct UnsimulatedFeature {
    /// Which results the feature could change.
    enum class Affects {
        Details,     ///< never an outcome or a verdict
        OwnPods,     ///< the rollout of the workload that it belongs to
        Room,        ///< OwnPods, and the capacity that it leaves for other workloads
        PendingPods, ///< only Pods that wait for a node
    };

    Affects affects = Affects::Details;
    std::string_view effect; ///< a sentence on what happens in a real cluster
    std::string_view remedy; ///< a sentence on what would give a verdict
};

struct UnsimulatedField {
    const UnsimulatedFeature* feature = nullptr;
    std::string name; ///< "schedulerName", "the annotation linkerd.io/inject"
    Field field;
};

/// Every field that is set, is not simulated, and is not on the list of those that cannot affect a
/// rollout; and the labels and annotations that are known to change how Pods behave.
/// Fields that the API does not have are left to validationWarnings.
std::vector<UnsimulatedField> unsimulatedFields(const Object& object);

/// Whether Pods with this metadata stay as they are in a namespace that injects sidecars.
bool refusesInjection(const Value& podMetadata);
/// The feature that every sidecar-injection label and annotation maps to.
const UnsimulatedFeature& sidecarInjection();

} // namespace rollscope::kubernetes
