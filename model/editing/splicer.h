#pragma once

#include "model/base/yaml/print.h"

#include <string>
#include <string_view>
#include <vector>

// Edits to the text of parsed YAML or JSON that keep its comments and layout.
namespace rollscope::editing {

/// Replaces the bytes from `start` to `end`. New lines end in LF.
struct TextEdit {
    std::size_t start = 0;
    std::size_t end = 0;
    std::string text;
};

/// A map member from its key, or a list item from its dash, to the end of its value.
struct TextEntry {
    std::size_t start = 0;
    Value value;
    bool isRemoved = false;
};
using TextEntries = std::vector<TextEntry>;

/// The collection that directly holds a value.
struct ParentStyle {
    bool isFlow = false;
    bool isMap = false;
    std::size_t indent = 0; ///< of the value's key or dash
};

std::size_t startOf(const Value& value);
std::size_t endOf(const Value& value);

/// Collects splices for a document. All positions are byte offsets into the text as it was parsed.
class TextEditor {
public:
    explicit TextEditor(const Value& document);

    std::string_view bytes() const { return m_text; }
    Syntax syntax() const { return m_syntax; }
    std::string_view between(std::size_t start, std::size_t end) const;
    /// Whether the byte at that position is one of these.
    bool isAt(std::size_t at, std::string_view anyOf) const;
    bool hasBrackets(const Value& value) const;
    bool isBlank(std::size_t start, std::size_t end) const;
    std::size_t columnOf(std::size_t at) const { return at - lineStart(at); }
    /// The first position from `at` that is not a space, a comment or a line end.
    std::size_t skipSpace(std::size_t at) const;
    TextEntries entriesOfList(const Value& list) const;

    void splice(std::size_t start, std::size_t end, std::string text = "");
    void replaceValue(const Value& old, const Value& wanted, const ParentStyle& parent);
    /// Writes the members or items of `added` before that position, in their neighbour's style.
    void insertEntries(const Value& collection, const TextEntries& entries, std::size_t position,
                       const Value& added);
    /// Removes the marked entries, with their commas and their lines.
    void removeEntries(const Value& collection, const TextEntries& entries);

    /// The collected splices, sorted by position.
    std::vector<TextEdit> splices() const;

private:
    std::size_t lineStart(std::size_t at) const;
    /// Before the CR or LF.
    std::size_t lineEnd(std::size_t at) const;
    std::size_t nextLineStart(std::size_t at) const;
    bool startsItsLine(std::size_t at) const { return isBlank(lineStart(at), at); }
    std::string indentOf(std::size_t at) const { return std::string(between(lineStart(at), at)); }
    /// Like skipSpace, but stops at the end of the line.
    std::size_t skipSpaceInLine(std::size_t at) const;

    std::string inlineText(const Value& old, const Value& wanted, bool isFlow) const;
    std::vector<std::string> entryTexts(const Value& collection, const Value& added,
                                        const TextEntry& neighbour) const;
    void addLineAfter(std::size_t at, std::size_t indent, const std::string& text);
    void insertAfterInFlow(const TextEntry& neighbour, const std::vector<std::string>& texts);
    void removeFromBlock(const TextEntry& entry, bool isBeforeKept);
    void removeFromFlow(const TextEntry& entry);
    void removeLastComma(const TextEntries& entries);

    std::string_view m_text;
    Syntax m_syntax = Syntax::Yaml;
    std::vector<TextEdit> m_splices;
};

} // namespace rollscope::editing
