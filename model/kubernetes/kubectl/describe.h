#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>

namespace rollscope::kubernetes::kubectl {

// Each returns tab-separated lines, for alignedDescription.

std::string describePod(const Frame& frame, const Resource& resource);
std::string describeNode(const Frame& frame, const Resource& resource);

/// The "Labels:" and "Annotations:" of any resource.
std::string describeLabels(const Frame& frame, const Resource& resource);
/// The "Events:" of a Pod or ReplicaSet.
std::string describeEvents(const Frame& frame, const Resource& resource);

} // namespace rollscope::kubernetes::kubectl
