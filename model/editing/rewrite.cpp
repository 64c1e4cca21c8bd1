#include "model/editing/rewrite.h"

#include "model/base/yaml/parse.h"
#include "model/editing/path.h"
#include "model/editing/splicer.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

namespace rollscope::editing {
namespace {

// Anchors, aliases and merge keys

bool isFromMergeKey(const TextEditor& text, const Value& map, const Member& member)
{
    return member.value.origin() == Origin::Alias &&
           (member.keyPlace.offset < map.place().offset || !text.isAt(startOf(member.value), "*"));
}

/// The position of the map's "<<:", if it has one.
std::optional<std::size_t> findMergeKey(const TextEditor& text, const Value& map,
                                        TextEntries entries)
{
    std::size_t from = startOf(map);
    entries.push_back({endOf(map)});
    for (const TextEntry& entry : entries) {
        if (const std::size_t at = text.between(from, entry.start).find("<<:");
            at != std::string_view::npos) {
            return from + at;
        }
        from = endOf(entry.value);
    }
    return std::nullopt;
}

/// The name after the "&" or "*" at that position.
std::string_view anchorNameAt(const TextEditor& text, std::size_t sign)
{
    return text.between(sign + 1, text.bytes().find_first_of(" \t\r\n,[]{}", sign));
}

void expandAliases(TextEditor& text, const Value& value, const std::set<std::string_view>& anchors,
                   const ParentStyle& parent)
{
    const auto isOrphaned = [&](std::size_t at) {
        return text.isAt(at, "*") && anchors.contains(anchorNameAt(text, at));
    };
    if (value.origin() == Origin::Alias) {
        if (isOrphaned(startOf(value))) {
            text.replaceValue(value, value, parent);
        }
        return;
    }
    if (!hasEntries(value)) {
        return;
    }
    const ParentStyle inner{text.hasBrackets(value), value.isMap(), text.columnOf(startOf(value))};
    for (const Value& item : value.items()) {
        expandAliases(text, item, anchors, inner);
    }
    TextEntries own;
    std::vector<Member> merged;
    for (const Member& member : value.members()) {
        if (isFromMergeKey(text, value, member)) {
            merged.push_back(member);
        } else {
            own.push_back({static_cast<std::size_t>(member.keyPlace.offset), member.value});
            expandAliases(text, member.value, anchors, inner);
        }
    }
    std::ranges::sort(own, {}, &TextEntry::start);
    const std::optional<std::size_t> key =
        merged.empty() ? std::nullopt : findMergeKey(text, value, own);
    if (const std::size_t alias = key ? text.skipSpace(*key + 3) : 0; key && isOrphaned(alias)) {
        const Value members = Value::map(std::move(merged));
        const std::string flow = flowText(members, text.syntax());
        text.splice(*key, alias + 1 + anchorNameAt(text, alias).size(),
                    inner.isFlow ? flow.substr(1, flow.size() - 2)
                                 : blockText(members, text.columnOf(*key)));
    }
}

/// Splices that write out the aliases of each anchor that the planned splices would remove.
std::vector<TextEdit> expandOrphanedAliases(const Value& document,
                                            const std::vector<TextEdit>& planned)
{
    TextEditor text(document);
    std::set<std::string_view> anchors;
    for (const TextEdit& each : planned) {
        const std::string_view removed = text.between(each.start, each.end);
        for (std::size_t at = removed.find('&'); at != removed.npos;
             at = removed.find('&', at + 1)) {
            anchors.insert(anchorNameAt(text, each.start + at));
        }
    }
    if (!anchors.empty()) {
        expandAliases(text, document, anchors, {});
    }
    return text.splices();
}

// Comparing the parsed tree with the wanted one

void changeValue(TextEditor& text, const Value& old, const Value& wanted,
                 const ParentStyle& parent);

void changeMap(TextEditor& text, const Value& old, const Value& wanted)
{
    const ParentStyle parent{text.hasBrackets(old), true, text.columnOf(startOf(old))};
    TextEntries entries;
    std::vector<Member> added;
    for (const Member& member : old.members()) {
        const Value& next = wanted[member.key];
        const bool isRemoved = next.kind() == Value::Kind::Absent;
        if (!isFromMergeKey(text, old, member)) {
            entries.push_back(
                {static_cast<std::size_t>(member.keyPlace.offset), member.value, isRemoved});
            if (!isRemoved) {
                changeValue(text, member.value, next, parent);
            }
        } else if (isRemoved ? member.value.isSet() : next != member.value) {
            // A member that came by a merge key cannot be removed here, only overridden.
            added.push_back({member.key, isRemoved ? Value::null() : next});
        }
    }
    std::ranges::copy_if(wanted.members(), std::back_inserter(added), [&](const Member& each) {
        return old[each.key].kind() == Value::Kind::Absent;
    });
    std::ranges::sort(entries, {}, &TextEntry::start);
    if (findMergeKey(text, old, entries)) {
        for (TextEntry& entry : entries) {
            entry.isRemoved = entry.isRemoved && entry.value.isSet();
        }
    }
    if (added.empty()) {
        text.removeEntries(old, entries);
    } else {
        text.insertEntries(old, entries, entries.size(), Value::map(std::move(added)));
    }
}

void changeList(TextEditor& text, const Value& old, const Value& wanted)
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
        changeValue(text, before[index], after[index],
                    {text.hasBrackets(old), false, text.columnOf(startOf(old))});
    }
    TextEntries entries = text.entriesOfList(old);
    if (after.size() > paired) {
        const auto added = after.subspan(paired);
        text.insertEntries(old, entries, position + paired,
                           Value::list({added.begin(), added.end()}));
        return;
    }
    for (std::size_t index = paired; index < before.size(); ++index) {
        entries[position + index].isRemoved = true;
    }
    text.removeEntries(old, entries);
}

