#pragma once

#include "model/base/layers.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope {

std::size_t charactersIn(std::string_view utf8);

/// Text cut to a length that fits in a message, on one line.
std::string excerpt(std::string_view text);

std::string lowerCase(std::string_view text);

/// "10,000"
std::string groupedDigits(std::int64_t number);

/// The name that `word` is most likely a typo of: it differs in case, or by one or two letters.
std::optional<std::string_view> closestName(std::string_view word,
                                            std::span<const std::string_view> names);

using TextRow = std::vector<std::string>;

/// Pads cells into columns as Go's tabwriter does, and returns one line per row. The last cell of a
/// row is in no column, and a column spans only the adjacent rows that have it.
std::vector<std::string> alignColumns(std::vector<TextRow> rows, std::size_t padding,
                                      std::size_t minWidth = 0);

/// A table whose columns span all rows and are two spaces apart, without trailing spaces.
std::string textTable(std::vector<TextRow> rows);

/// Wraps text between words into lines of at most `width` characters.
std::vector<std::string> wrappedLines(std::string_view text, std::size_t width);

} // namespace rollscope
