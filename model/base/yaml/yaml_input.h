#pragma once

#include "model/base/yaml/syntax_error.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rollscope {

/// The next offset that is not a blank, a line end or part of a comment.
std::size_t skipYamlBlanks(std::string_view text, std::size_t at);

/// Converts libyaml's character indexes to byte offsets in UTF-8 text. Fastest when each index is
/// close to the previous one.
class ByteOffsets {
public:
    explicit ByteOffsets(std::string_view text) : m_text(text) {}

    std::size_t of(std::size_t character);

private:
    std::string_view m_text;
    std::size_t m_character = 0;
    std::size_t m_offset = 0;
};

/// The text that libyaml is given for a source. Characters are replaced one for one, so positions
/// in it are positions in the source.
class YamlInput {
public:
    /// `ignoredLines` are views into `source`, in order. They become comments.
    YamlInput(std::string_view source, std::span<const std::string_view> ignoredLines);

    /// In ASCII text, libyaml's character indexes are byte offsets.
    bool isAscii() const { return m_isAscii; }
    std::string_view text() const { return m_text.empty() ? m_source : m_text; }
    /// Restores the original characters in a scalar that libyaml has returned.
    std::string restored(std::string_view scalar) const;

    /// Corrects a small mistake whose meaning is clear, such as a tab on an empty line, so that
    /// parsing can be tried again. Returns a warning about it, or nothing for any other error.
    std::optional<std::string> correct(const SyntaxError& error, bool isInBrackets);

private:
    void append(std::string_view part);
    std::string substituteFor(char32_t code);
    void replace(std::size_t sourceOffset, std::size_t characters, std::string_view replacement);
    std::optional<std::string> correctTab(const SyntaxError& error, bool isInBrackets);

    std::string_view m_source;
    bool m_isAscii;
    std::string m_text; ///< empty while it would equal the source
    bool m_hasSubstitutes = false;
};

} // namespace rollscope
