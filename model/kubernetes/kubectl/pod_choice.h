#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// "pod/NAME" for a bare name, and any other operand as it is.
std::string podOperand(const std::string& operand);

/// The Pods of a workload, a ReplicaSet or a Service.
std::vector<const Pod*> selectedPods(const Frame& frame, const Resource& resource);

/// The Pod itself or, of a workload's Pods, the one that has been Ready for longest (GetFirstPod).
const Pod& chosenPod(const CommandCall& call, const Resource& resource);

/// The container of that name, or the default one if the name is empty.
std::size_t chosenContainer(const CommandCall& call, const Pod& pod, const std::string& name);

/// Throws the API server's error if the Pod's kubelet does not answer.
void requireKubelet(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes::kubectl
