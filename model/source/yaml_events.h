#pragma once

#include "model/source/syntax_error.h"
#include "model/source/tree_builder.h"

#include <optional>

namespace rollscope {

struct TextRange {
    std::size_t start = 0;
    std::size_t length = 0;
};

/// Runs yaml-cpp into a builder. `text` is the source's, byte for byte, but for the range left out.
std::optional<SyntaxError> readYaml(const std::shared_ptr<const SourceText>& source,
                                    std::string text, TextRange leftOut, TreeBuilder& builder);

} // namespace rollscope
