#include "model/edit/aliases.h"

#include "model/edit/gaps.h"
#include "model/edit/value_splices.h"

#include <algorithm>
#include <set>

namespace rollscope {
namespace {

/// Of an anchor or an alias.
std::string_view nameAfter(const SplicedText& text, std::size_t sign)
{
    return text.between(sign + 1, text.bytes().find_first_of(" \t\r\n,[]{}", sign));
}

void writeOutAliases(SplicedText& text, const Value& value,
                     const std::set<std::string_view>& anchors, const Surroundings& around)
{
    const auto isLost = [&](std::size_t at) {
        return text.isAt(at, "*") && anchors.contains(nameAfter(text, at));
    };
    if (value.origin() == Origin::Alias) {
        if (isLost(startOf(value))) {
            replaceValue(text, value, value, around);
        }
        return;
    }
    if (!hasEntries(value)) {
        return;
    }
    const Surroundings inner{text.hasBrackets(value), value.isMap(), text.columnOf(startOf(value))};
    for (const Value& item : value.items()) {
        writeOutAliases(text, item, anchors, inner);
    }
    WrittenEntries own;
    std::vector<Member> lent;
    for (const Member& member : value.members()) {
        if (isLent(text, value, member)) {
            lent.push_back(member);
        } else {
            own.push_back({static_cast<std::size_t>(member.keyPlace.offset), member.value});
            writeOutAliases(text, member.value, anchors, inner);
        }
    }
    std::ranges::sort(own, {}, &WrittenEntry::start);
    const std::optional<std::size_t> key =
        lent.empty() ? std::nullopt : mergeKeyOf(text, value, own);
    if (const std::size_t alias = key ? skipGap(text.bytes(), *key + 3) : 0; key && isLost(alias)) {
        const Value members = Value::map(std::move(lent));
        const std::string flow = flowText(members, text.syntax());
        text.splice(*key, alias + 1 + nameAfter(text, alias).size(),
                    inner.isFlow ? flow.substr(1, flow.size() - 2)
                                 : blockText(members, text.columnOf(*key)));
    }
}

} // namespace

bool isLent(const SplicedText& text, const Value& map, const Member& member)
{
    return member.value.origin() == Origin::Alias &&
           (member.keyPlace.offset < map.place().offset || !text.isAt(startOf(member.value), "*"));
}

std::optional<std::size_t> mergeKeyOf(const SplicedText& text, const Value& map,
                                      WrittenEntries entries)
{
    std::size_t from = startOf(map);
    entries.push_back({endOf(map)});
    for (const WrittenEntry& entry : entries) {
        if (const std::size_t at = text.between(from, entry.start).find("<<:");
            at != std::string_view::npos) {
            return from + at;
        }
        from = endOf(entry.value);
    }
    return std::nullopt;
}

std::vector<Splice> aliasRescues(const Value& document, const std::vector<Splice>& planned)
{
    SplicedText text(document);
    std::set<std::string_view> anchors;
    for (const Splice& each : planned) {
        const std::string_view lost = text.between(each.start, each.end);
        for (std::size_t at = lost.find('&'); at != lost.npos; at = lost.find('&', at + 1)) {
            anchors.insert(nameAfter(text, each.start + at));
        }
    }
    if (!anchors.empty()) {
        writeOutAliases(text, document, anchors, {});
    }
    return text.splices();
}

} // namespace rollscope
