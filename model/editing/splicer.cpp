#include "model/editing/splicer.h"

#include "model/base/yaml/locator.h"
#include "model/base/yaml/parse_json.h"

#include <algorithm>
#include <utility>

namespace rollscope::editing {

std::size_t startOf(const Value& value)
{
    return value.place().offset;
}

std::size_t endOf(const Value& value)
{
    return startOf(value) + value.place().length;
}

TextEditor::TextEditor(const Value& document) : m_text(document.place().source->text)
{
    const auto members = document.members();
    const bool quotesKeys = members.empty() || m_text[members.front().keyPlace.offset] == '"';
    m_syntax = startsLikeJson(m_text) && quotesKeys ? Syntax::Json : Syntax::Yaml;
}

bool TextEditor::hasBrackets(const Value& value) const
{
    return (value.isMap() || value.isList()) && isAt(startOf(value), "[{");
}

bool TextEditor::isAt(std::size_t at, std::string_view anyOf) const
{
    return at < m_text.size() && anyOf.find(m_text[at]) != std::string_view::npos;
}

std::string_view TextEditor::between(std::size_t start, std::size_t end) const
{
    return m_text.substr(start, std::max(start, end) - start);
}

void TextEditor::splice(std::size_t start, std::size_t end, std::string text)
{
    m_splices.push_back({start, end, std::move(text)});
}

void TextEditor::addLineAfter(std::size_t at, std::size_t indent, const std::string& text)
{
    const std::size_t next = nextLineStart(at);
    const std::string line = std::string(indent, ' ') + text;
    splice(next, next, next == lineEnd(at) ? '\n' + line : line + '\n');
}

std::vector<TextEdit> TextEditor::splices() const
{
    std::vector<TextEdit> ordered = m_splices;
    std::ranges::stable_sort(ordered, {}, &TextEdit::start);
    return ordered;
}

// Lines and comments

std::size_t TextEditor::lineStart(std::size_t at) const
{
    const std::size_t start = m_text.substr(0, at).find_last_of("\r\n") + 1;
    const bool hasMark = m_text.substr(start, at - start).starts_with(byteOrderMark);
    return hasMark ? start + byteOrderMark.size() : start;
}

std::size_t TextEditor::lineEnd(std::size_t at) const
{
    return std::min(m_text.find_first_of("\r\n", at), m_text.size());
}

std::size_t TextEditor::nextLineStart(std::size_t at) const
{
    const std::size_t end = lineEnd(at);
    return std::min(end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_text.size());
}

std::size_t TextEditor::skipSpaceInLine(std::size_t at) const
{
    at = std::min(m_text.find_first_not_of(" \t", at), m_text.size());
    const std::string_view rest = m_text.substr(at);
    if (rest.starts_with('#') || rest.starts_with("//")) {
        return lineEnd(at);
    }
    const std::size_t close = rest.starts_with("/*") ? rest.find("*/", 2) : std::string_view::npos;
    return close == std::string_view::npos ? at : skipSpaceInLine(at + close + 2);
}

std::size_t TextEditor::skipSpace(std::size_t at) const
{
    at = skipSpaceInLine(at);
    while (at < m_text.size() && (m_text[at] == '\r' || m_text[at] == '\n')) {
        at = skipSpaceInLine(at + 1);
    }
    return at;
}

bool TextEditor::isBlank(std::size_t start, std::size_t end) const
{
    return between(start, end).find_first_not_of(" \t\r\n") == std::string_view::npos;
}

// Replacing, inserting and removing

/// A string keeps its kind of quotes.
std::string TextEditor::inlineText(const Value& old, const Value& wanted, bool isFlow) const
{
    if (wanted.isString() && old.isString() && isAt(startOf(old), "\"'")) {
        std::string quoted = canonicalJson(wanted);
        const bool fitsSingleQuotes = quoted.find_first_of("'\\") == std::string::npos;
        return isAt(startOf(old), "'") && fitsSingleQuotes ? '\'' + wanted.text() + '\'' : quoted;
    }
    return isFlow || hasEntries(wanted) ? flowText(wanted, m_syntax) : blockText(wanted, 0);
}

void TextEditor::replaceValue(const Value& old, const Value& wanted, const ParentStyle& parent)
{
    const std::size_t start = startOf(old);
    const std::size_t previous = m_text.substr(0, start).find_last_not_of(" \t\r\n") + 1;
    const bool isBlock = hasEntries(old) && !isAt(start, "[{*") && !parent.isFlow;
    if (isBlock && parent.isMap) {
        // The new value moves up to its key's line, unless that line has a comment.
        const bool joins =
            between(lineStart(previous), previous).find('#') == std::string_view::npos;
        const std::string margin = joins ? " " : columnOf(start) > parent.indent ? "" : "  ";
        splice(joins ? previous : start, endOf(old), margin + inlineText(old, wanted, false));
    } else if (hasEntries(wanted) && !parent.isFlow && parent.isMap && !startsItsLine(start)) {
        splice(previous, endOf(old));
        addLineAfter(endOf(old), parent.indent + 2, blockText(wanted, parent.indent + 2));
    } else if (hasEntries(wanted) && !parent.isFlow && !parent.isMap && isAt(start, "*")) {
        splice(start, endOf(old), blockText(wanted, columnOf(start)));
    } else {
        splice(start, endOf(old),
               (start == endOf(old) ? " " : "") + inlineText(old, wanted, parent.isFlow));
    }
}

/// Each entry of `added` as text, in the style of its neighbour.
std::vector<std::string> TextEditor::entryTexts(const Value& collection, const Value& added,
                                                const TextEntry& neighbour) const
{
    const bool isFlow = hasBrackets(collection);
    const std::size_t indent = columnOf(isFlow ? neighbour.start : startOf(collection));
    const bool isMultiline = m_syntax == Syntax::Json && startsItsLine(neighbour.start);
    const auto format = [&](const Value& value) {
        return isMultiline ? indentedJson(value, indent) : flowText(value, m_syntax);
    };
    const auto isInline = [&](const Value& value) {
        return isFlow || (hasEntries(value) && hasEntries(neighbour.value) &&
                          hasBrackets(neighbour.value) && format(value).size() < 100);
    };
    std::vector<std::string> texts;
    for (const Value& item : added.items()) {
        texts.push_back(isInline(item) ? (isFlow ? "" : "- ") + format(item)
                                       : blockText(Value::list({item}), indent));
    }
    for (const Member& member : added.members()) {
        texts.push_back(isInline(member.value)
                            ? keyText(member.key, m_syntax) + ' ' + format(member.value)
                            : blockText(Value::map({member}), indent));
    }
    return texts;
}

void TextEditor::insertAfterInFlow(const TextEntry& neighbour,
                                   const std::vector<std::string>& texts)
{
    const std::size_t end = endOf(neighbour.value);
    std::size_t rest = skipSpaceInLine(end);
    const bool hasComma = isAt(rest, ",");
    rest = hasComma ? skipSpaceInLine(rest + 1) : rest;
    const bool hasOwnLine = startsItsLine(neighbour.start);
    const std::string gap = hasOwnLine ? '\n' + indentOf(neighbour.start) : " ";
    // A comment stays on the line of the entry that it follows.
    const std::size_t at = hasOwnLine && isAt(rest, "\r\n") ? rest : end;
    const bool passesComma = hasComma && at != end;
    if (!passesComma) {
        splice(end, end, ",");
    }
    for (const std::string& each : texts) {
        splice(at, at, gap + each + (passesComma || &each != &texts.back() ? "," : ""));
    }
}

void TextEditor::removeFromBlock(const TextEntry& entry, bool isBeforeKept)
{
    const std::size_t end = lineEnd(endOf(entry.value));
    if (startsItsLine(entry.start)) {
        splice(lineStart(entry.start), nextLineStart(end));
        return;
    }
    // The entry follows a list's dash, so the next entry moves up to that line.
    const std::size_t next = skipSpace(end);
    splice(entry.start, isBeforeKept && isBlank(end, next) ? next : end);
}

void TextEditor::removeFromFlow(const TextEntry& entry)
{
    std::size_t end = endOf(entry.value);
    if (const std::size_t comma = skipSpace(end); isAt(comma, ",")) {
        if (comma == skipSpaceInLine(end)) {
            end = m_text.find_first_not_of(' ', comma + 1);
        } else {
            splice(comma, comma + 1);
        }
    }
    const std::size_t rest = skipSpaceInLine(end);
    if (startsItsLine(entry.start) && isAt(rest, "\r\n")) {
        splice(lineStart(entry.start), nextLineStart(rest));
    } else {
        splice(entry.start, end);
    }
}

void TextEditor::removeLastComma(const TextEntries& entries)
{
    const auto kept = std::find_if(entries.rbegin(), entries.rend(),
                                   [](const TextEntry& entry) { return !entry.isRemoved; });
    if (kept != entries.rend()) {
        const std::size_t comma = skipSpace(endOf(kept->value));
        const std::size_t next = m_text.find_first_not_of(' ', comma + 1);
        splice(comma, next == std::prev(kept)->start ? next : comma + 1);
    }
}

TextEntries TextEditor::entriesOfList(const Value& list) const
{
    TextEntries entries;
    std::size_t from = startOf(list) + (hasBrackets(list) ? 1 : 0);
    for (const Value& item : list.items()) {
        std::size_t start = skipSpace(from);
        if (isAt(start, ",")) {
            start = skipSpace(start + 1);
        }
        entries.push_back({std::min(start, startOf(item)), item});
        from = endOf(item);
    }
    return entries;
}

void TextEditor::insertEntries(const Value& collection, const TextEntries& entries,
                               std::size_t position, const Value& added)
{
    const TextEntry neighbour = entries.empty() ? TextEntry{startOf(collection) + 1}
                                                : entries[std::max<std::size_t>(position, 1) - 1];
    const std::vector<std::string> texts = entryTexts(collection, added, neighbour);
    if (!hasBrackets(collection)) {
        const std::size_t indent = columnOf(startOf(collection));
        for (const std::string& each : texts) {
            if (collection.isList() && position == 0) {
                splice(neighbour.start, neighbour.start, each + '\n' + std::string(indent, ' '));
            } else {
                addLineAfter(endOf(collection.isMap() ? collection : neighbour.value), indent,
                             each);
            }
        }
    } else if (position > 0) {
        insertAfterInFlow(neighbour, texts);
    } else {
        const std::string separator =
            startsItsLine(neighbour.start) ? ",\n" + indentOf(neighbour.start) : ", ";
        for (const std::string& each : texts) {
            const bool isLast = !hasEntries(collection) && &each == &texts.back();
            splice(neighbour.start, neighbour.start, isLast ? each : each + separator);
        }
    }
}

void TextEditor::removeEntries(const Value& collection, const TextEntries& entries)
{
    for (const TextEntry& entry : entries) {
        if (!entry.isRemoved) {
            continue;
        }
        if (hasBrackets(collection)) {
            removeFromFlow(entry);
        } else {
            removeFromBlock(entry, &entry != &entries.back() && !(&entry + 1)->isRemoved);
        }
    }
    if (hasBrackets(collection) && !entries.empty() && entries.back().isRemoved &&
        !isAt(skipSpace(endOf(entries.back().value)), ",")) {
        removeLastComma(entries);
    }
}

} // namespace rollscope::editing
