#include "model/editing/knobs.h"

#include "model/base/time.h"
#include "model/input/lesson.h"
#include "model/input/read_script.h"
#include "model/kubernetes/api/read_object.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::editing {
namespace {

/// Nothing if the document cannot be read with these tracks in place of its own.
std::shared_ptr<const Track> firstTrackWith(Document document, const Value& tracks)
{
    // Drop the lesson too, since it names the other tracks and may be invalid without them.
    document.overlay.scenario =
        document.overlay.scenario.with("tracks", tracks).with("lesson", Value::null());
    try {
        return readScenario(document).tracks.front();
    } catch (const InputError&) {
        return nullptr;
    }
}

bool hasOwnKey(const Value& track, const std::string& key)
{
    return track[key].kind() != Value::Kind::Absent;
}

std::optional<KnobValue> valueIn(const std::optional<KnobState>& reading)
{
    return reading ? std::optional(reading->value) : std::nullopt;
}

Document withOverlayValue(Document document, Knob knob, double number)
{
    const auto time = fromSeconds(number);
    if (knob == Knob::Gpus) {
        document.overlay.gpus = static_cast<int>(number);
    } else {
        (knob == Knob::StartTime ? document.overlay.start : document.overlay.drain) = time;
    }
    return document;
}

/// The settings of each version of the focus in `files`, with paths that start there.
KnobSettings
settingsOfAppliedFiles(const KnobInputs& inputs,
                       const std::function<KnobSettings(const KnobInputs&)>& settingsFor)
{
    KnobSettings all;
    const auto visit = [&](const Value& tree, const ValuePath& path) {
        Problems ignored;
        const auto object = tree["kind"].text() == inputs.track.focus->kind()
                                ? readObject(tree, ignored)
                                : std::nullopt;
        if (!object || !isSameObject(*object, objectOf(inputs.track.focus))) {
            return;
        }
        Track applied = inputs.track;
        applied.focus = workloadIn(*object);
        for (const KnobSetting& setting : settingsFor({applied, inputs.keys, inputs.overlay})) {
            all.push_back({joined(path, setting.path), setting.value});
        }
    };
    for (const Member& file : inputs.keys["files"].members()) {
        visit(file.value, {file.key});
        for (std::size_t index = 0; index < file.value.items().size(); ++index) {
            visit(file.value.items()[index], {file.key, index});
        }
    }
    return all;
}

/// Shortens a path to the strategy or probe that contains it, whose fields are only valid together.
ValuePath enclosingField(ValuePath path)
{
    const auto whole = std::ranges::find_if(path, [](const PathStep& step) {
        return step.key == "strategy" || step.key == "updateStrategy" ||
               step.key.ends_with("Probe");
    });
    if (whole != path.end()) {
        path.erase(whole + 1, path.end());
    }
    return path;
}

} // namespace

Knobs::Knobs(Document document)
    : m_document(std::move(document)), m_keys(scenarioKeys(m_document)),
      m_scenario(readScenario(m_document)), m_shared(m_scenario.tracks.front())
{
    if (m_scenario.tracks.size() == 1) {
        return;
    }
    // The text of a log is never changed, so its knobs are those of the first modelled track.
    if (m_shared->isRecorded || m_shared->focus->tree.origin() == Origin::Default) {
        m_shared = m_scenario.tracks[m_shared->isRecorded ? 1 : 0];
        return;
    }

    if (const auto bare = firstTrackWith(m_document, Value::null())) {
        Track shared = *bare;
        // Keep the generated cluster, which was sized for all the tracks.
        if (!m_keys["nodes"].isSet() && !hasOwnKey(m_keys["tracks"].items().front(), "nodes")) {
            shared.nodes = m_shared->nodes;
        }
        m_shared = std::make_shared<const Track>(std::move(shared));
    }
}

const Track& Knobs::track(TrackChoice choice) const
{
    return choice && !m_scenario.tracks.at(*choice)->isRecorded ? *m_scenario.tracks[*choice]
                                                                : *m_shared;
}

KnobInputs Knobs::inputsFor(TrackChoice choice) const
{
    Value keys = m_keys;
    if (choice || m_scenario.tracks.size() == 1) {
        const Value own = valueAt(m_keys["tracks"], ValuePath{choice.value_or(0)});
        for (const Member& member : own.members()) {
            keys = keys.with(member.key, member.value);
        }
    }
    return {track(choice), keys, m_document.overlay};
}

std::optional<KnobValue> Knobs::value(Knob knob, TrackChoice choice) const
{
    return valueIn(read(knob, choice));
}

std::vector<std::size_t> Knobs::overridingTracks(Knob knob) const
{
    const std::optional<KnobValue> shared = value(knob, {});
    std::vector<std::size_t> tracks;
    for (std::size_t index = 0; index < m_scenario.tracks.size(); ++index) {
        if (const auto own = value(knob, index); own && own != shared) {
            tracks.push_back(index);
        }
    }
    return tracks;
}

