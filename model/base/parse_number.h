#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace rollscope {

/// Nothing unless the whole text is one number of that type.
template <typename Number>
std::optional<Number> parsedNumber(std::string_view text)
{
    Number number{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

} // namespace rollscope
