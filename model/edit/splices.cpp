#include "model/edit/splices.h"

#include "model/edit/gaps.h"
#include "model/edit/spelling.h"
#include "model/source/parse_json.h"
#include "model/source/print.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope {
namespace {

std::size_t startOf(const Value& value)
{
    return value.place().offset;
}

std::size_t endOf(const Value& value)
{
    return startOf(value) + value.place().length;
}

/// A member from its key, or an item from its dash, to the end of its value.
struct WrittenEntry {
    std::size_t start = 0;
    Value value;
    bool goes = false;
};

using WrittenEntries = std::vector<WrittenEntry>;

/// What a value stands in.
struct Surroundings {
    bool isFlow = false;
    bool isUnderKey = false;
    std::size_t indent = 0; ///< of its key or dash
};

class Splicer {
public:
    explicit Splicer(const Value& document) : m_text(document.place().source->text)
    {
        const auto members = document.members();
        const bool quotesKeys = members.empty() || m_text[members.front().keyPlace.offset] == '"';
        m_syntax = opensLikeJson(m_text) && quotesKeys ? Syntax::Json : Syntax::Yaml;
    }

    void change(const Value& old, const Value& wanted, const Surroundings& around)
    {
        if (old == wanted) {
            return;
        }
        const bool canEnter =
            old.kind() == wanted.kind() && old.origin() != Origin::Alias &&
            (hasBrackets(old) ? !isBlank(inside(old)) : !around.isFlow && hasEntries(wanted));
        if (!canEnter) {
            replace(old, wanted, around);
        } else if (old.isMap()) {
            changeMap(old, wanted);
        } else {
            changeList(old, wanted);
        }
    }

    /// An alias needs its anchor, so those of an anchor that would go are written out first.
    void rescueAliasesIn(const Value& document)
    {
        std::set<std::string_view> anchors;
        for (const Splice& each : m_splices) {
            const std::string_view lost = between(each.start, each.end);
            for (std::size_t at = lost.find('&'); at != lost.npos; at = lost.find('&', at + 1)) {
                anchors.insert(nameAfter(each.start + at));
            }
        }
        if (anchors.empty()) {
            return;
        }
        std::vector<Splice> later = std::exchange(m_splices, {});
        writeOutAliases(document, anchors, {});
        if (m_splices.empty()) {
            m_splices = std::move(later);
        }
    }

    std::vector<Splice> take()
    {
        std::ranges::stable_sort(m_splices, {}, &Splice::start);
        return std::move(m_splices);
    }

private:
    bool hasBrackets(const Value& value) const
    {
        return (value.isMap() || value.isList()) && isAt(startOf(value), "[{");
    }

    bool isAt(std::size_t at, std::string_view bytes) const
    {
        return at < m_text.size() && bytes.find(m_text[at]) != std::string_view::npos;
    }

    std::string_view between(std::size_t start, std::size_t end) const
    {
        return m_text.substr(start, std::max(start, end) - start);
    }

    std::string_view inside(const Value& bracketed) const
    {
        return between(startOf(bracketed) + 1, endOf(bracketed) - 1);
    }

    std::size_t columnOf(std::size_t at) const { return at - lineStart(m_text, at); }

    std::string marginOf(std::size_t at) const
    {
        return std::string(between(lineStart(m_text, at), at));
    }

    void splice(std::size_t start, std::size_t end, std::string text = "")
    {
        m_splices.push_back({start, end, std::move(text)});
    }

    void addLineAfter(std::size_t at, std::size_t indent, const std::string& text)
    {
        const std::size_t next = nextLineStart(m_text, at);
        const std::string line = std::string(indent, ' ') + text;
        splice(next, next, next == lineEnd(m_text, at) ? '\n' + line : line + '\n');
    }

    /// A string keeps its kind of quotes.
    std::string inlineText(const Value& old, const Value& wanted, bool isFlow) const
    {
        if (wanted.isString() && old.isString() && isAt(startOf(old), "\"'")) {
            std::string quoted = canonicalJson(wanted);
            const bool suitsSingle = quoted.find_first_of("'\\") == std::string::npos;
            return isAt(startOf(old), "'") && suitsSingle ? '\'' + wanted.text() + '\'' : quoted;
        }
        return isFlow || hasEntries(wanted) ? flowText(wanted, m_syntax) : blockText(wanted, 0);
    }

