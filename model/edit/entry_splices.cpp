#include "model/edit/entry_splices.h"

#include "model/edit/gaps.h"

#include <algorithm>

namespace rollscope {
namespace {

/// Each entry of `added` as a text, spelt as its neighbour is.
std::vector<std::string> entryTexts(const SplicedText& text, const Value& collection,
                                    const Value& added, const WrittenEntry& neighbour)
{
    const bool isFlow = text.hasBrackets(collection);
    const std::size_t indent = text.columnOf(isFlow ? neighbour.start : startOf(collection));
    const bool spreads =
        text.syntax() == Syntax::Json && startsItsLine(text.bytes(), neighbour.start);
    const auto spelt = [&](const Value& value) {
        return spreads ? indentedJson(value, indent) : flowText(value, text.syntax());
    };
    const auto isInline = [&](const Value& value) {
        return isFlow || (hasEntries(value) && hasEntries(neighbour.value) &&
                          text.hasBrackets(neighbour.value) && spelt(value).size() < 100);
    };
    std::vector<std::string> texts;
    for (const Value& item : added.items()) {
        texts.push_back(isInline(item) ? (isFlow ? "" : "- ") + spelt(item)
                                       : blockText(Value::list({item}), indent));
    }
    for (const Member& member : added.members()) {
        texts.push_back(isInline(member.value)
                            ? keyText(member.key, text.syntax()) + ' ' + spelt(member.value)
                            : blockText(Value::map({member}), indent));
    }
    return texts;
}

void insertAfterInFlow(SplicedText& text, const WrittenEntry& neighbour,
                       const std::vector<std::string>& texts)
{
    const std::size_t end = endOf(neighbour.value);
    std::size_t rest = skipGapInLine(text.bytes(), end);
    const bool hasComma = text.isAt(rest, ",");
    rest = hasComma ? skipGapInLine(text.bytes(), rest + 1) : rest;
    const bool hasOwnLine = startsItsLine(text.bytes(), neighbour.start);
    const std::string gap = hasOwnLine ? '\n' + text.marginOf(neighbour.start) : " ";
    // A comment stays on the line of the entry that it follows.
    const std::size_t at = hasOwnLine && text.isAt(rest, "\r\n") ? rest : end;
    const bool passesComma = hasComma && at != end;
    if (!passesComma) {
        text.splice(end, end, ",");
    }
    for (const std::string& each : texts) {
        text.splice(at, at, gap + each + (passesComma || &each != &texts.back() ? "," : ""));
    }
}

void removeFromBlock(SplicedText& text, const WrittenEntry& entry, bool isBeforeKept)
{
    const std::size_t end = lineEnd(text.bytes(), endOf(entry.value));
    if (startsItsLine(text.bytes(), entry.start)) {
        text.splice(lineStart(text.bytes(), entry.start), nextLineStart(text.bytes(), end));
        return;
    }
    // It shares the line of a dash, which the next entry moves up to.
    const std::size_t next = skipGap(text.bytes(), end);
    text.splice(entry.start, isBeforeKept && isBlank(text.between(end, next)) ? next : end);
}

void removeFromFlow(SplicedText& text, const WrittenEntry& entry)
{
    std::size_t end = endOf(entry.value);
    if (const std::size_t comma = skipGap(text.bytes(), end); text.isAt(comma, ",")) {
        if (comma == skipGapInLine(text.bytes(), end)) {
            end = text.bytes().find_first_not_of(' ', comma + 1);
        } else {
            text.splice(comma, comma + 1);
        }
    }
    const std::size_t rest = skipGapInLine(text.bytes(), end);
    if (startsItsLine(text.bytes(), entry.start) && text.isAt(rest, "\r\n")) {
        text.splice(lineStart(text.bytes(), entry.start), nextLineStart(text.bytes(), rest));
    } else {
        text.splice(entry.start, end);
    }
}

void removeLastComma(SplicedText& text, const WrittenEntries& entries)
{
    const auto kept = std::find_if(entries.rbegin(), entries.rend(),
                                   [](const WrittenEntry& entry) { return !entry.goes; });
    if (kept != entries.rend()) {
        const std::size_t comma = skipGap(text.bytes(), endOf(kept->value));
        const std::size_t next = text.bytes().find_first_not_of(' ', comma + 1);
        text.splice(comma, next == std::prev(kept)->start ? next : comma + 1);
    }
}

} // namespace

WrittenEntries entriesOfList(const SplicedText& text, const Value& list)
{
    WrittenEntries entries;
    std::size_t from = startOf(list) + (text.hasBrackets(list) ? 1 : 0);
    for (const Value& item : list.items()) {
        std::size_t start = skipGap(text.bytes(), from);
        if (text.isAt(start, ",")) {
            start = skipGap(text.bytes(), start + 1);
        }
        entries.push_back({std::min(start, startOf(item)), item});
        from = endOf(item);
    }
    return entries;
}

void insertEntries(SplicedText& text, const Value& collection, const WrittenEntries& entries,
                   std::size_t position, const Value& added)
{
    const WrittenEntry neighbour = entries.empty()
                                       ? WrittenEntry{startOf(collection) + 1}
                                       : entries[std::max<std::size_t>(position, 1) - 1];
    const std::vector<std::string> texts = entryTexts(text, collection, added, neighbour);
    if (!text.hasBrackets(collection)) {
        const std::size_t indent = text.columnOf(startOf(collection));
        for (const std::string& each : texts) {
            if (collection.isList() && position == 0) {
                text.splice(neighbour.start, neighbour.start,
                            each + '\n' + std::string(indent, ' '));
            } else {
                text.addLineAfter(endOf(collection.isMap() ? collection : neighbour.value), indent,
                                  each);
            }
        }
    } else if (position > 0) {
        insertAfterInFlow(text, neighbour, texts);
    } else {
        const std::string separator = startsItsLine(text.bytes(), neighbour.start)
                                          ? ",\n" + text.marginOf(neighbour.start)
                                          : ", ";
        for (const std::string& each : texts) {
            const bool isLast = !hasEntries(collection) && &each == &texts.back();
            text.splice(neighbour.start, neighbour.start, isLast ? each : each + separator);
        }
    }
}

void removeEntries(SplicedText& text, const Value& collection, const WrittenEntries& entries)
{
    for (const WrittenEntry& entry : entries) {
        if (!entry.goes) {
            continue;
        }
        if (text.hasBrackets(collection)) {
            removeFromFlow(text, entry);
        } else {
            removeFromBlock(text, entry, &entry != &entries.back() && !(&entry + 1)->goes);
        }
    }
    if (text.hasBrackets(collection) && !entries.empty() && entries.back().goes &&
        !text.isAt(skipGap(text.bytes(), endOf(entries.back().value)), ",")) {
        removeLastComma(text, entries);
    }
}

} // namespace rollscope
