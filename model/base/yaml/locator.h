#pragma once

#include "model/base/problem.h"

#include <memory>
#include <string_view>

namespace rollscope {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Converts byte offsets to lines and columns. Fastest when offsets are given in ascending order.
class LineLocator {
public:
    explicit LineLocator(std::shared_ptr<const SourceText> source);

    Place place(std::size_t offset, std::size_t length = 0);

private:
    std::shared_ptr<const SourceText> m_source;
    std::size_t m_offset = 0;
    int m_line = 1;
    int m_column = 1;
};

/// The line that contains an offset, without its line ending.
std::string_view lineAround(std::string_view text, std::size_t offset);

/// The offset after the quote that closes the one at `start`, or npos if there is none.
std::size_t endOfQuoted(std::string_view text, std::size_t start);

} // namespace rollscope
