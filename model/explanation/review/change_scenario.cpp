#include "model/explanation/review/change_scenario.h"

#include "model/base/text.h"
#include "model/input/read_script.h"
#include "model/input/starting_objects.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/simulation/load/read_scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::explanation {
namespace {

// As with --to.
constexpr Time changeTime = 5s;
constexpr Time unpauseTime = 10s;
constexpr std::string_view appliedFileName = "new.yaml";

std::string quotedWord(std::string_view word)
{
    std::string quoted = "'";
    for (const char each : word) {
        quoted += each == '\'' ? std::string(R"('\'')") : std::string(1, each);
    }
    return quoted + '\'';
}

/// Whether the simulated kubectl can delete it. It cannot wait for a claim, a volume or a class to
/// fall out of use, and it would delete a Namespace with all that stays in it.
bool isDeletedInRun(const Object& object)
{
    static const std::set<std::string_view> kept{"PersistentVolumeClaim", "PersistentVolume",
                                                 "PriorityClass"};
    return !std::holds_alternative<std::shared_ptr<const OtherObject>>(object) &&
           !kept.contains(kindOf(object)) && !metadataOf(object).name.empty();
}

/// Adds one command for each kind and namespace.
void addDeletions(std::vector<Value>& script, const std::vector<Object>& objects)
{
    std::map<std::pair<std::string, std::string>, std::string> names;
    for (const Object& object : objects) {
        const Metadata& meta = metadataOf(object);
        names[{lowerCase(kindOf(object)), meta.namespaceName}] += ' ' + quotedWord(meta.name);
    }
    for (const auto& [where, operands] : names) {
        script.push_back(scriptEntryTree(
            {changeTime, KubectlLine{fmt::format("kubectl delete {}{} -n {}", where.first, operands,
                                                 quotedWord(where.second))}}));
    }
}

/// The workloads that the change would roll out, if they were not paused.
std::vector<std::shared_ptr<const WorkloadObject>> pausedRollouts(const ChangeSet& change)
{
    std::vector<std::shared_ptr<const WorkloadObject>> paused;
    for (const WrittenObject& written : change.applied) {
        if (const auto workload = workloadIn(written.object);
            workload && workload->paused && startsRollout(change, *workload)) {
            paused.push_back(workload);
        }
    }
    return paused;
}

Value scriptOfChange(const ChangeSet& change, ChangeExtent extent)
{
    if (extent == ChangeExtent::Nothing) {
        return Value::list({});
    }
    // ConfigMaps go first, since the run starts new containers in the very instant of the apply.
    std::vector<Object> first;
    std::vector<Object> last;
    for (const WrittenObject& written : change.removed) {
        const Object& object = written.object;
        if (isDeletedInRun(object) && (extent == ChangeExtent::Whole || !workloadIn(object))) {
            (kindOf(object) == "ConfigMap" ? first : last).push_back(object);
        }
    }
    std::vector<Value> script;
    addDeletions(script, first);
    if (!change.applied.empty()) {
        script.push_back(scriptEntryTree(
            {changeTime, KubectlLine{fmt::format("kubectl apply -f {}", appliedFileName)}}));
    }
    addDeletions(script, last);
    for (const auto& workload : pausedRollouts(change)) {
        const std::string line =
            fmt::format("kubectl rollout resume {} {} -n {}", lowerCase(workload->kind()),
                        quotedWord(workload->meta.name), quotedWord(workload->meta.namespaceName));
        script.push_back(scriptEntryTree({unpauseTime, KubectlLine{line}}));
    }
    return Value::list(std::move(script));
}

/// The first workload that the change rolls out or else scales, among those that the old side has,
/// or those that it lacks.
std::shared_ptr<const WorkloadObject> firstApplied(const ChangeSet& change, bool isInOldSide)
{
    std::shared_ptr<const WorkloadObject> first;
    for (const WrittenObject& written : change.applied) {
        const auto workload = workloadIn(written.object);
        if (!workload || isHelmHook(written.tree) ||
            (change.before.find(objectKeyOf(*workload)) != nullptr) != isInOldSide) {
            continue;
        }
        if (startsRollout(change, *workload)) {
            return workload;
        }
        const WrittenObject& old = *change.before.find(objectKeyOf(*workload));
        if (!first && workloadIn(old.object)->replicas != workload->replicas) {
            first = workload;
        }
    }
    return first;
}

/// A run needs a focus that exists at t = 0, and its notes judge that workload. If the change has
/// none, this one without Pods takes its place. The notes on times, and --gpus, read the focus, so
/// it has the image, resources and probe of `added`, if that is not null.
Value placeholderFocus(const WorkloadObject* added)
{
    const Value name = Value::string("rollscope-review");
    Value container = mapOf({{"name", name}, {"image", name}});
    if (added != nullptr) {
        const Container& main = added->podTemplate->mainContainer();
        container =
            container.with("image", main.tree["image"]).with("resources", main.tree["resources"]);
        if (waitsForAProbe(*added->podTemplate)) {
            container =
                container.withAt({"readinessProbe", "exec", "command"}, Value::list({name}));
        }
    }
    const ApiKind& kind = kindOf(ResourceType::Deployment);
    const Value labels = mapOf({{"app", name}});
    return mapOf({{"apiVersion", Value::string(std::string(kind.versions.front()))},
                  {"kind", Value::string(std::string(kind.name))},
                  {"metadata", mapOf({{"name", name}, {"namespace", name}})}})
        .withAt({"spec", "replicas"}, Value::number(0))
        .withAt({"spec", "selector", "matchLabels"}, labels)
        .withAt({"spec", "template", "metadata", "labels"}, labels)
        .withAt({"spec", "template", "spec", "containers"}, Value::list({container}));
}

/// A key of a side's scenario, as its first track has it.
const Value& firstTrackValue(const ComparedInput& side, std::string_view key)
{
    const auto tracks = side.scenario["tracks"].items();
    return !tracks.empty() && tracks.front()[key].isSet() ? tracks.front()[key]
                                                          : side.scenario[key];
}

/// What the sides' scenarios say about the cluster, the images and the requests.
Value surroundingsOf(const ChangeSet& change)
{
    Value keys = Value::map({});
    for (const char* key : {"nodes", "traffic", "load"}) {
        const Value& old = firstTrackValue(change.before, key);
        keys = keys.with(key, old.isSet() ? old : firstTrackValue(change.after, key));
    }
    if (change.before.hasKind("Node") || !change.nodes.empty()) {
        keys = keys.with("nodes", {}); // or it would replace those objects
    }
    for (const char* key : {"images", "gates"}) {
        Value merged = firstTrackValue(change.before, key);
        for (const Member& member : firstTrackValue(change.after, key).members()) {
            merged = merged.with(member.key, member.value);
        }
        keys = keys.with(key, merged);
    }
    return keys;
}

Value trackOfChange(const ChangeSet& change, ChangeExtent extent)
{
    std::vector<Value> objects = change.nodes;
    const auto changed = extent == ChangeExtent::Nothing ? nullptr : firstApplied(change, true);
    Value focus;
    if (firstTrackValue(change.before, "load").isSet()) {
        focus = firstTrackValue(change.before, "focus"); // the load is that workload's
    } else if (changed) {
        focus = Value::string(qualifiedName(changed->meta));
    } else {
        const Value& tree =
            objects.emplace_back(placeholderFocus(firstApplied(change, false).get()));
        focus = Value::string(namespaceOf(tree) + '/' + tree.at({"metadata", "name"}).text());
    }
    return mapOf({{"objects", Value::list(std::move(objects))}, {"focus", focus}});
}

std::vector<Note> notesOnScript(const ChangeSet& change)
{
    std::vector<Note> notes;
    for (const auto& workload : pausedRollouts(change)) {
        notes.push_back(
            {.text = fmt::format("The new manifest leaves {} paused. The run resumes it at {}; "
                                 "without that, nothing rolls out.",
                                 workload->meta.name, secondsText(unpauseTime)),
             .field = {"spec.paused", workload->tree.at({"spec", "paused"}).place()}});
    }
    if (change.before.scenario.isSet() || change.after.scenario.isSet()) {
        notes.push_back({.kind = Note::Kind::NotSimulated,
                         .text = "A review plays the change in a scenario's objects, and not its "
                                 "script, guards or tracks."});
    }
    std::vector<std::string> deleted;
    std::vector<std::string> kept;
    for (const WrittenObject& written : change.removed) {
        if (!workloadIn(written.object)) {
            (isDeletedInRun(written.object) ? deleted : kept)
                .push_back(excerpt(kindOf(written.object)) + ' ' +
                           excerpt(metadataOf(written.object).name));
        }
    }
    if (!deleted.empty()) {
        notes.push_back({.text = fmt::format("What the new manifests no longer have is deleted, as "
                                             "by kubectl apply --prune: {}.",
                                             joinNames(deleted))});
    }
    if (!kept.empty()) {
        notes.push_back({.kind = Note::Kind::NotSimulated,
                         .text = fmt::format("Deleting {} is not simulated.", joinNames(kept))});
    }
    return notes;
}

} // namespace

Scenario scenarioOfChange(const ChangeSet& change, const Overlay& options, ChangeExtent extent)
{
    std::vector<Value> applied(change.applied.size());
    std::ranges::transform(change.applied, applied.begin(), &WrittenObject::tree);
    Document document{.sources = change.before.sources,
                      .overlay = {.start = options.start,
                                  .drain = options.drain,
                                  .gpus = options.gpus,
                                  .scenario = surroundingsOf(change)},
                      .warnings = change.before.warnings};
    std::ranges::copy(change.after.warnings, std::back_inserter(document.warnings));
    Value& keys = document.overlay.scenario;
    keys = keys.with("script", scriptOfChange(change, extent))
               .withAt({"files", appliedFileName}, Value::list(std::move(applied)))
               .with("tracks", Value::list({trackOfChange(change, extent)}));
    for (const char* unused : {"lesson", "guards", "until"}) {
        keys = keys.with(unused, Value::null());
    }
    Scenario scenario = readScenario(document);
    std::ranges::move(notesOnScript(change), std::back_inserter(scenario.notes));
    return scenario;
}

} // namespace rollscope::explanation
