#include "model/edit/splices.h"

#include "model/edit/aliases.h"
#include "model/edit/entry_splices.h"
#include "model/edit/gaps.h"
#include "model/edit/value_splices.h"

#include <algorithm>
#include <iterator>

namespace rollscope {
namespace {

void changeValue(SplicedText& text, const Value& old, const Value& wanted,
                 const Surroundings& around);

void changeMap(SplicedText& text, const Value& old, const Value& wanted)
{
    const Surroundings around{text.hasBrackets(old), true, text.columnOf(startOf(old))};
    WrittenEntries entries;
    std::vector<Member> added;
    for (const Member& member : old.members()) {
        const Value& next = wanted[member.key];
        const bool goes = next.kind() == Value::Kind::Absent;
        if (!isLent(text, old, member)) {
            entries.push_back(
                {static_cast<std::size_t>(member.keyPlace.offset), member.value, goes});
            if (!goes) {
                changeValue(text, member.value, next, around);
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
    if (mergeKeyOf(text, old, entries)) {
        for (WrittenEntry& entry : entries) {
            entry.goes = entry.goes && entry.value.isSet();
        }
    }
    if (added.empty()) {
        removeEntries(text, old, entries);
    } else {
        insertEntries(text, old, entries, entries.size(), Value::map(std::move(added)));
    }
}

void changeList(SplicedText& text, const Value& old, const Value& wanted)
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
    WrittenEntries entries = entriesOfList(text, old);
    if (after.size() > paired) {
        const auto added = after.subspan(paired);
        insertEntries(text, old, entries, position + paired,
                      Value::list({added.begin(), added.end()}));
        return;
    }
    for (std::size_t index = paired; index < before.size(); ++index) {
        entries[position + index].goes = true;
    }
    removeEntries(text, old, entries);
}

void changeValue(SplicedText& text, const Value& old, const Value& wanted,
                 const Surroundings& around)
{
    if (old == wanted) {
        return;
    }
    const bool canEnter =
        old.kind() == wanted.kind() && old.origin() != Origin::Alias &&
        (text.hasBrackets(old) ? !isBlank(text.inside(old)) : !around.isFlow && hasEntries(wanted));
    if (!canEnter) {
        replaceValue(text, old, wanted, around);
    } else if (old.isMap()) {
        changeMap(text, old, wanted);
    } else {
        changeList(text, old, wanted);
    }
}

} // namespace

std::vector<Splice> splicesToward(const Value& document, const Value& wanted)
{
    SplicedText text(document);
    changeValue(text, document, wanted, {});
    const std::vector<Splice> planned = text.splices();
    const std::vector<Splice> rescues = aliasRescues(document, planned);
    return rescues.empty() ? planned : rescues;
}

} // namespace rollscope