void changeValue(TextEditor& text, const Value& old, const Value& wanted, const ParentStyle& parent)
{
    if (old == wanted) {
        return;
    }
    const bool canEditInside =
        old.kind() == wanted.kind() && old.origin() != Origin::Alias &&
        (text.hasBrackets(old) ? !text.isBlank(startOf(old) + 1, endOf(old) - 1)
                               : !parent.isFlow && hasEntries(wanted));
    if (!canEditInside) {
        text.replaceValue(old, wanted, parent);
    } else if (old.isMap()) {
        changeMap(text, old, wanted);
    } else {
        changeList(text, old, wanted);
    }
}

/// Splices that bring a document closer to `wanted`; none if it is equal. It may take several
/// rounds: a map gains keys before it loses any, and aliases are expanded in a round of their own.
std::vector<TextEdit> planSplices(const Value& document, const Value& wanted)
{
    TextEditor text(document);
    changeValue(text, document, wanted, {});
    const std::vector<TextEdit> planned = text.splices();
    const std::vector<TextEdit> expansions = expandOrphanedAliases(document, planned);
    return expansions.empty() ? planned : expansions;
}

// Applying the splices

/// Appends to `path` the steps from `tree` to the collection that starts where `sought` does.
bool findPath(const Value& tree, const Value& sought, ValuePath& path)
{
    const Place& place = tree.place();
    const int offset = sought.place().offset;
    if (place.offset == offset && tree.kind() == sought.kind()) {
        return true;
    }
    if (offset < place.offset || offset >= place.offset + place.length) {
        return false;
    }
    const auto descend = [&](PathStep step, const Value& child) {
        path.push_back(std::move(step));
        const bool isFound = findPath(child, sought, path);
        if (!isFound) {
            path.pop_back();
        }
        return isFound;
    };
    for (std::size_t index = 0; index < tree.items().size(); ++index) {
        if (descend(index, tree.items()[index])) {
            return true;
        }
    }
    return std::ranges::any_of(
        tree.members(), [&](const Member& member) { return descend(member.key, member.value); });
}

/// A splice that overlaps an earlier one is left for the next round.
std::string withSplices(std::string_view text, const std::vector<TextEdit>& splices)
{
    const std::size_t firstEnd = text.find('\n');
    const bool usesCrLf =
        firstEnd != std::string_view::npos && text.substr(0, firstEnd).ends_with('\r');
    std::string out;
    std::size_t done = 0;
    for (const TextEdit& splice : splices) {
        if (splice.start < done) {
            continue;
        }
        out += text.substr(done, splice.start - done);
        for (const char byte : splice.text) {
            out.append(byte == '\n' && usesCrLf ? 1 : 0, '\r') += byte;
        }
        done = splice.end;
    }
    return out.append(text.substr(done));
}

/// Empty if the text does not parse.
std::vector<Value> tryParsing(const std::shared_ptr<const SourceText>& source)
{
    try {
        Problems ignored;
        return parseDocuments(source, ignored);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::shared_ptr<const SourceText> rewritten(const Value& written, const Value& wanted)
{
    constexpr int maxRounds = 8;
    std::shared_ptr<const SourceText> source = written.place().source;
    std::vector<Value> documents = source ? tryParsing(source) : std::vector<Value>();
    const std::size_t count = documents.size();
    ValuePath path;
    std::size_t index = 0;
    while (index < count && !findPath(documents[index], written, path)) {
        ++index;
    }
    const Value whole = index < count ? withValueAt(documents[index], path, wanted) : Value();
    // Each round is parsed again, so the text that is returned is known to equal `wanted`.
    for (int round = 0; round < maxRounds && index < count && documents.size() == count; ++round) {
        const std::vector<TextEdit> splices = planSplices(documents[index], whole);
        if (splices.empty()) {
            return source;
        }
        source = makeSource(source->name, withSplices(source->text, splices));
        documents = tryParsing(source);
    }
    throw InputError(written.place(),
                     "This change would affect other values. Edit the text instead.");
}

} // namespace rollscope::editing
