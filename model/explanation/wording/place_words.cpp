#include "model/explanation/wording/place_words.h"

#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/stateful_set.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

namespace {

/// "db-1 and db-2", or "node-1 and node-2".
std::string placesOf(const Frame& frame, std::span<const PodId> pods)
{
    std::vector<std::string> names;
    names.reserve(pods.size());
    for (const PodId id : pods) {
        const Pod& pod = frame.pods[id];
        names.push_back(pod.slot.node ? frame.nodes[*pod.slot.node].name() : pod.name);
    }
    return listed(names, 3);
}

/// The Pod that had this one's place before it, or null.
const Pod* predecessorOf(const Frame& frame, const Pod& pod)
{
    for (auto index = static_cast<int>(pod.id); index-- > 0;) {
        const Pod& earlier = frame.pods[PodId{index}];
        if (earlier.slot == pod.slot && belongsTo(frame, earlier, frame.ownerOf(pod)->owner)) {
            return &earlier;
        }
    }
    return nullptr;
}

Field updateField(const WorkloadObject& workload, std::string_view key)
{
    return workloadField(workload, {"spec", workload.strategyKey(), "rollingUpdate", key});
}

Explanation explainNewOrdinal(const StepFacts& facts, const StatefulSet& set)
{
    const Pod& pod = facts.pod();
    const std::string version = versionOf(facts.after, pod);
    const std::string names = placesOf(facts.after, facts.pods);
    const std::string claim = set.claimTemplates.empty()
                                  ? ""
                                  : set.claimName(set.claimTemplates.front(), *pod.slot.ordinal);
    const Pod* earlier = predecessorOf(facts.after, pod);
    if (earlier == nullptr) {
        return {.headline = fmt::format("The StatefulSet adds {}", names),
                .why = std::string(set.isParallel
                                       ? "Under Parallel, no Pod waits for the one before it."
                                       : "Under OrderedReady, a Pod is created only once every "
                                         "lower one is available.") +
                       (claim.empty() ? "" : " Each gets a claim of its own."),
                .field = workloadField(set, {"spec", "podManagementPolicy"})};
    }
    Explanation result{
        .headline = fmt::format("The StatefulSet creates {} again, {} {}", names,
                                earlier->owner == pod.owner ? "still as" : "now as", version),
        .why = claim.empty()
                   ? "It keeps its name, and a name is free only when its last Pod has gone."
                   : fmt::format("It has the same name, and mounts the same claim, {}. So it had "
                                 "to wait until the last one was gone.",
                                 claim)};
    if (pod.owner != facts.workload().current) {
        result.why = fmt::format(
            "Its ordinal is below the partition, so it gets the old template and not {}.",
            newVersionName(facts.after, facts.workload()));
        result.field = updateField(set, "partition");
    }
    return result;
}

Explanation explainNewDaemon(const StepFacts& facts)
{
    const Pod* earlier = predecessorOf(facts.after, facts.pod());
    const Workload& workload = facts.workload();
    Explanation result{.headline = sentenceCase(fmt::format(
                           "{} {} created for {}", facts.podsText(), facts.verb("is", "are"),
                           placesOf(facts.after, facts.pods)))};
    if (earlier == nullptr) {
        result.why = "Every node that passes the DaemonSet's selector and tolerations gets one "
                     "Pod, which can run on no other.";
    } else if (earlier->gone) {
        result.why =
            workload.bounds().surge == 0
                ? "Without surge, a node gets its next Pod only when its last one has gone."
                : "The node has no Pod left, so it gets one of the current template.";
    } else if (earlier->isActive() && earlier->available) {
        const Bounds bounds = workload.bounds();
        result.why = fmt::format("With maxSurge {}, {} at a time {} the new Pod beside the old "
                                 "one. The node needs room for both.",
                                 bounds.surge, counted(bounds.surge, "node"),
                                 agree(bounds.surge, "runs", "run"));
        result.field = updateField(*workload.object, "maxSurge");
    } else {
        result.why = "With surge, a Pod that is not available is replaced at once, without waiting "
                     "for it to go.";
    }
    return result;
}

Explanation explainVacatedOrdinal(const StepFacts& facts, const StatefulSet& set)
{
    const std::string names = placesOf(facts.after, facts.pods);
    if (facts.subject.as<PodDeleted>()->reason == DeleteReason::Surplus) {
        const bool keepsClaims = !set.claimTemplates.empty() &&
                                 !(facts.workload().deleted ? set.deletesClaimsWhenDeleted
                                                            : set.deletesClaimsWhenScaled);
        return {.headline = fmt::format("The StatefulSet removes {}", names),
                .why = std::string(set.isParallel || facts.workload().deleted
                                       ? "All the Pods that are no longer wanted stop together."
                                       : "It scales down from the highest ordinal, and waits for "
                                         "each Pod to go.") +
                       (keepsClaims ? " The claims stay, with their data." : ""),
                .field = workloadField(set, {"spec", "replicas"})};
    }
    const bool isHighest = *facts.pod().slot.ordinal == set.endOrdinal() - 1;
    return {.headline = fmt::format("The StatefulSet deletes {}, to replace it with {}", names,
                                    newVersionName(facts.after, facts.workload())),
            .why = isHighest ? "An update starts at the highest ordinal, and takes one Pod at a "
                               "time. There is never an extra Pod."
                             : "Every Pod above it is updated and available, so it is next.",
            .field = workloadField(set, {"spec", "updateStrategy"})};
}

Explanation explainVacatedNode(const StepFacts& facts)
{
    const Workload& workload = facts.workload();
    const Pod& was = facts.before.pods[facts.pod().id];
    Explanation result{.headline = fmt::format("The DaemonSet deletes {} on {}", facts.podsText(),
                                               placesOf(facts.after, facts.pods))};
    const DeleteReason reason = facts.subject.as<PodDeleted>()->reason;
    const Bounds bounds = workload.bounds();
    if (reason == DeleteReason::Ineligible) {
        result.why = "The node no longer passes its selector, or has a taint that the Pod does not "
                     "tolerate.";
    } else if (reason == DeleteReason::Surplus) {
        result.why = workload.deleted ? "Its Pods go with it."
                                      : "The node has one Pod more than the strategy allows.";
    } else if (!was.available) {
        result.why = "An old Pod that is not available is deleted at once, since nothing more is "
                     "lost by it.";
    } else if (bounds.surge > 0) {
        result.why = "The new Pod beside it is available, so the node is never without one.";
        result.field = updateField(*workload.object, "maxSurge");
    } else {
        result.why = fmt::format("With maxUnavailable {}, {} at a time may be without an available "
                                 "Pod. The old one stops first.",
                                 bounds.unavailable, counted(bounds.unavailable, "node"));
        result.field = updateField(*workload.object, "maxUnavailable");
    }
    return result;
}

} // namespace

