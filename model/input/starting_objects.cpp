#include "model/input/starting_objects.h"

#include "model/base/limits.h"
#include "model/base/parse_number.h"
#include "model/base/text.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/priority.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rollscope::input {
namespace {

void addStartingNote(std::vector<Note>& notes, Note note)
{
    if (std::ranges::count(notes, note.text, &Note::text) == 0) {
        notes.push_back(std::move(note));
    }
}

/// Removes Helm hooks, except the focus workload.
void leaveOutHooks(Track& track, std::vector<Note>& notes)
{
    std::vector<std::string> names;
    Field first;
    const auto isLeftOut = [&](const Value& tree) {
        const std::string& kind = tree["kind"].text();
        const std::string& name = tree.at({"metadata", "name"}).text();
        if (!isHelmHook(tree) || (kind == track.focus->kind() && name == track.focus->meta.name)) {
            return false;
        }
        if (names.empty()) {
            first = {"metadata.annotations", tree.at({"metadata", "annotations"}).place()};
        }
        addOnce(names, name.empty() ? kind : kind + ' ' + name);
        return true;
    };
    std::erase_if(track.objects, [&](const Object& object) { return isLeftOut(treeOf(object)); });
    for (auto& [name, trees] : track.files) {
        std::erase_if(trees, isLeftOut);
    }
    if (!names.empty()) {
        addStartingNote(notes, {.text = fmt::format(
                                    "Helm's hooks are left out, and assumed to succeed and take "
                                    "no time: {}.",
                                    joinNames(names)),
                                .field = first});
    }
}

std::optional<int> replicaCount(const Value& value, std::optional<int> absent)
{
    if (!value.isSet()) {
        return absent;
    }
    const std::optional<int> count = parsedNumber<int>(value.text());
    return count >= 0 ? count : std::nullopt;
}

/// Nothing for any other object, and for bounds that the API server would refuse.
std::optional<AutoscalerBounds> readAutoscalerBounds(const Object& object)
{
    const Value& tree = treeOf(object);
    const Value& spec = tree["spec"];
    const bool isKeda = kindOf(object) == "ScaledObject";
    std::optional<int> least;
    std::optional<int> most;
    if (isKeda) {
        const Value& annotations = tree.at({"metadata", "annotations"});
        const Value& pausedAt = annotations["autoscaling.keda.sh/paused-replicas"];
        if (annotations["autoscaling.keda.sh/paused"].text() == "true" && !pausedAt.isSet()) {
            return std::nullopt;
        }
        least = replicaCount(pausedAt, replicaCount(spec["minReplicaCount"], 0));
        most = replicaCount(pausedAt, replicaCount(spec["maxReplicaCount"], 100));
    } else if (spec["scaleTargetRef"]["kind"].isSet()) {
        least = replicaCount(spec["minReplicas"], 1);
        most = replicaCount(spec["maxReplicas"], std::nullopt);
    }
    if (!least || !most || *least > *most || (!isKeda && *most == 0)) {
        return std::nullopt;
    }
    return AutoscalerBounds{object, *least, *most, isKeda && !spec["idleReplicaCount"].isSet()};
}

bool isAutoscalerObject(const Object& object)
{
    return kindOf(object) == "HorizontalPodAutoscaler" || kindOf(object) == "ScaledObject";
}

Note noteOnBounds(const WorkloadObject& workload, const AutoscalerBounds& bounds)
{
    const std::string autoscaler =
        fmt::format("{} {}", kindOf(bounds.autoscaler), metadataOf(bounds.autoscaler).name);
    const std::string& name = workload.meta.name;
    const int replicas = bounds.clamp(workload.replicas);
    Note note{.field = {"spec", treeOf(bounds.autoscaler)["spec"].place()}};
    if (replicas > limits::replicas) {
        note.kind = Note::Kind::NotSimulated;
        note.text =
            fmt::format("The {} wants more than the limit of {} replicas, so {} has {}.",
                        autoscaler, groupedDigits(limits::replicas), name, workload.replicas);
        note.decisive = true;
        note.remedy = "Lower its minimum.";
    } else if (replicas < bounds.least) {
        note.text = fmt::format("The {} is inactive, since {} has 0 replicas.", autoscaler, name);
    } else if (bounds.least == bounds.most) {
        note.text =
            fmt::format("The {} {} starts with {} replica{}, as the {} requires.", workload.kind(),
                        name, replicas, replicas == 1 ? "" : "s", autoscaler);
    } else {
        note.text = fmt::format("The {} {} starts with {} replica{}, {} of the {} ({} to {}). Set "
                                "replicas within those bounds to try another size.",
                                workload.kind(), name, replicas, replicas == 1 ? "" : "s",
                                replicas > workload.replicas   ? "the minimum"
                                : replicas < workload.replicas ? "the maximum"
                                                               : "within the bounds",
                                autoscaler, bounds.least, bounds.most);
    }
    return note;
}

void applyAutoscalers(Track& track, std::vector<Note>& notes)
{
    std::map<std::string, std::vector<Object>> byTarget;
    for (const Object& object : track.objects) {
        if (isAutoscalerObject(object)) {
            const Value& name = treeOf(object).at({"spec", "scaleTargetRef", "name"});
            byTarget[metadataOf(object).namespaceName + '/' + name.text()].push_back(object);
        }
    }
    constexpr int mostNoted = 3;
    int noted = 0;
    std::vector<std::string> others;
    for (Object& object : track.objects) {
        const auto workload = workloadIn(object);
        const auto bounds =
            workload ? autoscalerBoundsOf(*workload, byTarget[qualifiedName(workload->meta)])
                     : std::nullopt;
        if (!bounds) {
            continue;
        }

        const int replicas = bounds->clamp(workload->replicas);
        // With a stated load, the run itself shows whether the autoscaler keeps these replicas.
        if (workload == track.focus && !track.load.empty() && replicas == workload->replicas &&
            replicas > 0) {
            continue;
        }
        if (Note note = noteOnBounds(*workload, *bounds);
            workload == track.focus || note.decisive || ++noted <= mostNoted) {
            addStartingNote(notes, std::move(note));
        } else {
            others.push_back(workload->meta.name);
        }
        if (replicas != workload->replicas && replicas <= limits::replicas) {
            const auto scaled = withReplicas(*workload, replicas);
            scaled->unscaledTree = workload->tree;
            track.focus = workload == track.focus ? scaled : track.focus;
            object = objectOf(scaled);
        }
    }
    if (!others.empty()) {
        addStartingNote(notes, {.text = fmt::format("Autoscalers also bound the replicas of {}.",
                                                    joinNames(others))});
    }
}

} // namespace