    void replace(const Value& old, const Value& wanted, const Surroundings& around)
    {
        const std::size_t start = startOf(old);
        const std::size_t previous = m_text.substr(0, start).find_last_not_of(" \t\r\n") + 1;
        const bool isBlock = hasEntries(old) && !isAt(start, "[{*") && !around.isFlow;
        if (isBlock && around.isUnderKey) {
            // Unless a comment is in the way, the new value joins its key.
            const bool joins =
                between(lineStart(m_text, previous), previous).find('#') == std::string_view::npos;
            const std::string margin = joins ? " " : columnOf(start) > around.indent ? "" : "  ";
            splice(joins ? previous : start, endOf(old), margin + inlineText(old, wanted, false));
        } else if (hasEntries(wanted) && !around.isFlow && around.isUnderKey &&
                   !startsItsLine(m_text, start)) {
            splice(previous, endOf(old));
            addLineAfter(endOf(old), around.indent + 2, blockText(wanted, around.indent + 2));
        } else if (hasEntries(wanted) && !around.isFlow && !around.isUnderKey && isAt(start, "*")) {
            splice(start, endOf(old), blockText(wanted, columnOf(start)));
        } else {
            splice(start, endOf(old),
                   (start == endOf(old) ? " " : "") + inlineText(old, wanted, around.isFlow));
        }
    }

    /// Whether a member came by a merge key.
    bool isLent(const Value& map, const Member& member) const
    {
        return member.value.origin() == Origin::Alias &&
               (member.keyPlace.offset < map.place().offset || !isAt(startOf(member.value), "*"));
    }

    /// Where its "<<:" stands, if it has one.
    std::optional<std::size_t> mergeKeyOf(const Value& map, WrittenEntries entries) const
    {
        std::size_t from = startOf(map);
        entries.push_back({endOf(map)});
        for (const WrittenEntry& entry : entries) {
            if (const std::size_t at = between(from, entry.start).find("<<:"); at != m_text.npos) {
                return from + at;
            }
            from = endOf(entry.value);
        }
        return std::nullopt;
    }

    /// Of an anchor or an alias.
    std::string_view nameAfter(std::size_t sign) const
    {
        return between(sign + 1, m_text.find_first_of(" \t\r\n,[]{}", sign));
    }

    void writeOutAliases(const Value& value, const std::set<std::string_view>& anchors,
                         const Surroundings& around)
    {
        const auto isLost = [&](std::size_t at) {
            return isAt(at, "*") && anchors.contains(nameAfter(at));
        };
        if (value.origin() == Origin::Alias) {
            if (isLost(startOf(value))) {
                replace(value, value, around);
            }
            return;
        }
        if (!hasEntries(value)) {
            return;
        }
        const Surroundings inner{hasBrackets(value), value.isMap(), columnOf(startOf(value))};
        for (const Value& item : value.items()) {
            writeOutAliases(item, anchors, inner);
        }
        WrittenEntries own;
        std::vector<Member> lent;
        for (const Member& member : value.members()) {
            if (isLent(value, member)) {
                lent.push_back(member);
            } else {
                own.push_back({static_cast<std::size_t>(member.keyPlace.offset), member.value});
                writeOutAliases(member.value, anchors, inner);
            }
        }
        std::ranges::sort(own, {}, &WrittenEntry::start);
        const std::optional<std::size_t> key = lent.empty() ? std::nullopt : mergeKeyOf(value, own);
        if (const std::size_t alias = key ? skipGap(m_text, *key + 3) : 0; key && isLost(alias)) {
            const Value members = Value::map(std::move(lent));
            const std::string flow = flowText(members, m_syntax);
            splice(*key, alias + 1 + nameAfter(alias).size(),
                   inner.isFlow ? flow.substr(1, flow.size() - 2)
                                : blockText(members, columnOf(*key)));
        }
    }

