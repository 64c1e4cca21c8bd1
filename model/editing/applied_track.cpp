#include "model/editing/applied_track.h"

#include "model/base/yaml/print.h"
#include "model/editing/edits.h"
#include "model/editing/rewrite.h"
#include "model/editing/unified_diff.h"
#include "model/input/combined_input.h"
#include "model/kubernetes/api/trees.h"
#include "model/simulation/load/read_scenario.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::editing {
namespace {

using SourceTexts = std::vector<std::shared_ptr<const SourceText>>;

CombinedInput validInputOf(const Document& document)
{
    Problems problems;
    CombinedInput combined = combineInput(document, problems);
    problems.throwIfAnyError();
    return combined;
}

Value keysOfTrack(const Document& document, std::size_t track)
{
    return valueAt(scenarioKeys(document), ValuePath{"tracks", track});
}

/// The document's objects in their order, as the track has them, and then those that it adds.
ObjectList objectsInTrack(const Document& document, const Value& track)
{
    const CombinedInput combined = validInputOf(document);
    Problems problems;
    ObjectList objects = combined.objects;
    for (const Value& object : track["objects"].items()) {
        objects.merge(object, problems);
    }
    const Value name = document.overlay.workload ? Value::string(*document.overlay.workload)
                       : track["focus"].isSet()  ? track["focus"]
                                                 : combined.tree["focus"];
    const auto focus = objects.focus(FieldReader(name, "focus", problems));
    if (focus && track["patch"].isSet()) {
        objects.patch(objectOf(focus), track["patch"], problems);
    }
    problems.throwIfAnyError();
    return objects;
}

void rewriteIn(SourceTexts& sources, const Value& written, const Value& wanted)
{
    std::ranges::replace(sources, written.place().source, rewritten(written, wanted));
}

Document withObjectsOfTrack(Document document, const Value& track)
{
    const std::vector<Value> wanted = objectsInTrack(document, track).trees();
    std::vector<Value> written = validInputOf(document).objects.trees();
    for (std::size_t index = 0; index < written.size(); ++index) {
        if (written[index] != wanted[index]) {
            rewriteIn(document.sources, written[index], wanted[index]);
            written = validInputOf(document).objects.trees(); // the places have moved
        }
    }
    return document;
}

bool namesSameObject(const Value& left, const Value& right)
{
    return left["kind"] == right["kind"] && namespaceOf(left) == namespaceOf(right) &&
           left.at({"metadata", "name"}) == right.at({"metadata", "name"});
}

/// The files of `--to`, edited to hold the objects that the track applies.
SourceTexts newManifestsOfTrack(Document document, const Value& track)
{
    const Value wanted = track["files"].isSet() ? track["files"] : scenarioKeys(document)["files"];
    document.overlay.scenario = document.overlay.scenario.with("files", {});
    Value files = scenarioKeys(document)["files"];
    for (const Member& file : wanted.members()) {
        for (const Value& tree : file.value.items()) {
            const auto written = files[file.key].items();
            const auto found = std::ranges::find_if(
                written, [&](const Value& each) { return namesSameObject(each, tree); });
            if (found != written.end() && *found != tree) {
                rewriteIn(document.overlay.rollTo, *found, tree);
                files = scenarioKeys(document)["files"];
            }
        }
    }
    return document.overlay.rollTo;
}

Document withTextOfTrack(const Document& document, const Value& track)
{
    const Document changed = withObjectsOfTrack(document, track);
    return track["files"].isSet() ? withScenarioValue(changed, {"files"}, track["files"]) : changed;
}

InputError changesNoObject()
{
    return {Place(), "This track changes nothing that a manifest holds."};
}

/// The tracks that plain manifests get by themselves.
Value generatedTracksOf(Document document)
{
    document.overlay.scenario = document.overlay.scenario.with("tracks", {});
    return scenarioKeys(document)["tracks"];
}

/// Of the track's `objects`, those that the document does not have.
Value addedObjectsOf(const Document& document, const Value& track)
{
    const std::vector<Value> all = objectsInTrack(document, track).trees();
    std::vector<Value> added(all.begin() + std::ssize(validInputOf(document).objects.trees()),
                             all.end());
    return added.empty() ? Value() : Value::list(std::move(added));
}

Document withoutTrackChanges(const Document& original, Document changed, std::size_t track)
{
    const Value keys = scenarioKeys(original);
    const Value own = keysOfTrack(original, track);
    const Value rest =
        own.with("patch", {}).with("files", {}).with("objects", addedObjectsOf(original, own));
    const auto isAsWritten = [](const Value& each) {
        return each.with("name", {}).with("fork", {}).members().empty();
    };
    // A lesson may name the track.
    const bool repeatsAnother = isAsWritten(rest) && !keys["lesson"].isSet() &&
                                std::ranges::any_of(keys["tracks"].items(), isAsWritten);
    Value tracks = withValueAt(keys["tracks"], ValuePath{track}, repeatsAnother ? Value() : rest);
    if (!holdsScenario(original)) {
        const Value generated = generatedTracksOf(original);
        if (keys["tracks"] == generated || tracks == generated) {
            changed.overlay.scenario = changed.overlay.scenario.with("tracks", {});
            return changed;
        }
        // The first track is named after the strategy as written.
        if (tracks.items().front() == generated.items().front()) {
            tracks = withValueAt(tracks, ValuePath{std::size_t{0}},
                                 generatedTracksOf(changed).items().front());
        }
    }
    return withScenarioValue(changed, {"tracks"}, tracks);
}

/// The difference between the focus as it was observed and as the track has it.
std::string observedFocusDiff(const Document& document, std::size_t track)
{
    const auto textIn = [&](const Document& each, std::size_t index) {
        const auto focus = readScenario(each).tracks.at(index)->focus;
        const Value named =
            mapOfLabels({{"apiVersion", "apps/v1"}, {"kind", std::string(focus->kind())}});
        return yamlText(named.withAt({"metadata", "name"}, Value::string(focus->meta.name))
                            .with("spec", focus->tree["spec"]));
    };
    const Document unpatched = withScenarioValue(document, {"tracks", track, "patch"}, {});
    return unifiedDiff("workload.yaml", textIn(unpatched, track), textIn(document, track));
}

/// How much to cut from the sources' names: the folder that they share, if they are absolute.
std::size_t sharedFolderLength(const SourceTexts& sources)
{
    std::string_view shared = sources.front()->name;
    for (const auto& source : sources) {
        shared = shared.substr(0, std::ranges::mismatch(shared, source->name).in1 - shared.begin());
    }
    const bool leavesFolder = shared.starts_with('/') || shared.starts_with("../");
    return leavesFolder ? shared.rfind('/') + 1 : shared.starts_with("./") ? 2 : 0;
}

std::string sourcesDiff(const Document& document, const Value& track)
{
    const bool rollsTo = !document.overlay.rollTo.empty();
    const SourceTexts& before = rollsTo ? document.overlay.rollTo : document.sources;
    const SourceTexts after =
        rollsTo ? newManifestsOfTrack(document, track) : withTextOfTrack(document, track).sources;
    const std::size_t folder = sharedFolderLength(before);
    std::string diff;
    for (std::size_t index = 0; index < before.size(); ++index) {
        diff += unifiedDiff(before[index]->name.substr(folder), before[index]->text,
                            after[index]->text);
    }
    return diff;
}

} // namespace

Document withTrackApplied(const Document& document, std::size_t track)
{
    if (!document.overlay.rollTo.empty()) {
        throw InputError({}, "The window does not edit the manifests of --to. Copy the diff.");
    }
    if (lacksManifest(document)) {
        throw InputError(
            {}, "There is no manifest here, only what the cluster reported. Copy the diff.");
    }

    const Document changed = withTextOfTrack(document, keysOfTrack(document, track));
    if (changed.sources == document.sources) {
        throw changesNoObject();
    }
    Document applied = withoutTrackChanges(document, changed, track);
    applied.knobHistory = nullptr;
    try {
        readScenario(applied);
    } catch (const InputError& error) {
        throw InputError({}, fmt::format("Another track does not fit this change, so remove it "
                                         "first. {}",
                                         error.problems().front().message));
    }
    return applied;
}

std::string trackDiff(const Document& document, std::size_t track)
{
    std::string diff = lacksManifest(document) && document.overlay.rollTo.empty()
                           ? observedFocusDiff(document, track)
                           : sourcesDiff(document, keysOfTrack(document, track));
    if (diff.empty()) {
        throw changesNoObject();
    }
    return diff;
}

} // namespace rollscope::editing
