#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>

namespace rollscope::kubernetes {

/// The `pod-template-hash` of a template, from its templateIdentity: "7f9c8d6b5".
std::string templateHash(std::string_view identity);

/// The name of a ReplicaSet's nth Pod. It is the same in every track, and never repeats.
std::string podName(std::string_view replicaSetName, int ordinal);

/// The hue and label for a new ReplicaSet; those it had before, if its name is not new.
Version versionFor(const Frame& frame, DeploymentId owner, std::string_view replicaSetName);

} // namespace rollscope::kubernetes
