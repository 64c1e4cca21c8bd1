#include "model/explanation/review/change_warnings.h"

#include "model/base/text.h"
#include "model/input/manifest_errors.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/trees.h"
#include "model/simulation/analysis/left_out_kinds.h"
#include "model/simulation/analysis/run_scope.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string_view effectOfNoProbe(ProbeKind kind)
{
    switch (kind) {
    case ProbeKind::Startup: return "Its other probes now begin while it is still starting.";
    case ProbeKind::Readiness: return "It can now get requests when it cannot serve them.";
    case ProbeKind::Liveness: return "It is no longer restarted if it hangs.";
    }
    return {};
}

/// The container of that name or, for a main container that was renamed, the new main container.
const Container* successorOf(const Container& old, const PodTemplate& before,
                             const PodTemplate& after)
{
    const auto found = std::ranges::find(after.containers, old.name, &Container::name);
    if (found != after.containers.end()) {
        return &*found;
    }
    const bool isRenamed =
        &old == &before.mainContainer() &&
        std::ranges::count(before.containers, after.mainContainer().name, &Container::name) == 0;
    return isRenamed ? &after.mainContainer() : nullptr;
}

/// A Kustomization without its list of files, since the review reads those anyway.
Value kustomizeSettings(const Value& document)
{
    const std::string name = document.place().source ? baseName(document.place().source->name) : "";
    if (document["kind"].text() != "Kustomization" && !name.starts_with("kustomization.")) {
        return {};
    }
    const Value settings = document.with("resources", {}).with("apiVersion", {}).with("kind", {});
    return settings.members().empty() ? Value() : settings;
}

void addKustomizeNotes(const ChangeSet& change, std::vector<Note>& notes)
{
    std::vector<Value> old;
    for (const Value& document : change.before.documents) {
        if (const Value settings = kustomizeSettings(document); settings.isSet()) {
            old.push_back(settings);
        }
    }
    for (const Value& document : change.after.documents) {
        if (const Value settings = kustomizeSettings(document);
            settings.isSet() && std::ranges::count(old, settings) == 0) {
            notes.push_back({.kind = Note::Kind::NotSimulated,
                             .text = "The change edits a Kustomization, which is not applied.",
                             .field = {.place = document.place()},
                             .decisive = true,
                             .remedy = "For a verdict, review the output of kubectl kustomize."});
            return;
        }
    }
}

void addHiddenObjectNotes(const ChangeSet& change, std::vector<Note>& notes)
{
    const auto versionsIn = [](const ComparedInput& side) {
        std::map<ObjectKey, std::vector<Value>> versions;
        for (const Value& tree : side.documents) {
            if (const Value& name = tree.at({"metadata", "name"});
                name.isString() && isMeantAsObject(tree)) {
                versions[{tree["kind"].text(), namespaceOf(tree), name.text()}].push_back(tree);
            }
        }
        return versions;
    };
    auto old = versionsIn(change.before);
    for (const auto& [key, versions] : versionsIn(change.after)) {
        const std::vector<Value>& known = old[key];
        const Value& last = versions.back();
        const auto hidden = std::ranges::find_if(versions, [&](const Value& tree) {
            return tree != last && std::ranges::find(known, tree) == known.end();
        });
        if (hidden != versions.end()) {
            notes.push_back(
                {.kind = Note::Kind::NotSimulated,
                 .text = fmt::format("The change to this {} {} is not simulated, since a later "
                                     "object has the same name.",
                                     excerpt(std::get<0>(key)), excerpt(std::get<2>(key))),
                 .field = {.place = hidden->place()},
                 .decisive = true,
                 .remedy = "For a verdict, review each environment's folder by itself."});
        }
    }
}

void addRemovedPodNotes(const ChangeSet& change, std::vector<Note>& notes)
{
    for (const auto& [object, tree] : change.removed) {
        const Value& pod = podTemplateIn(tree);
        if (workloadIn(object) || !pod.isSet()) {
            continue;
        }
        Labels labels;
        for (const Member& label : pod.at({"metadata", "labels"}).members()) {
            labels.emplace(label.key, label.value.text());
        }
        PodLabelIndex pods;
        pods.add(metadataOf(object).namespaceName, std::move(labels));
        for (const WrittenObject& stays : change.after.objects) {
            const auto* service = std::get_if<std::shared_ptr<const Service>>(&stays.object);
            if (service != nullptr && pods.hasMatch(**service)) {
                notes.push_back(
                    {.kind = Note::Kind::NotSimulated,
                     .text = fmt::format("Removing the {} {} is not simulated, and the Service {} "
                                         "may lose its endpoints.",
                                         excerpt(kindOf(object)), excerpt(metadataOf(object).name),
                                         excerpt((*service)->meta.name)),
                     .field = {.place = tree.place()},
                     .decisive = true});
                break;
            }
        }
    }
}

} // namespace

std::vector<Note> droppedFieldWarnings(const WorkloadObject& running, const WrittenObject& applied)
{
    std::vector<Note> notes;
    const auto next = workloadIn(applied.object);
    const std::string subject = fmt::format("{} {}", next->kind(), excerpt(next->meta.name));
    const Value last = lastAppliedOf(objectOf(running.copy())).value_or(Value());
    if (last.at({"spec", "replicas"}).isSet() && !applied.tree.at({"spec", "replicas"}).isSet()) {
        const std::string effect =
            running.replicas == next->replicas
                ? fmt::format("It keeps {}, which is the default.", next->replicas)
                : fmt::format("kubectl apply then scales it from {} to {}, even under an "
                              "autoscaler. To keep the count, first take the field out of the "
                              "last applied configuration with kubectl apply edit-last-applied.",
                              running.replicas, next->replicas);
        notes.push_back({.kind = Note::Kind::Warning,
                         .text = fmt::format("{} no longer sets replicas. {}", subject, effect),
                         .field = {"spec.replicas", applied.tree["spec"].place()}});
    }
    for (const Container& old : running.podTemplate->containers) {
        const Container* container = successorOf(old, *running.podTemplate, *next->podTemplate);
        for (const auto kind : {ProbeKind::Startup, ProbeKind::Readiness, ProbeKind::Liveness}) {
            if (container != nullptr && old.probe(kind) && !container->probe(kind)) {
                notes.push_back(
                    {.kind = Note::Kind::Warning,
                     .text = fmt::format("In {}, the {} of the container {} is removed. {}",
                                         subject, probeField(kind), excerpt(container->name),
                                         effectOfNoProbe(kind)),
                     .field = {std::string(probeField(kind)), container->tree.place()}});
            }
        }
    }
    return notes;
}

std::vector<Note> unseenChangeNotes(const ChangeSet& change)
{
    std::vector<Note> notes;
    addKustomizeNotes(change, notes);
    addHiddenObjectNotes(change, notes);
    addRemovedPodNotes(change, notes);
    return notes;
}

} // namespace rollscope::explanation
