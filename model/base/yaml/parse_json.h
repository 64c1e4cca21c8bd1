#pragma once

#include "model/base/yaml/tree_builder.h"

namespace rollscope {

/// Whether the text opens, after any blanks and comments, with a bracket.
bool startsLikeJson(std::string_view text);

/// One value or several in a row, as jq prints them; or what is wrong with the syntax.
/// Throws InputError for a limit passed.
ParseResult parseJson(const std::shared_ptr<const SourceText>& source, Problems& problems);

} // namespace rollscope