    void changeMap(const Value& old, const Value& wanted)
    {
        const Surroundings around{hasBrackets(old), true, columnOf(startOf(old))};
        WrittenEntries entries;
        std::vector<Member> added;
        for (const Member& member : old.members()) {
            const Value& next = wanted[member.key];
            const bool goes = next.kind() == Value::Kind::Absent;
            if (!isLent(old, member)) {
                entries.push_back(
                    {static_cast<std::size_t>(member.keyPlace.offset), member.value, goes});
                if (!goes) {
                    change(member.value, next, around);
                }
            } else if (goes ? member.value.isSet() : next != member.value) {
                // What is lent cannot be taken away, only hidden.
                added.push_back({member.key, goes ? Value::null() : next});
            }
        }
        std::ranges::copy_if(wanted.members(), std::back_inserter(added), [&](const Member& each) {
            return old[each.key].kind() == Value::Kind::Absent;
        });
        std::ranges::sort(entries, {}, &WrittenEntry::start);
        if (mergeKeyOf(old, entries)) {
            for (WrittenEntry& entry : entries) {
                entry.goes = entry.goes && entry.value.isSet();
            }
        }
        if (added.empty()) {
            remove(old, entries);
        } else {
            insert(old, entries, entries.size(), Value::map(std::move(added)));
        }
    }

    WrittenEntries entriesOfList(const Value& list) const
    {
        WrittenEntries entries;
        std::size_t from = startOf(list) + (hasBrackets(list) ? 1 : 0);
        for (const Value& item : list.items()) {
            std::size_t start = skipGap(m_text, from);
            if (isAt(start, ",")) {
                start = skipGap(m_text, start + 1);
            }
            entries.push_back({std::min(start, startOf(item)), item});
            from = endOf(item);
        }
        return entries;
    }

    void changeList(const Value& old, const Value& wanted)
    {
        auto before = old.items();
        auto after = wanted.items();
        std::size_t position = 0;
        for (; !before.empty() && !after.empty() && before.front() == after.front(); ++position) {
            before = before.subspan(1);
            after = after.subspan(1);
        }
        while (!before.empty() && !after.empty() && before.back() == after.back()) {
            before = before.first(before.size() - 1);
            after = after.first(after.size() - 1);
        }
        const std::size_t paired = std::min(before.size(), after.size());
        for (std::size_t index = 0; index < paired; ++index) {
            change(before[index], after[index], {hasBrackets(old), false, columnOf(startOf(old))});
        }
        WrittenEntries entries = entriesOfList(old);
        if (after.size() > paired) {
            const auto added = after.subspan(paired);
            insert(old, entries, position + paired, Value::list({added.begin(), added.end()}));
            return;
        }
        for (std::size_t index = paired; index < before.size(); ++index) {
            entries[position + index].goes = true;
        }
        remove(old, entries);
    }

    /// Each entry of `added` as a text, spelt as its neighbour is.
    std::vector<std::string> entryTexts(const Value& collection, const Value& added,
                                        const WrittenEntry& neighbour) const
    {
        const bool isFlow = hasBrackets(collection);
        const std::size_t indent = columnOf(isFlow ? neighbour.start : startOf(collection));
        const bool spreads = m_syntax == Syntax::Json && startsItsLine(m_text, neighbour.start);
        const auto spelt = [&](const Value& value) {
            return spreads ? indentedJson(value, indent) : flowText(value, m_syntax);
        };
        const auto isInline = [&](const Value& value) {
            return isFlow || (hasEntries(value) && hasEntries(neighbour.value) &&
                              hasBrackets(neighbour.value) && spelt(value).size() < 100);
        };
        std::vector<std::string> texts;
        for (const Value& item : added.items()) {
            texts.push_back(isInline(item) ? (isFlow ? "" : "- ") + spelt(item)
                                           : blockText(Value::list({item}), indent));
        }
        for (const Member& member : added.members()) {
            texts.push_back(isInline(member.value)
                                ? keyText(member.key, m_syntax) + ' ' + spelt(member.value)
                                : blockText(Value::map({member}), indent));
        }
        return texts;
    }

