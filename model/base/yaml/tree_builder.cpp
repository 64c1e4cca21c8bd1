#include "model/base/yaml/tree_builder.h"

#include "model/base/limits.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace rollscope {
namespace {

/// Limits memory use. No real 64 MiB dump has this many values, but 64 MiB of `0,0,0` would.
constexpr int maxValuesPerFile = 5'000'000;

/// A quick test for the usual map, which is small and has no key twice.
bool mayRepeatAKey(std::span<const Member> members)
{
    constexpr std::size_t few = 16;
    if (members.size() > few) {
        return true;
    }
    for (std::size_t later = 1; later < members.size(); ++later) {
        for (const Member& earlier : members.first(later)) {
            if (earlier.key == members[later].key) {
                return true;
            }
        }
    }
    return false;
}

template <typename Entry>
std::vector<Entry> takeFrom(std::vector<Entry>& entries, std::size_t first)
{
    std::vector<Entry> taken(
        std::move_iterator(entries.begin() + static_cast<std::ptrdiff_t>(first)),
        std::move_iterator(entries.end()));
    entries.resize(first);
    return taken;
}

} // namespace

void TreeBuilder::open(Value::Kind kind, Place place)
{
    checkDepth(1, place);
    const std::size_t first = kind == Value::Kind::List ? m_items.size() : m_members.size();
    m_open.push_back({.kind = kind, .place = std::move(place), .first = first});
}

Value TreeBuilder::close(std::size_t end)
{
    Open closed = std::move(m_open.back());
    m_open.pop_back();
    closed.place.length = std::max(static_cast<int>(end) - closed.place.offset, 0);
    Value value = closed.kind == Value::Kind::List
                      ? Value::list(takeFrom(m_items, closed.first))
                      : Value::map(distinctMembers(takeFrom(m_members, closed.first),
                                                   std::move(closed.merged)));
    return std::move(value).withPlace(std::move(closed.place), Origin::Written);
}

void TreeBuilder::key(std::string name, Place place, bool isMergeKey)
{
    Open& map = m_open.back();
    map.awaitsValue = true;
    map.isMerging = isMergeKey;
    if (!isMergeKey) {
        m_members.push_back({std::move(name), {}, std::move(place)});
    }
}

void TreeBuilder::add(Value value)
{
    if (++m_added > maxValuesPerFile) {
        throw InputError(value.place(), fmt::format("This file exceeds the limit of {} values.",
                                                    groupedDigits(maxValuesPerFile)));
    }
    if (m_open.empty()) {
        if (value.isSet()) {
            m_documents.push_back(std::move(value));
        }
        return;
    }
    Open& parent = m_open.back();
    parent.awaitsValue = false;
    if (parent.kind == Value::Kind::List) {
        m_items.push_back(std::move(value));
    } else if (!parent.isMerging) {
        m_members.back().value = std::move(value);
    } else if (value.isList()) {
        for (const Value& source : value.items()) {
            merge(parent, source);
        }
    } else {
        merge(parent, value);
    }
}

bool TreeBuilder::expectsKey() const
{
    return !m_open.empty() && m_open.back().kind == Value::Kind::Map && !m_open.back().awaitsValue;
}

void TreeBuilder::checkDepth(int levels, const Place& place) const
{
    if (std::ssize(m_open) + levels > limits::depth) {
        throw InputError(
            place,
            fmt::format("This is nested too deeply: the depth limit is {} levels.", limits::depth));
    }
}

void TreeBuilder::merge(Open& map, const Value& source)
{
    if (!source.isMap()) {
        throw InputError(source.place(), "The merge key << takes a map, or a list of maps.");
    }
    for (const Member& member : source.members()) {
        map.merged.push_back({member.key,
                              member.value.withPlace(member.value.place(), Origin::Alias),
                              member.keyPlace});
    }
}

/// Two objects with no `---` between them read as one map in which most keys are repeated.
void TreeBuilder::checkIsOneObject(std::span<const Member> members)
{
    const auto secondOf = [&](std::string_view key) {
        const auto first = std::ranges::find(members, key, &Member::key);
        return first == members.end()
                   ? first
                   : std::ranges::find(first + 1, members.end(), key, &Member::key);
    };
    const auto kind = secondOf("kind");
    const auto metadata = secondOf("metadata");
    if (kind != members.end() && metadata != members.end()) {
        m_problems.error(std::min({kind, metadata, secondOf("apiVersion")})->keyPlace,
                         "A second object starts here, and would replace the one above. Put a "
                         "line with --- between them.");
    }
}

std::vector<Member> TreeBuilder::distinctMembers(std::vector<Member> members,
                                                 std::vector<Member> merged)
{
    if (merged.empty() && !mayRepeatAKey(members)) {
        return members;
    }
    if (m_open.empty()) {
        checkIsOneObject(members);
    }
    std::vector<Member> distinct;
    distinct.reserve(members.size() + merged.size());
    std::unordered_map<std::string, std::size_t> positions;
    for (Member& member : members) {
        const auto [position, isNew] = positions.try_emplace(member.key, distinct.size());
        if (isNew) {
            distinct.push_back(std::move(member));
            continue;
        }
        Member& earlier = distinct[position->second];
        m_problems.warn(
            member.keyPlace,
            fmt::format("Duplicate key \"{}\": it is also on line {}. The last one wins.",
                        excerpt(member.key), earlier.keyPlace.line));
        earlier = std::move(member);
    }
    for (Member& member : merged) {
        if (positions.try_emplace(member.key, distinct.size()).second) {
            distinct.push_back(std::move(member));
        }
    }
    return distinct;
}

} // namespace rollscope