std::string kindSummary(const WorkloadObject& workload)
{
    if (const auto* set = workload.as<StatefulSet>()) {
        return fmt::format(
            "A StatefulSet numbers its Pods. Each keeps its name{} when it is replaced.",
            set->claimTemplates.empty() ? "" : " and its disk");
    }
    if (workload.as<DaemonSet>() != nullptr) {
        return "A DaemonSet has no replica count. It keeps one Pod on every node that it selects.";
    }
    return "A Deployment has a Pod template and a replica count. A ReplicaSet keeps that many Pods "
           "of one template running.";
}

const Pod* blockingOldPod(const Frame& frame, const Workload& workload)
{
    const auto* set = workload.object->as<StatefulSet>();
    if (set == nullptr || set->isParallel || !workload.current) {
        return nullptr;
    }
    const std::optional<PodId> awaited = planSync(frame, workload).awaited;
    const Pod* pod = awaited ? &frame.pods[*awaited] : nullptr;
    return pod != nullptr && pod->isActive() && !pod->ready && pod->owner != workload.current
               ? pod
               : nullptr;
}

Advice adviceOnHold(const Frame& frame, const Workload& workload)
{
    const WorkloadObject& object = *workload.object;
    const std::string space = namespaceFlag(object.meta.namespaceName);
    std::vector<PodId> old;
    for (const Pod* pod : podsOf(frame, workload)) {
        if (pod->isActive() && pod->owner != workload.current) {
            old.push_back(pod->id);
        }
    }
    const std::string left =
        fmt::format("{} {}", podsPhrase(frame, old), agree(std::ssize(old), "is", "are"));
    if (workload.wait == RolloutWait::Deletion) {
        return {
            fmt::format("The update of {} waits for you", object.meta.name),
            fmt::format(
                "Under OnDelete, a Pod is replaced only when someone deletes it, and {} left.",
                left),
            old.empty()
                ? "Switch to RollingUpdate."
                : fmt::format(
                      "Switch to RollingUpdate, or delete each in turn: kubectl delete pod {}{}",
                      frame.pods[old.back()].name, space),
            workloadField(object, {"spec", object.strategyKey(), "type"})};
    }
    const int partition = object.as<StatefulSet>()->partition.value_or(0);
    return {
        fmt::format("The update of {} stops at partition {}", object.meta.name, partition),
        sentenceCase(fmt::format(
            "{} below the partition, and will keep the old template even if deleted.", left)),
        fmt::format(
            R"(To go on, lower it: kubectl patch {}{} -p '{{"spec":{{"updateStrategy":{{"rollingUpdate":{{"partition":0}}}}}}}}')",
            object.reference(), space),
        updateField(object, "partition")};
}

Explanation explainControllerRevision(const StepFacts& facts)
{
    const Revision& revision = *facts.subject.as<RevisionCreated>()->revision;
    return {.headline = fmt::format("The {} template is stored as revision {}",
                                    revision.version.label, revision.number),
            .why = fmt::format("A {} has no ReplicaSets. A ControllerRevision only keeps the "
                               "template for undo, and the controller handles each Pod itself.",
                               facts.workload().object->kind())};
}

Explanation explainControllerCreatesPod(const StepFacts& facts)
{
    const auto* set = facts.workload().object->as<StatefulSet>();
    return set != nullptr ? explainNewOrdinal(facts, *set) : explainNewDaemon(facts);
}

Explanation explainControllerDeletesPod(const StepFacts& facts)
{
    const auto* set = facts.workload().object->as<StatefulSet>();
    return set != nullptr ? explainVacatedOrdinal(facts, *set) : explainVacatedNode(facts);
}

Explanation explainHold(const StepFacts& facts)
{
    const Advice advice = adviceOnHold(facts.after, facts.workload());
    return {.headline = advice.headline, .why = advice.why, .field = advice.field};
}

} // namespace rollscope::explanation
