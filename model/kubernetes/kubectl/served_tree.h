#pragma once

#include "model/kubernetes/kubectl/resource.h"

namespace rollscope::kubernetes::kubectl {

/// A resource as `get -o yaml` shows it: defaults filled in, and the status that the model knows.
Value servedTree(const Frame& frame, const Resource& resource);

/// A Pod's spec with its defaults, its priority and the scheduling gates that it still has.
Value specOf(const Pod& pod);

} // namespace rollscope::kubernetes::kubectl
