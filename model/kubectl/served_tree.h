#pragma once

#include "model/kubectl/resource.h"

namespace rollscope::kubectl {

/// A resource as `get -o yaml` shows it: defaults filled in, and the status that the model knows.
Value servedTree(const Frame& frame, const Resource& resource);

} // namespace rollscope::kubectl
