#include "model/editing/track_patch.h"

#include "model/kubernetes/api/patch.h"

#include <algorithm>

namespace rollscope::editing {
namespace {

/// A patch of the field `key` whose result is exactly `wanted`, with nothing merged in from `base`.
Value replacing(const std::string& key, const Value& base, const Value& wanted)
{
    if (!wanted.isSet()) {
        return base.isSet() ? Value::null() : Value();
    }
    if (wanted.isList()) {
        const Value merged =
            strategicMerge(Value().with(key, base), Value().with(key, wanted), Origin::Patch);
        return merged[key] == wanted
                   ? wanted
                   : withItemInserted(wanted, wanted.items().size(),
                                      Value().with("$patch", Value::string("replace")));
    }
    Value patch = wanted;
    if (wanted.isMap()) {
        for (const Member& member : base.members()) {
            patch = patch.with(member.key, replacing(member.key, member.value, wanted[member.key]));
        }
    }
    return patch;
}

ValuePath pathToNamed(const Value& list, const Value& name)
{
    const auto items = list.items();
    const auto found =
        std::ranges::find_if(items, [&](const Value& item) { return item["name"] == name; });
    return {found - items.begin()};
}

Value patchAlong(const std::string& key, const Value& base, const Value& patch, const Value& wanted,
                 std::span<const PathStep> path)
{
    if (path.empty() || patch.kind() == Value::Kind::Null || !wanted.isSet()) {
        return replacing(key, base, wanted);
    }
    const PathStep& step = path.front();
    if (!step.index) {
        return patch.with(step.key, patchAlong(step.key, base[step.key], patch[step.key],
                                               wanted[step.key], path.subspan(1)));
    }
    const Value item = valueAt(wanted, path.first(1));
    const bool mergesByName = key == "containers" || key == "initContainers";
    if (!mergesByName || path.size() == 1 || path[1].key == "name") {
        return replacing(key, base, wanted);
    }
    const ValuePath position = pathToNamed(patch, item["name"]);
    return withValueAt(patch, position,
                       patchAlong(key, valueAt(base, pathToNamed(base, item["name"])),
                                  valueAt(patch, position).with("name", item["name"]), item,
                                  path.subspan(1)));
}

} // namespace

Value patchSetting(const Value& base, const Value& patch, const ValuePath& path, const Value& value)
{
    const Value present = patch.isSet() ? strategicMerge(base, patch, Origin::Patch) : base;
    const Value wanted = withValueAt(present, path, value);
    return wanted == present ? patch
                             : patchAlong("", base, patch.isSet() ? patch : Value(), wanted, path);
}

} // namespace rollscope::editing
