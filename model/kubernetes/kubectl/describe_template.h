#pragma once

#include "model/kubernetes/api/pod_template.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

// Each returns tab-separated lines, for alignedDescription.

/// The "Pod Template:" of a Deployment or ReplicaSet. `rollout history` adds the change cause.
std::string describeTemplate(const PodTemplate& podTemplate, const std::string& changeCause = {});

/// Describes containers. `states` has the status lines of each for a Pod, and is empty for a
/// template.
std::string describeContainers(const PodTemplate& podTemplate,
                               const std::vector<std::string>& states = {});

/// `margin` is the indentation of the heading.
std::string describeVolumes(const PodTemplate& podTemplate, std::string_view margin);

std::vector<std::string> tolerationLines(const std::vector<Toleration>& tolerations);
std::string describeSpread(const Placement& placement, std::string_view margin);

} // namespace rollscope::kubernetes::kubectl
