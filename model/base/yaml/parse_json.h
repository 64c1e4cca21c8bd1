#pragma once

#include "model/base/yaml/tree_builder.h"

#include <functional>

namespace rollscope {

/// Whether the text opens, after any blanks and comments, with a bracket.
bool startsLikeJson(std::string_view text);

/// Passes on each of several values in a row, and keeps none. Returns what is wrong with the syntax
/// after the last one, if anything is.
std::optional<Problem> streamJson(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems,
                                  const std::function<void(const Value&)>& take);

/// One value or several in a row, as jq prints them; or what is wrong with the syntax.
/// Throws InputError for a limit passed.
ParseResult parseJson(const std::shared_ptr<const SourceText>& source, Problems& problems);

} // namespace rollscope
