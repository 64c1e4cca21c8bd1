#include "model/base/yaml/locator.h"

#include <algorithm>

namespace rollscope {

LineLocator::LineLocator(std::shared_ptr<const SourceText> source) : m_source(std::move(source)) {}

Place LineLocator::place(std::size_t offset, std::size_t length)
{
    const std::string_view text = m_source->text;
    offset = std::min(offset, text.size());
    if (offset < m_offset) {
        *this = LineLocator(m_source);
    }
    const char* const bytes = text.data();
    int column = m_column;
    for (std::size_t at = m_offset; at < offset; ++at) {
        const char byte = bytes[at];
        if (byte == '\n' || (byte == '\r' && bytes[at + 1] != '\n')) {
            ++m_line;
            column = 1;
        } else if ((byte & 0xC0) != 0x80 &&
                   (byte != '\xEF' || !text.substr(at).starts_with(byteOrderMark))) {
            ++column;
        }
    }
    m_column = column;
    m_offset = offset;
    return {m_source, m_line, m_column, static_cast<int>(offset), static_cast<int>(length)};
}

std::string_view lineAround(std::string_view text, std::size_t offset)
{
    offset = std::min(offset, text.size());
    const std::size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
    return text.substr(start, text.find_first_of("\r\n", offset) - start);
}

std::size_t endOfQuoted(std::string_view text, std::size_t start)
{
    const char* const bytes = text.data();
    const std::size_t size = text.size();
    const char quote = bytes[start];
    for (std::size_t at = start + 1; at < size; ++at) {
        const bool escapes = quote == '"'
                                 ? bytes[at] == '\\'
                                 : bytes[at] == quote && at + 1 < size && bytes[at + 1] == quote;
        if (escapes) {
            ++at;
        } else if (bytes[at] == quote) {
            return at + 1;
        }
    }
    return std::string_view::npos;
}

} // namespace rollscope
