#include "model/edit/gaps.h"

#include "model/source/locator.h"

#include <algorithm>

namespace rollscope {

std::size_t lineStart(std::string_view text, std::size_t at)
{
    const std::size_t start = text.substr(0, at).find_last_of("\r\n") + 1;
    const bool hasMark = text.substr(start, at - start).starts_with(byteOrderMark);
    return hasMark ? start + byteOrderMark.size() : start;
}

std::size_t lineEnd(std::string_view text, std::size_t at)
{
    return std::min(text.find_first_of("\r\n", at), text.size());
}

std::size_t nextLineStart(std::string_view text, std::size_t at)
{
    const std::size_t end = lineEnd(text, at);
    return std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
}

bool startsItsLine(std::string_view text, std::size_t at)
{
    const std::size_t start = lineStart(text, at);
    return isBlank(text.substr(start, at - start));
}

std::size_t skipGapInLine(std::string_view text, std::size_t at)
{
    at = std::min(text.find_first_not_of(" \t", at), text.size());
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('#') || rest.starts_with("//")) {
        return lineEnd(text, at);
    }
    const std::size_t close = rest.starts_with("/*") ? rest.find("*/", 2) : std::string_view::npos;
    return close == std::string_view::npos ? at : skipGapInLine(text, at + close + 2);
}

std::size_t skipGap(std::string_view text, std::size_t at)
{
    at = skipGapInLine(text, at);
    while (at < text.size() && (text[at] == '\r' || text[at] == '\n')) {
        at = skipGapInLine(text, at + 1);
    }
    return at;
}

bool isBlank(std::string_view text)
{
    return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

} // namespace rollscope
