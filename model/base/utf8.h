#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace rollscope {

inline std::size_t charactersIn(std::string_view utf8)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace rollscope
