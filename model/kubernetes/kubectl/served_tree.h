#pragma once

#include "model/kubernetes/kubectl/resource.h"

namespace rollscope::kubernetes::kubectl {

/// A resource as `get -o yaml` shows it: defaults filled in, and the status that the model knows.
Value servedTree(const Frame& frame, const Resource& resource);

} // namespace rollscope::kubernetes::kubectl
