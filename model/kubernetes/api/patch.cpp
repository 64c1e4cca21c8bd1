#include "model/kubernetes/api/patch.h"

#include "model/base/yaml/parse.h"
#include "model/kubernetes/api/pod_template.h"

#include <algorithm>
#include <map>

namespace rollscope::kubernetes {

namespace {

/// The field that tells a list's items apart (patchMergeKey); empty if it is replaced whole.
std::string_view mergeKeyOf(std::string_view list, const Value& sample)
{
    static const std::map<std::string_view, std::string_view> keys{
        {"containers", "name"},
        {"env", "name"},
        {"hostAliases", "ip"},
        {"imagePullSecrets", "name"},
        {"initContainers", "name"},
        {"ownerReferences", "uid"},
        {"resourceClaims", "name"},
        {"schedulingGates", "name"},
        {"topologySpreadConstraints", "topologyKey"},
        {"volumeDevices", "devicePath"},
        {"volumeMounts", "mountPath"},
        {"volumes", "name"},
    };
    if (list == "ports") {
        return sample["port"].isSet() ? "port" : "containerPort";
    }
    const auto found = keys.find(list);
    return found == keys.end() ? "" : found->second;
}

std::string_view mergeKeyOf(std::string_view list, const Value& original, const Value& patch)
{
    const auto items = original.items().empty() ? patch.items() : original.items();
    return items.empty() || !patch.isList() ? "" : mergeKeyOf(list, items.front());
}

/// A list's items, found by their merge key.
class KeyedItems {
public:
    KeyedItems(const Value& list, std::string_view key) : m_items(list.items()), m_key(key)
    {
        for (std::size_t index = 0; index < m_items.size(); ++index) {
            m_positions.emplace(m_items[index][key].text(), index);
        }
    }

    bool has(const Value& item) const { return m_positions.contains(item[m_key].text()); }
    std::size_t positionOf(const Value& item) const { return m_positions.at(item[m_key].text()); }
    Value matching(const Value& item) const
    {
        return has(item) ? m_items[positionOf(item)] : Value();
    }

private:
    std::span<const Value> m_items;
    std::string_view m_key;
    std::map<std::string_view, std::size_t> m_positions;
};

/// Mirrors mergeSortedSlice: an item that the patch adds goes before those that it does not name.
std::vector<Value> interleaved(const std::vector<Value>& untouched,
                               const std::vector<Value>& patched, const KeyedItems& original)
{
    std::vector<Value> items;
    auto next = untouched.begin();
    for (const Value& item : patched) {
        while (next != untouched.end() && original.has(item) &&
               original.positionOf(*next) < original.positionOf(item)) {
            items.push_back(*next++);
        }
        items.push_back(item);
    }
    items.insert(items.end(), next, untouched.end());
    return items;
}

struct Merger {
    Origin origin = Origin::Patch;
    bool isStrategic = true;

    Value merge(std::string_view field, const Value& original, const Value& patch) const
    {
        if (patch.isMap()) {
            return mergeMap(original, patch);
        }
        if (!patch.isList()) {
            return patch.isSet() ? patch.withPlace(patch.place(), origin) : Value();
        }
        const std::string_view key = isStrategic ? mergeKeyOf(field, original, patch) : "";
        const bool replaces = key.empty() || std::ranges::any_of(patch.items(), asksToReplace);
        return replaces ? replaceList(patch) : mergeList(original, patch, key);
    }

    static bool asksToReplace(const Value& patch) { return patch["$patch"].text() == "replace"; }

    Value mergeMap(const Value& original, const Value& patch) const
    {
        if (isStrategic && patch["$patch"].text() == "delete") {
            return Value::map({}).withPlace(patch.place(), origin);
        }
        const bool keeps = original.isMap() && !(isStrategic && asksToReplace(patch));
        Value merged = keeps ? original : Value::map({}).withPlace(patch.place(), origin);
        if (const Value& retained = patch["$retainKeys"]; isStrategic && retained.isList()) {
            for (const Member& member : original.members()) {
                if (std::ranges::count(retained.items(), member.key, &Value::text) == 0) {
                    merged = merged.with(member.key, {});
                }
            }
        }
        for (const Member& member : patch.members()) {
            if (!isStrategic || !member.key.starts_with('$')) {
                merged =
                    merged.with(member.key, merge(member.key, merged[member.key], member.value));
            }
        }
        return merged;
    }

    Value replaceList(const Value& patch) const
    {
        std::vector<Value> items;
        for (const Value& item : patch.items()) {
            if (item.members().size() != 1 || !asksToReplace(item)) {
                items.push_back(item.isSet() ? merge("", {}, item) : item);
            }
        }
        return Value::list(std::move(items)).withPlace(patch.place(), origin);
    }

