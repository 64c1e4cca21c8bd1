#pragma once

#include "model/base/yaml/value.h"

#include <memory>

namespace rollscope::editing {

/// Returns the source text of `list` with the lines of one item, and the comments above it, at
/// another index. Null unless the list is written in block style and the result parses.
std::shared_ptr<const SourceText> withItemLinesMoved(const Value& list, std::size_t from,
                                                     std::size_t to);

} // namespace rollscope::editing
