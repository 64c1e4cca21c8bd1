#pragma once

#include "model/base/yaml/value.h"

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rollscope::editing {

/// A key of a map, or a position in a list.
struct PathStep {
    PathStep(const char* name) : key(name) {}
    PathStep(std::string name) : key(std::move(name)) {}
    PathStep(std::integral auto position) : index(position) {}

    std::string key;
    std::optional<std::size_t> index;
};

/// `{"spec", "template", "spec", "containers", 0, "image"}`
using ValuePath = std::vector<PathStep>;

ValuePath joined(ValuePath head, const ValuePath& tail);

/// Absent if there is no value at the path.
Value valueAt(const Value& tree, std::span<const PathStep> path);

/// A copy with one value set, creating maps along the path. An absent value removes the key or the
/// item, and an index past the end appends.
Value withValueAt(const Value& tree, std::span<const PathStep> path, const Value& value);

/// A copy of a list with an item inserted before `position`, or appended if that is past the end.
Value withItemInserted(const Value& list, std::size_t position, const Value& item);

} // namespace rollscope::editing
