#include "model/kubernetes/kubectl/workload_kinds.h"

#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/stateful_set.h"
#include "model/kubernetes/kubectl/describe_objects.h"
#include "model/kubernetes/kubectl/describe_template.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"
#include "model/kubernetes/scheduler/daemon_placement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

namespace {

/// The API server leaves out some counts while they are 0.
Value optionalCount(int count)
{
    return count == 0 ? Value() : Value::number(count);
}

std::string revisionNameOf(const Frame& frame, std::optional<RevisionId> revision)
{
    return revision ? frame.revisions[*revision].name : "";
}

std::string podsStatusLine(const Frame& frame, const Workload& set)
{
    const std::vector<const Pod*> pods = podsOf(frame, set);
    const auto running =
        std::ranges::count_if(pods, [](const Pod* pod) { return phaseOf(*pod) == "Running"; });
    return fmt::format("Pods Status:\t{} Running / {} Waiting / 0 Succeeded / 0 Failed\n", running,
                       std::ssize(pods) - running);
}

std::string describeClaimTemplates(const StatefulSet& set)
{
    std::string text = set.claimTemplates.empty() ? "Volume Claims:\t<none>\n" : "Volume Claims:\n";
    for (const Value& claim : set.claimTemplates) {
        const auto pairsAt = [&](std::string_view key) {
            std::vector<std::string> pairs;
            for (const Member* member : sortedMembers(claim["metadata"][key])) {
                pairs.push_back(member->key + '=' + member->value.text());
            }
            return commaList(pairs);
        };
        std::vector<std::string> modes;
        std::ranges::transform(claim.at({"spec", "accessModes"}).items(), std::back_inserter(modes),
                               &Value::text);
        text += fmt::format(
            "  Name:\t{}\n  StorageClass:\t{}\n  Labels:\t{}\n  Annotations:\t{}\n  "
            "Capacity:\t{}\n  Access Modes:\t[{}]\n",
            claim.at({"metadata", "name"}).text(), claim.at({"spec", "storageClassName"}).text(),
            pairsAt("labels"), pairsAt("annotations"),
            claim.at({"spec", "resources", "requests", "storage"}).text(), fmt::join(modes, " "));
    }
    return text;
}

} // namespace

Columns statefulSetColumns(const Frame& frame, const Workload& set, const Column& age)
{
    return {{"READY", fmt::format("{}/{}", statefulSetCounts(frame, set).ready, set.desired())},
            age};
}

Columns daemonSetColumns(const Frame& frame, const Workload& set, const Column& age)
{
    const DaemonSetCounts counts = daemonSetCounts(frame, set);
    return {{"DESIRED", std::to_string(counts.desired)},
            {"CURRENT", std::to_string(counts.scheduled)},
            {"READY", std::to_string(counts.ready)},
            {"UP-TO-DATE", std::to_string(counts.updated)},
            {"AVAILABLE", std::to_string(counts.available)},
            {"NODE SELECTOR", commaList(pairsOf(set.object->podTemplate->placement.nodeSelector))},
            age};
}

Value statefulSetStatusTree(const Frame& frame, const Workload& set)
{
    const StatefulSetCounts counts = statefulSetCounts(frame, set);
    return mapOf({{"replicas", Value::number(counts.existing)},
                  {"readyReplicas", optionalCount(counts.ready)},
                  {"availableReplicas", Value::number(counts.available)},
                  {"currentReplicas", optionalCount(counts.settled)},
                  {"updatedReplicas", optionalCount(counts.updated)},
                  {"currentRevision", Value::string(revisionNameOf(
                                          frame, std::get<StatefulSetStatus>(set.status).settled))},
                  {"updateRevision", Value::string(revisionNameOf(frame, set.current))}});
}