/// Mirrors the first checks of reconcileAutoscaler.
int AutoscalerBounds::clamp(int replicas) const
{
    return replicas == 0 && !scalesFromZero ? 0 : std::clamp(replicas, least, most);
}

std::optional<AutoscalerBounds> autoscalerBoundsOf(const WorkloadObject& workload,
                                                   const std::vector<Object>& objects)
{
    for (const Object& object : objects) {
        const Value& target = treeOf(object).at({"spec", "scaleTargetRef"});
        if (isAutoscalerObject(object) && target["name"].text() == workload.meta.name &&
            workload.isScalable() &&
            (target["kind"].isSet() ? target["kind"].text() : "Deployment") == workload.kind() &&
            metadataOf(object).namespaceName == workload.meta.namespaceName) {
            if (auto bounds = readAutoscalerBounds(object)) {
                return bounds;
            }
        }
    }
    return std::nullopt;
}

bool isHelmHook(const Value& tree)
{
    return tree.at({"metadata", "annotations", "helm.sh/hook"}).isSet();
}

void applySteadyState(Track& track, std::vector<Note>& notes)
{
    leaveOutHooks(track, notes);
    applyAutoscalers(track, notes);
    std::vector<Object> defaults;
    std::ranges::copy_if(track.objects, std::back_inserter(defaults), [](const Object& object) {
        return std::holds_alternative<std::shared_ptr<const LimitRange>>(object) ||
               std::holds_alternative<std::shared_ptr<const PriorityClass>>(object);
    });
    for (Object& object : track.objects) {
        object = withPriority(withLimitDefaults(object, defaults), defaults);
    }
}

} // namespace rollscope::input