Knobs Knobs::withValue(Knob knob, TrackChoice choice, const KnobValue& value) const
{
    if (choice && m_scenario.tracks.at(*choice)->isRecorded) {
        choice.reset();
    }

    const KnobSpec& rule = knobSpec(knob);
    const std::optional<KnobState> present = read(knob, choice);
    if (!present || present->value == value) {
        return *this;
    }
    const auto settingsFor = [&](const KnobInputs& each) {
        return valueIn(rule.read(each)) == present->value ? rule.settings(each, value)
                                                          : KnobSettings();
    };
    const Document changed = present->isOverlaid ? withOverlayValue(m_document, knob, value.number)
                             : rule.key.empty()  ? withWorkloadSettings(choice, settingsFor)
                                                 : withKeySettings(choice, rule.key, settingsFor);
    // A lesson's `until` was chosen for the run as its author wrote it.
    Knobs result(m_scenario.lesson->chapters.empty() ? changed : withoutUntil(changed, m_scenario));
    if (result.value(knob, choice) != value) {
        throw InputError({}, fmt::format("{} cannot be set to {} here. Change it in the text.",
                                         rule.label, value.number));
    }
    return result;
}

Document Knobs::withScriptEntryReplaced(TrackChoice choice, const ScriptEntry& entry,
                                        const std::optional<ScriptEntry>& replacement) const
{
    return withKeySettings(choice, "script", [&](const KnobInputs& each) -> KnobSettings {
        const auto items = each.keys["script"].items();
        const auto found = std::ranges::find_if(items, [&](const Value& item) {
            Problems reportedAlready;
            const auto alone = readScript(FieldReader(Value::list({item}), "", reportedAlready));
            return scriptEntryTree(alone.front()) == scriptEntryTree(entry);
        });
        const KnobSetting setting{{found - items.begin()},
                                  replacement ? scriptEntryTree(*replacement) : Value()};
        return found == items.end() ? KnobSettings() : KnobSettings{setting};
    });
}

Document
Knobs::withWorkloadSettings(TrackChoice choice,
                            const std::function<KnobSettings(const KnobInputs&)>& settingsFor) const
{
    Document changed = withKeySettings(choice, "files", [&](const KnobInputs& each) {
        return settingsOfAppliedFiles(each, settingsFor);
    });
    // Tracks that each bring their own workload have no shared text to change.
    if (!choice && m_scenario.tracks.size() > 1 && m_shared == m_scenario.tracks.front() &&
        hasOwnKey(m_keys["tracks"].items().front(), "objects")) {
        for (std::size_t index = 0; index < m_scenario.tracks.size(); ++index) {
            for (const KnobSetting& setting : settingsFor(inputsFor(index))) {
                changed = withWorkloadValue(changed, index, setting.path, setting.value);
            }
        }
        return changed;
    }
    const TrackChoice target = m_scenario.tracks.size() == 1 ? TrackChoice(0) : choice;
    const KnobSettings settings = settingsFor(inputsFor(choice));
    for (const KnobSetting& setting : settings) {
        changed = withWorkloadValue(changed, target, setting.path, setting.value);
    }
    return target || settings.empty()
               ? changed
               : withTrackPatchesKeptValid(std::move(changed),
                                           enclosingField(settings.front().path));
}

Document Knobs::withKeySettings(TrackChoice choice, const std::string& key,
                                const std::function<KnobSettings(const KnobInputs&)>& change) const
{
    Value keys = m_keys;
    const auto write = [&](const ValuePath& path, const KnobInputs& each) {
        Value tree = each.keys[key];
        for (const KnobSetting& setting : change(each)) {
            tree = withValueAt(tree, setting.path, setting.value);
        }
        if (tree != each.keys[key]) {
            keys = withValueAt(keys, path, tree);
        }
    };
    const auto tracks = m_keys["tracks"].items();
    const bool isOneOfSeveral = choice && tracks.size() > 1;
    const bool isOverriddenByTheOnlyTrack = tracks.size() == 1 && hasOwnKey(tracks.front(), key);
    if (!isOneOfSeveral && !isOverriddenByTheOnlyTrack) {
        write({key}, inputsFor({}));
    }
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        if (isOneOfSeveral ? index == *choice : hasOwnKey(tracks[index], key)) {
            write({"tracks", index, key}, inputsFor(index));
        }
    }
    return withScenarioKeys(m_document, keys);
}

/// If the change makes a track's patch invalid, such as maxSurge on top of Recreate, writes the
/// track's previous value at `path` into its patch.
Document Knobs::withTrackPatchesKeptValid(Document changed, const ValuePath& path) const
{
    const Value tracks = scenarioKeys(changed)["tracks"];
    for (std::size_t index = 0; index < tracks.items().size(); ++index) {
        const Value& keys = tracks.items()[index];
        if (keys["patch"].isSet() && !firstTrackWith(changed, Value::list({keys}))) {
            changed =
                withWorkloadValue(changed, index, path, valueAt(track(index).focus->tree, path));
        }
    }
    return changed;
}

} // namespace rollscope::editing
