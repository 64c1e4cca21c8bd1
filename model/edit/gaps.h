#pragma once

#include <string_view>

// Finding one's way in the text between the values of JSON or YAML.
namespace rollscope {

std::size_t lineStart(std::string_view text, std::size_t at);
/// Before the CR or LF.
std::size_t lineEnd(std::string_view text, std::size_t at);
std::size_t nextLineStart(std::string_view text, std::size_t at);

/// Whether only blanks come before it on its line.
bool startsItsLine(std::string_view text, std::size_t at);

/// Past blanks and comments, up to the end of the line.
std::size_t skipGapInLine(std::string_view text, std::size_t at);
/// Past blanks, comments and line ends.
std::size_t skipGap(std::string_view text, std::size_t at);

bool isBlank(std::string_view text);

} // namespace rollscope
