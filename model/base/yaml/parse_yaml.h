#pragma once

#include "model/base/yaml/tree_builder.h"

#include <span>
#include <string_view>

namespace rollscope {

/// The documents, or what is wrong with the syntax. Throws InputError for a limit passed.
/// `ignoredLines` are views into the source, in order, and are read as comments.
ParseResult parseYaml(const std::shared_ptr<const SourceText>& source,
                      std::span<const std::string_view> ignoredLines, Problems& problems);

} // namespace rollscope
