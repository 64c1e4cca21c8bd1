#include "model/editing/edits.h"

#include "model/base/limits.h"
#include "model/editing/rewrite.h"
#include "model/input/combined_input.h"
#include "model/input/read_script.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace rollscope::editing {
namespace {

/// A patch of the field `key` whose result is exactly `wanted`, with nothing merged in from `base`.
Value replacementPatch(const std::string& key, const Value& base, const Value& wanted)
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
            patch = patch.with(member.key,
                               replacementPatch(member.key, member.value, wanted[member.key]));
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
        return replacementPatch(key, base, wanted);
    }
    const PathStep& step = path.front();
    if (!step.index) {
        return patch.with(step.key, patchAlong(step.key, base[step.key], patch[step.key],
                                               wanted[step.key], path.subspan(1)));
    }
    const Value item = valueAt(wanted, path.first(1));
    const bool mergesByName = key == "containers" || key == "initContainers";
    if (!mergesByName || path.size() == 1 || path[1].key == "name") {
        return replacementPatch(key, base, wanted);
    }
    const ValuePath position = pathToNamed(patch, item["name"]);
    return withValueAt(patch, position,
                       patchAlong(key, valueAt(base, pathToNamed(base, item["name"])),
                                  valueAt(patch, position).with("name", item["name"]), item,
                                  path.subspan(1)));
}

/// Extends `patch`, a strategic merge patch of `base`, so that it also sets `path` to `value`.
/// Containers are addressed by name, and null removes a field.
Value patchSetting(const Value& base, const Value& patch, const ValuePath& path, const Value& value)
{
    const Value present = patch.isSet() ? strategicMerge(base, patch, Origin::Patch) : base;
    const Value wanted = withValueAt(present, path, value);
    return wanted == present ? patch
                             : patchAlong("", base, patch.isSet() ? patch : Value(), wanted, path);
}

CombinedInput combinedOrThrow(const Document& document)
{
    Problems problems;
    CombinedInput combined = combineInput(document, problems);
    problems.throwIfAnyError();
    return combined;
}

bool isWritten(const Value& value)
{
    return value.kind() != Value::Kind::Absent;
}

Document withRewritten(Document document, const Value& written, const Value& wanted)
{
    if (written != wanted) {
        std::ranges::replace(document.sources, written.place().source, rewritten(written, wanted));
    }
    return document;
}

Document withKeys(Document document, const CombinedInput& combined, const Value& keys)
{
    Value wanted = combined.written;
    Value& overlaid = document.overlay.scenario;
    const auto write = [&](const std::string& key) {
        const Value& value = keys[key];
        if (value == combined.tree[key]) {
            return;
        }
        const bool isOfRelease =
            !document.overlay.rollTo.empty() && (key == "script" || key == "files");
        if (wanted.isSet() && !isWritten(overlaid[key]) && !isOfRelease) {
            wanted = wanted.with(key, value);
        } else {
            overlaid = overlaid.with(key, isWritten(value) ? value : Value::null());
        }
    };
    for (const Member& member : keys.members()) {
        write(member.key);
    }
    for (const Member& member : combined.tree.members()) {
        write(member.key);
    }
    return withRewritten(std::move(document), combined.written, wanted);
}

/// The `tracks` list, or a list of the one implicit track.
Value tracksIn(const Value& keys)
{
    if (keys["tracks"].isList()) {
        return keys["tracks"];
    }
    return Value::list({mapOf({{"name", Value::string(std::string(defaultTrackName))}})});
}

bool isRecordedTrack(const Value& keys, std::size_t track)
{
    return valueAt(keys, ValuePath{"tracks", track, "recorded"}).asBool();
}

/// Treats an edit of the only track as an edit of the scenario, unless the track sets `ownKey`.
TrackChoice effectiveTrack(TrackChoice track, const Value& keys, const std::string& ownKey)
{
    const Value tracks = tracksIn(keys);
    if (track && *track >= tracks.items().size()) {
        throw InputError({}, fmt::format("There is no track {}.", *track + 1));
    }
    return (tracks.items().size() == 1 && !isWritten(tracks.items().front()[ownKey])) ||
                   (track && isRecordedTrack(keys, *track))
               ? TrackChoice()
               : track;
}

