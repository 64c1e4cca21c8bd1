#include "model/base/overloaded.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <cassert>
#include <type_traits>

namespace rollscope::explanation {
namespace {

template <typename Kind>
concept PodChange = requires(Kind change) { change.pod; };

/// The events that always have a topic. Any other kind without an overload below does not compile.
template <typename Kind>
concept NeverMinor = AnyOf<Kind, FaultInjected, NodeRequested, GuardDecided, EvictionRefused,
                           RolloutCompleted, PullFailed, ConfigMissing>;

template <typename Kind>
concept NeverMinorOrOfPod = NeverMinor<Kind> || PodChange<Kind>;

template <typename Kind>
concept NeverMinorOrNotOfPod = NeverMinor<Kind> || !PodChange<Kind>;

Explanation unreachableCase()
{
    assert(false && "this event is explained elsewhere");
    return {};
}

Explanation caption(std::string headline, std::string why)
{
    return {.headline = sentenceCase(std::move(headline)), .why = std::move(why)};
}

std::string_view processText(Process process)
{
    switch (process) {
    case Process::Unknown: return "is running";
    case Process::AwaitingLock: return "is waiting for its lock";
    case Process::Fetching: return "is fetching its model";
    case Process::Loading: return "is loading";
    case Process::Broken: return "has started, and cannot serve";
    case Process::Cold: return "can serve, though slowly";
    case Process::Warm: return "can serve";
    }
    return {};
}

std::string_view waitText(RolloutWait wait)
{
    switch (wait) {
    case RolloutWait::None: return "has nothing left to do";
    case RolloutWait::Paused: return "waits to be resumed";
    case RolloutWait::Bounds: return "waits, limited by maxSurge and maxUnavailable";
    case RolloutWait::OldPods: return "waits for the old Pods to exit";
    case RolloutWait::NewPods: return "waits for its Pods to become available";
    case RolloutWait::Quota: return "waits for a quota to allow its new ReplicaSet";
    case RolloutWait::Ordinal: return "waits for one Pod before it goes on to the next";
    case RolloutWait::Partition: return "stops at the partition";
    case RolloutWait::Deletion: return "waits for someone to delete the old Pods";
    }
    return {};
}

/// A visitor of the events of a Pod's containers. It refers to its arguments.
auto containerCaptions(const Pod& pod, const std::string& name)
{
    return Overloaded{
        [&](const PullStarted& pull) {
            return caption("the node pulls the image for " + name,
                           fmt::format("It will have it at {}.", clockText(pull.finishes)));
        },
        [&](const ContainerStarted&) {
            return caption("a container starts in " + name,
                           "The Pod shows Running, which does not mean Ready.");
        },
        [&](const ProcessChanged& changed) {
            return caption(fmt::format("the program in {} {}", name, processText(changed.process)),
                           "Kubernetes can only see this through a probe.");
        },
        [&](const ProbeDecided& probe) {
            return caption(fmt::format("the readiness probe of {} {}", name,
                                       probe.passed ? "passes" : "fails"),
                           "A Pod is Ready while all of its containers are.");
        },
        [&](const PostStartFinished&) {
            return caption("the postStart hook of " + name + " returns",
                           "The probes and the next container were waiting for it.");
        },
        [&](const StopBegan& stop) {
            return caption("the kubelet starts to stop " + name,
                           fmt::format("Any preStop hook runs first. SIGKILL would come at {}.",
                                       clockText(stop.plan.sigkill)));
        },
        [&](const SigtermSent&) {
            return caption(name + " gets SIGTERM",
                           "It accepts no new requests and finishes the current ones.");
        },
        [&](const ContainerExited& exited) {
            return caption(
                fmt::format("a container of {} exits with code {}", name, exited.exit->code()),
                pod.gone ? "Its Pod was force-deleted and is already gone."
                         : "The Pod holds its resources on the node until it is removed.");
        },
    };
}

Explanation explainMinorPodEvent(const StepFacts& facts)
{
    const Pod& pod = facts.pod();
    const std::string name = podByVersion(facts.after, pod, "a");
    return std::visit(
        Overloaded{
            containerCaptions(pod, name),
            [&](const PodCreated&) {
                return caption(name + " is created",
                               "So far it is only a record in the API server, with no node.");
            },
            [&](const PodEdited&) {
                return caption(name + " is edited",
                               "Its containers go on, and its template stays as it is.");
            },
            [&](const PodDeleted& deleted) {
                return caption(
                    name + (deleted.preemptor ? " is preempted" : " is deleted"),
                    fmt::format("It counts as terminating from now on, and has {} to stop.",
                                secondsText(deleted.gracePeriod)));
            },
            [&](const PodBound& bound) {
                return caption(
                    fmt::format("{} is bound to {}", name, facts.after.nodes[bound.node].name()),
                    "What it requests is reserved there, and that node's kubelet takes over.");
            },
            [&](const PodUnschedulable& failed) {
                return caption(name + " still fits no node", failed.failure->message());
            },
            [&](const VolumeChecked& checked) {
                return caption(
                    name + (checked.wait ? " still waits for its volume" : " mounts its volumes"),
                    "No container starts until they are mounted.");
            },
            [&](const ContainersReadyChanged& changed) {
                return caption(
                    fmt::format("the containers of {} are {}ready", name,
                                changed.ready ? "" : "no longer "),
                    "A Pod is Ready while its containers are and its gates have passed.");
            },
            [&](const GatePassed& passed) {
                return caption("a readiness gate of " + name + " passes",
                               fmt::format("Its condition {} is now True.",
                                           pod.podTemplate->readinessGates[passed.gate]));
            },
            [&](const ReadinessChanged& changed) {
                return changed.ready
                           ? caption(name + " passes its readiness probe while it terminates",
                                     "It does not count, since it has been deleted.")
                           : caption(name + " is no longer Ready",
                                     "It leaves the Service's endpoints.");
            },
            [&](const AvailabilityChanged& changed) {
                return caption(
                    name + (changed.available ? " counts as available"
                                              : " no longer counts as available"),
                    "Available means Ready for at least minReadySeconds. A rollout counts "
                    "only these Pods.");
            },
            [&](const RouteChanged& route) {
                return caption(
                    fmt::format("the gateway {} sending requests to {}",
                                route.routed ? "begins" : "stops", name),
                    "It follows the Service's endpoints, as soon as it gets the update.");
            },
            [&](const PodRemoved&) {
                return caption(name + " is gone",
                               pod.hasRunningContainer()
                                   ? "Only the API object is gone. The kubelet has not stopped its "
                                     "containers yet."
                                   : "With no container running, there was nothing to wait for.");
            },
            [](const NeverMinorOrNotOfPod auto&) { return unreachableCase(); },
        },
        facts.subject.change);
}

Explanation explainConditions(const ConditionsChanged& changed)
{
    std::vector<std::string> parts;
    for (const auto& [type, reason] : changed.to.reasons()) {
        parts.push_back(fmt::format("{} is {}", type, reason));
    }
    const bool restartsClock = changed.to.lastProgress != changed.from.lastProgress &&
                               changed.to.progressing == Progress::ReplicaSetUpdated;
    return caption(restartsClock ? "that counts as progress, so the deadline is reset"
                                 : "the controller updates the Deployment's status",
                   listed(parts) + ".");
}

} // namespace

Explanation explainMinorEvent(const StepFacts& facts)
{
    if (podOf(facts.subject)) {
        return explainMinorPodEvent(facts);
    }
    const auto labelOf = [&](RevisionId id) { return facts.after.revisions[id].version.label; };
    return std::visit(
        Overloaded{
            [](const CommandRan& ran) {
                return caption("the guard runs a command", ran.command->line);
            },
            [](const ConditionsChanged& changed) { return explainConditions(changed); },
            [](const WorkloadWritten& written) {
                return caption(
                    fmt::format("the API server stores the changed {}", written.object->kind()),
                    written.templateChanged
                        ? "Its Pod template changed, which its controller watches for."
                        : "Its Pod template did not change.");
            },
            [&](const AutoscalerDecided&) { return explainAutoscaler(facts); },
            [](const RolloutWaits& waits) {
                return caption(fmt::format("the controller {}", waitText(waits.wait)),
                               "It checks again whenever a Pod or the workload changes.");
            },
            [](const RevisionCreated& created) {
                return caption(fmt::format("the {} {} is created", created.revision->version.label,
                                           created.revision->kind()),
                               "It holds the new template.");
            },

            [&](const RevisionSettled& settled) {
                return caption(fmt::format("{} becomes the StatefulSet's currentRevision",
                                           labelOf(settled.revision)),
                               "A Pod below the partition is created from that revision.");
            },
            [](const EligibleNodesChanged& changed) {
                return caption(fmt::format("the DaemonSet now needs a Pod on {}",
                                           counted(changed.nodes, "node")),
                               "It counts the nodes that pass its selector and tolerations.");
            },
            [&](const RevisionReused& revised) {
                if (!facts.after.revisions[revised.revision].isReplicaSet) {
                    return caption(fmt::format("the {} template becomes revision {}",
                                               labelOf(revised.revision), revised.toNumber),
                                   "The current template has the highest number.");
                }
                return caption(
                    fmt::format("the {} ReplicaSet is updated to revision {}",
                                labelOf(revised.revision), revised.toNumber),
                    "The current ReplicaSet has the highest number, and the Deployment's "
                    "annotations.");
            },
            [&](const RevisionResized& resized) {
                return caption(fmt::format("the {} ReplicaSet is scaled to {}",
                                           labelOf(resized.revision), counted(resized.to, "Pod")),
                               "The Deployment controller only sets that number. The ReplicaSet "
                               "controller creates the Pods.");
            },
            [&](const PodCreationRefused& refused) {
                return refused.refusal ? caption(fmt::format("the {} still refuses the Pod",
                                                             refused.refusal->source()),
                                                 refused.refusal->message())
                                       : caption(fmt::format("the {} Pods are no longer refused",
                                                             labelOf(refused.revision)),
                                                 "None is missing now.");
            },
            [&](const DrainChanged& drain) {
                return caption(fmt::format("the drain of {} {}",
                                           facts.after.nodes[drain.node].name(),
                                           drain.draining ? "begins" : "ends"),
                               "A drain lasts until the node's Pods are gone.");
            },
            [&](const NodeHealthChanged& changed) {
                const bool isBack = changed.health == NodeHealth::Healthy;
                return caption(fmt::format("the node {} {}", facts.after.nodes[changed.node].name(),
                                           isBack ? "reports again" : "stops reporting"),
                               "The control plane knows a node only by its heartbeats.");
            },
            [](const RevisionDeleted&) {
                return caption("the API server deletes a revision",
                               "Its Pods are deleted with it.");
            },
            [](const AnyOf<NodeWritten, ObjectWritten> auto&) {
                return caption("the API server stores the change",
                               "Every controller that watches such objects is notified.");
            },
            [](const NeverMinorOrOfPod auto&) { return unreachableCase(); },
        },
        facts.subject.change);
}

} // namespace rollscope::explanation