Value daemonSetStatusTree(const Frame& frame, const Workload& set)
{
    const DaemonSetCounts counts = daemonSetCounts(frame, set);
    return mapOf({{"desiredNumberScheduled", Value::number(counts.desired)},
                  {"currentNumberScheduled", Value::number(counts.scheduled)},
                  {"numberMisscheduled", Value::number(counts.misscheduled)},
                  {"numberReady", Value::number(counts.ready)},
                  {"numberAvailable", optionalCount(counts.available)},
                  {"numberUnavailable", optionalCount(counts.desired - counts.available)},
                  {"updatedNumberScheduled", optionalCount(counts.updated)}});
}

std::string describeStatefulSet(const Frame& frame, const Resource& resource)
{
    const auto& state = resource.as<Workload>();
    const auto& set = *state.object->as<StatefulSet>();
    return describeName(resource) +
           fmt::format("CreationTimestamp:\t{}\nSelector:\t{}\n",
                       dateText(creationTime(frame, resource)), set.selector.text()) +
           describeLabels(frame, resource) +
           fmt::format("Replicas:\t{} desired | {} total\nUpdate Strategy:\t{}\n", set.replicas,
                       state.counts.existing(), set.strategyType()) +
           (set.partition ? fmt::format("  Partition:\t{}\n", *set.partition) : "") +
           podsStatusLine(frame, state) + describeTemplate(*set.podTemplate) +
           describeClaimTemplates(set);
}

std::string describeDaemonSet(const Frame& frame, const Resource& resource)
{
    const auto& state = resource.as<Workload>();
    const PodTemplate& pod = *state.object->podTemplate;
    const DaemonSetCounts counts = daemonSetCounts(frame, state);
    return describeName(resource) +
           fmt::format("Selector:\t{}\nNode-Selector:\t{}\n", state.object->selector.text(),
                       commaList(pairsOf(pod.placement.nodeSelector))) +
           describeLabels(frame, resource) +
           fmt::format("Desired Number of Nodes Scheduled: {}\n"
                       "Current Number of Nodes Scheduled: {}\n"
                       "Number of Nodes Scheduled with Up-to-date Pods: {}\n"
                       "Number of Nodes Scheduled with Available Pods: {}\n"
                       "Number of Nodes Misscheduled: {}\n",
                       counts.desired, counts.scheduled, counts.updated, counts.available,
                       counts.misscheduled) +
           podsStatusLine(frame, state) + describeTemplate(pod);
}

/// Mirrors StatefulSetStatusViewer.
RolloutProgress statefulSetProgress(const Frame& frame, const Workload& set)
{
    const StatefulSetCounts counts = statefulSetCounts(frame, set);
    if (counts.ready < set.desired()) {
        return {fmt::format("Waiting for {} pods to be ready...", set.desired() - counts.ready)};
    }
    if (const std::optional<int> partition = set.object->as<StatefulSet>()->partition) {
        if (const int wanted = set.desired() - *partition; counts.updated < wanted) {
            return {fmt::format("Waiting for partitioned roll out to finish: {} out of {} new pods "
                                "have been updated...",
                                counts.updated, wanted)};
        }
        return {fmt::format("partitioned roll out complete: {} new pods have been updated...",
                            counts.updated),
                true};
    }
    const bool isDone = std::get<StatefulSetStatus>(set.status).settled == set.current;
    return {fmt::format("{} {} pods at revision {}...",
                        isDone ? "statefulset rolling update complete"
                               : "waiting for statefulset rolling update to complete",
                        counts.updated, revisionNameOf(frame, set.current)),
            isDone};
}

/// Mirrors DaemonSetStatusViewer.
RolloutProgress daemonSetProgress(const Frame& frame, const Workload& set)
{
    const DaemonSetCounts counts = daemonSetCounts(frame, set);
    const std::string subject = fmt::format("daemon set \"{}\"", set.name());
    if (counts.updated < counts.desired) {
        return {fmt::format(
            "Waiting for {} rollout to finish: {} out of {} new pods have been updated...", subject,
            counts.updated, counts.desired)};
    }
    if (counts.available < counts.desired) {
        return {
            fmt::format("Waiting for {} rollout to finish: {} of {} updated pods are available...",
                        subject, counts.available, counts.desired)};
    }
    return {subject + " successfully rolled out", true};
}

} // namespace rollscope::kubernetes::kubectl