Document withSharedKey(const Document& document, TrackChoice choice, const std::string& key,
                       const std::function<Value(const Value&)>& change)
{
    const CombinedInput combined = combinedOrThrow(document);
    Value keys = combined.tree;
    const auto tracks = combined.tree["tracks"].items();
    const TrackChoice track = effectiveTrack(choice, keys, key);
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const Value& own = tracks[index][key];
        if (track ? *track == index : isWritten(own)) {
            const Value changed = change(isWritten(own) ? own : keys[key]);
            const bool hides = track && !isWritten(changed) && keys[key].isSet();
            keys =
                withValueAt(keys, ValuePath{"tracks", index, key}, hides ? Value::null() : changed);
        }
    }
    return withKeys(document, combined, track ? keys : keys.with(key, change(keys[key])));
}

/// The focus workload's tree, with the track's `objects` merged in.
Value focusTree(const Document& document, const CombinedInput& combined, const Value& track)
{
    Problems problems;
    ObjectList objects = combined.objects;
    for (const Value& object : track["objects"].items()) {
        objects.merge(object, problems);
    }
    const Value name = document.overlay.workload ? Value::string(*document.overlay.workload)
                       : track["focus"].isSet()  ? track["focus"]
                                                 : combined.tree["focus"];
    const Object focus = objectOf(objects.focus(FieldReader(name, "focus", problems)));
    problems.throwIfAnyError();
    return objects.trees()[std::ranges::find(objects.objects(), focus) - objects.objects().begin()];
}

bool lacksManifest(const Document& document, const CombinedInput& combined)
{
    return combined.observed && (combined.observed->isLog ||
                                 focusTree(document, combined, {}).origin() == Origin::Default);
}

/// A track's keys or, for a recording, those of the model beside it.
Value modelledCopy(const Value& tracks, std::size_t original)
{
    const bool isRecorded = valueAt(tracks, ValuePath{original, "recorded"}).asBool();
    return valueAt(tracks, ValuePath{isRecorded ? original + 1 : original});
}

void checkRoomForTrack(const Value& tracks)
{
    if (std::ssize(tracks.items()) >= limits::tracks) {
        throw InputError({}, fmt::format("The limit is {} tracks.", limits::tracks));
    }
}

std::string unusedForkName(const Scenario& scenario)
{
    std::string name = "What if";
    for (int number = 2; std::ranges::count(scenario.tracks, name, &Track::name) > 0; ++number) {
        name = fmt::format("What if {}", number);
    }
    return name;
}

} // namespace

bool holdsScenario(const Document& document)
{
    return combinedOrThrow(document).written.isSet();
}

bool lacksManifest(const Document& document)
{
    return lacksManifest(document, combinedOrThrow(document));
}

Value scenarioKeys(const Document& document)
{
    return combinedOrThrow(document).tree;
}

Document withScenarioKeys(const Document& document, const Value& keys)
{
    return withKeys(document, combinedOrThrow(document), keys);
}

Document withScenarioValue(const Document& document, const ValuePath& path, const Value& value)
{
    const CombinedInput combined = combinedOrThrow(document);
    return withKeys(document, combined, withValueAt(combined.tree, path, value));
}

Document withTrackValue(const Document& document, TrackChoice track, const ValuePath& path,
                        const Value& value)
{
    return withSharedKey(document, track, path.front().key, [&](const Value& old) {
        return withValueAt(old, std::span(path).subspan(1), value);
    });
}

Document withWorkloadValue(const Document& document, TrackChoice track, const ValuePath& path,
                           const Value& value)
{

    // Without a manifest, every modelled track gets a patch.
    CombinedInput combined = combinedOrThrow(document);
    const bool isEvidence = lacksManifest(document, combined);
    if (isEvidence) {
        Document withModel = document;
        withModel.omitsOtherStrategy = false;
        combined = combinedOrThrow(withModel);
    }
    if (const TrackChoice one = effectiveTrack(track, combined.tree, "patch"); one || isEvidence) {
        Value tracks = tracksIn(combined.tree);
        for (std::size_t index = 0; index < tracks.items().size(); ++index) {
            if (one ? index == *one : !isRecordedTrack(combined.tree, index)) {
                const Value keys = tracks.items()[index];
                tracks = withValueAt(
                    tracks, ValuePath{index, "patch"},
                    patchSetting(focusTree(document, combined, keys), keys["patch"], path, value));
            }
        }
        return withKeys(document, combined, combined.tree.with("tracks", tracks));
    }
    const Value tree = focusTree(document, combined, {});
    return withRewritten(document, tree, withValueAt(tree, path, value));
}

