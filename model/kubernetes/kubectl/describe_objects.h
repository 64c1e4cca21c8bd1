#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>

namespace rollscope::kubernetes::kubectl {

// Each returns tab-separated lines, for alignedDescription.

std::string describeName(const Resource& resource);
/// The labels and the annotations.
std::string describeLabels(const Frame& frame, const Resource& resource);

/// Describes anything but a Pod, a Deployment, a ReplicaSet or a node, without its Events.
std::string describeObject(const Frame& frame, const Resource& resource);

} // namespace rollscope::kubernetes::kubectl
