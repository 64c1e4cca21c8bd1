#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

struct Column {
    std::string_view heading;
    std::string text;
    bool isWide = false; ///< shown only by `-o wide`
};

/// A resource's row of `kubectl get`, after its name.
std::vector<Column> columnsOf(const Frame& frame, const Resource& resource);

} // namespace rollscope::kubernetes::kubectl