    void insert(const Value& collection, const WrittenEntries& entries, std::size_t position,
                const Value& added)
    {
        const WrittenEntry neighbour = entries.empty()
                                           ? WrittenEntry{startOf(collection) + 1}
                                           : entries[std::max<std::size_t>(position, 1) - 1];
        const std::vector<std::string> texts = entryTexts(collection, added, neighbour);
        if (!hasBrackets(collection)) {
            const std::size_t indent = columnOf(startOf(collection));
            for (const std::string& text : texts) {
                if (collection.isList() && position == 0) {
                    splice(neighbour.start, neighbour.start,
                           text + '\n' + std::string(indent, ' '));
                } else {
                    addLineAfter(endOf(collection.isMap() ? collection : neighbour.value), indent,
                                 text);
                }
            }
        } else if (position > 0) {
            insertAfterInFlow(neighbour, texts);
        } else {
            const std::string separator =
                startsItsLine(m_text, neighbour.start) ? ",\n" + marginOf(neighbour.start) : ", ";
            for (const std::string& text : texts) {
                const bool isLast = !hasEntries(collection) && &text == &texts.back();
                splice(neighbour.start, neighbour.start, isLast ? text : text + separator);
            }
        }
    }

    void insertAfterInFlow(const WrittenEntry& neighbour, const std::vector<std::string>& texts)
    {
        const std::size_t end = endOf(neighbour.value);
        std::size_t rest = skipGapInLine(m_text, end);
        const bool hasComma = isAt(rest, ",");
        rest = hasComma ? skipGapInLine(m_text, rest + 1) : rest;
        const bool hasOwnLine = startsItsLine(m_text, neighbour.start);
        const std::string gap = hasOwnLine ? '\n' + marginOf(neighbour.start) : " ";
        // A comment stays on the line of the entry that it follows.
        const std::size_t at = hasOwnLine && isAt(rest, "\r\n") ? rest : end;
        const bool passesComma = hasComma && at != end;
        if (!passesComma) {
            splice(end, end, ",");
        }
        for (const std::string& text : texts) {
            splice(at, at, gap + text + (passesComma || &text != &texts.back() ? "," : ""));
        }
    }

    void remove(const Value& collection, const WrittenEntries& entries)
    {
        for (const WrittenEntry& entry : entries) {
            if (!entry.goes) {
                continue;
            }
            if (hasBrackets(collection)) {
                removeFromFlow(entry);
            } else {
                removeFromBlock(entry, &entry != &entries.back() && !(&entry + 1)->goes);
            }
        }
        if (hasBrackets(collection) && !entries.empty() && entries.back().goes &&
            !isAt(skipGap(m_text, endOf(entries.back().value)), ",")) {
            removeLastComma(entries);
        }
    }

    void removeFromBlock(const WrittenEntry& entry, bool isBeforeKept)
    {
        const std::size_t end = lineEnd(m_text, endOf(entry.value));
        if (startsItsLine(m_text, entry.start)) {
            splice(lineStart(m_text, entry.start), nextLineStart(m_text, end));
            return;
        }
        // It shares the line of a dash, which the next entry moves up to.
        const std::size_t next = skipGap(m_text, end);
        splice(entry.start, isBeforeKept && isBlank(between(end, next)) ? next : end);
    }

    void removeFromFlow(const WrittenEntry& entry)
    {
        std::size_t end = endOf(entry.value);
        if (const std::size_t comma = skipGap(m_text, end); isAt(comma, ",")) {
            if (comma == skipGapInLine(m_text, end)) {
                end = m_text.find_first_not_of(' ', comma + 1);
            } else {
                splice(comma, comma + 1);
            }
        }
        const std::size_t rest = skipGapInLine(m_text, end);
        if (startsItsLine(m_text, entry.start) && isAt(rest, "\r\n")) {
            splice(lineStart(m_text, entry.start), nextLineStart(m_text, rest));
        } else {
            splice(entry.start, end);
        }
    }

    void removeLastComma(const WrittenEntries& entries)
    {
        const auto kept = std::find_if(entries.rbegin(), entries.rend(),
                                       [](const WrittenEntry& entry) { return !entry.goes; });
        if (kept != entries.rend()) {
            const std::size_t comma = skipGap(m_text, endOf(kept->value));
            const std::size_t next = m_text.find_first_not_of(' ', comma + 1);
            splice(comma, next == std::prev(kept)->start ? next : comma + 1);
        }
    }

    std::string_view m_text;
    Syntax m_syntax = Syntax::Yaml;
    std::vector<Splice> m_splices;
};

} // namespace

std::vector<Splice> splicesToward(const Value& document, const Value& wanted)
{
    Splicer splicer(document);
    splicer.change(document, wanted, {});
    splicer.rescueAliasesIn(document);
    return splicer.take();
}

} // namespace rollscope
