#pragma once

#include "model/base/layers.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rollscope {

std::size_t charactersIn(std::string_view utf8);

/// Text cut to a length that fits in a message, on one line.
std::string excerpt(std::string_view text);

/// "10,000"
std::string groupedDigits(std::int64_t number);

/// The name that `word` is most likely a typo of: it differs in case, or by one or two letters.
std::optional<std::string_view> closestName(std::string_view word,
                                            std::span<const std::string_view> names);

} // namespace rollscope