Document withScriptEntry(const Document& document, TrackChoice track, const ScriptEntry& entry)
{
    return withSharedKey(document, track, "script", [&](const Value& script) {
        const auto items = script.items();
        const auto last = std::find_if(items.rbegin(), items.rend(), [&](const Value& item) {
            return std::llround(item["at"].asNumber() * 1000) <= entry.at.count();
        });
        return withItemInserted(script, items.rend() - last, scriptEntryTree(entry));
    });
}

Document withTrackAdded(const Document& document, const std::string& name, TrackChoice original)
{
    const CombinedInput combined = combinedOrThrow(document);
    const Value tracks = tracksIn(combined.tree);
    checkRoomForTrack(tracks);

    const Value copy = original ? modelledCopy(tracks, *original) : Value();
    return withKeys(
        document, combined,
        combined.tree.with("tracks", withItemInserted(tracks, tracks.items().size(),
                                                      copy.with("name", Value::string(name)))));
}

Document withTrackRenamed(const Document& document, std::size_t track, const std::string& name)
{
    return withScenarioValue(document, {"tracks", track, "name"}, Value::string(name));
}

Document withTrackRemoved(const Document& document, std::size_t track)
{
    const CombinedInput combined = combinedOrThrow(document);
    if (combined.tree["tracks"].items().size() < 2) {
        throw InputError({}, "The last track cannot be removed.");
    }
    return withKeys(document, combined, withValueAt(combined.tree, ValuePath{"tracks", track}, {}));
}

Document withoutUntil(const Document& document, const Scenario& scenario)
{
    const bool hasEnd =
        std::ranges::any_of(scenario.tracks, [](const std::shared_ptr<const Track>& each) {
            return each->until.has_value();
        });
    return hasEnd ? withTrackValue(document, std::nullopt, {"until"}, Value()) : document;
}

Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry)
{
    return withoutUntil(withScriptEntry(document, track, entry), scenario);
}

Document withoutLaterLines(const Document& document, TrackChoice track, Time time,
                           const std::set<std::string>& lines)
{
    const auto stays = [&](const Value& entry) {
        return entry["at"].asNumber() <= toSeconds(time) || !lines.contains(entry["run"].text());
    };
    const auto shortened = [&](const Value& keys) {
        const auto entries = keys["script"].items();
        std::vector<Value> kept;
        std::ranges::copy_if(entries, std::back_inserter(kept), stays);
        return kept.size() == entries.size() ? keys : keys.with("script", Value::list(kept));
    };
    Value keys = scenarioKeys(document);
    const Value tracks = keys["tracks"];
    const bool isForAll = !track || tracks.items().size() < 2;
    for (std::size_t index = 0; index < tracks.items().size(); ++index) {
        Value own = tracks.items()[index];
        if (!isForAll && index == *track && own["script"].kind() == Value::Kind::Absent) {
            own = own.with("script", keys["script"]);
        }
        if (isForAll || index == *track) {
            keys = withValueAt(keys, ValuePath{"tracks", index}, shortened(own));
        }
    }
    return withScenarioKeys(document, isForAll ? shortened(keys) : keys);
}

Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced)
{
    const std::string name = unusedForkName(scenario);
    const Value keys = scenarioKeys(document);
    const Value tracks = tracksIn(keys);
    if (!replaced) {
        checkRoomForTrack(tracks);
    }
    const Value copy = modelledCopy(tracks, original)
                           .with("name", Value::string(name))
                           .with("fork", Value::boolean(true));
    const ValuePath position{replaced.value_or(tracks.items().size())};
    return withScenarioKeys(document, keys.with("tracks", withValueAt(tracks, position, copy)));
}

} // namespace rollscope::editing
