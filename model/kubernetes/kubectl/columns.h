#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

struct Column {
    std::string_view heading;
    std::string text;
    bool isWide = false; ///< shown only by `-o wide`
    /// What a watch compares, if the text also changes with the time alone.
    std::optional<std::string> state{};
};

using Columns = std::vector<Column>;

/// A resource's row of `kubectl get`, after its name. An Event's row is whole.
Columns columnsOf(const Frame& frame, const Resource& resource);

/// An Event's row of `kubectl events`.
Columns eventsCommandColumns(const Frame& frame, const ListedEvent& listed);

} // namespace rollscope::kubernetes::kubectl