    Value mergeList(const Value& original, const Value& patch, std::string_view key) const
    {
        const KeyedItems before(original, key);
        const KeyedItems named(patch, key);
        std::vector<Value> untouched;
        std::ranges::copy_if(original.items(), std::back_inserter(untouched),
                             [&](const Value& item) { return !named.has(item); });
        std::vector<Value> patched;
        for (const Value& item : patch.items()) {
            if (item.isSet() && item["$patch"].text() != "delete") {
                patched.push_back(merge("", before.matching(item), item));
            }
        }
        const bool existed = original.isList();
        return Value::list(interleaved(untouched, patched, before))
            .withPlace((existed ? original : patch).place(), existed ? original.origin() : origin);
    }
};

Value applyField(std::string_view field, const Value& live, const Value& last, const Value& wanted);

Value applyMap(std::string_view field, const Value& live, const Value& last, const Value& wanted)
{
    // These are unions (retainKeys): a change of type drops what the old type had.
    const bool isUnion =
        (field == "strategy" && wanted["type"].isSet() && wanted["type"] != live["type"]) ||
        field == "volumes";
    Value merged = live;
    for (const Member& member : (isUnion ? live : last).members()) {
        if (!wanted[member.key].isSet()) {
            merged = merged.with(member.key, {});
        }
    }
    for (const auto& [key, value, keyPlace] : wanted.members()) {
        merged = merged.with(key, applyField(key, live[key], last[key], value));
    }
    return merged.withPlace(wanted.place(), wanted.origin());
}

Value applyField(std::string_view field, const Value& live, const Value& last, const Value& wanted)
{
    if (wanted.isMap() && live.isMap()) {
        return applyMap(field, live, last, wanted);
    }
    const std::string_view key = live.isList() ? mergeKeyOf(field, live, wanted) : "";
    if (key.empty()) {
        return wanted.isSet() ? wanted : Value();
    }
    const KeyedItems liveItems(live, key);
    const KeyedItems lastItems(last, key);
    const KeyedItems wantedItems(wanted, key);
    std::vector<Value> untouched;
    std::ranges::copy_if(live.items(), std::back_inserter(untouched), [&](const Value& item) {
        return !wantedItems.has(item) && !lastItems.has(item);
    });
    std::vector<Value> applied;
    for (const Value& item : wanted.items()) {
        applied.push_back(
            applyField(field, liveItems.matching(item), lastItems.matching(item), item));
    }
    return Value::list(interleaved(untouched, applied, liveItems))
        .withPlace(wanted.place(), wanted.origin());
}

} // namespace

Value strategicMerge(const Value& original, const Value& patch, Origin origin)
{
    return patch.isSet() ? Merger{origin, true}.merge("", original, patch) : original;
}

Value jsonMerge(const Value& original, const Value& patch, Origin origin)
{
    return patch.isSet() ? Merger{origin, false}.merge("", original, patch) : original;
}

Value threeWayMerge(const Value& live, const Value& lastApplied, const Value& wanted)
{
    return applyField("", live, lastApplied, wanted);
}

bool isDump(const Value& tree)
{
    const Value& metadata = tree["metadata"];
    return metadata["uid"].isSet() || metadata["resourceVersion"].isSet() ||
           metadata["managedFields"].isSet() || metadata["creationTimestamp"].isSet() ||
           metadata.at({"annotations", revisionAnnotation}).isSet();
}

Value withoutDefaults(const Value& tree)
{
    Value written = tree;
    for (const Member& member : tree.members()) {
        const bool isDefault = member.value.origin() == Origin::Default;
        if (isDefault || member.value.isMap()) {
            written = written.with(member.key, isDefault ? Value() : withoutDefaults(member.value));
        }
    }
    return written;
}

std::optional<Value> lastAppliedOf(const Object& object)
{
    const auto workload = workloadIn(object);
    const Value& tree =
        workload && workload->unscaledTree.isSet() ? workload->unscaledTree : treeOf(object);
    const std::string& noted = tree.at({"metadata", "annotations", lastAppliedAnnotation}).text();
    if (noted.empty()) {
        return isDump(tree) ? Value() : withoutDefaults(tree);
    }
    try {
        Problems ignored;
        const std::vector<Value> documents = parseDocuments(
            std::make_shared<SourceText>(SourceText{"applied.json", noted}), ignored);
        if (documents.size() == 1 && documents.front().isMap() &&
            noted[noted.find_first_not_of(" \t\r\n")] == '{') {
            return documents.front();
        }
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace rollscope::kubernetes
