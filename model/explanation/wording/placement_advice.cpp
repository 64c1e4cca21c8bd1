#include "model/base/overloaded.h"
#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/input/object_list.h"
#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/free_capacity.h"
#include "model/simulation/analysis/resource_use.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::explanation {
namespace {

/// Whether `other` belongs to another revision of the finding's workload.
bool isOldVersion(const FindingContext& context, const Pod& other)
{
    return other.owner && other.owner != context.finding.revision &&
           context.frame.ownerOf(other)->owner == context.finding.workload;
}

/// Whether any bound Pod that matches `holds` requests the resource.
template <typename Predicate>
bool isHeldBySome(const Frame& frame, const std::string& resource, Predicate holds)
{
    return std::ranges::any_of(frame.pods, [&](const Pod& pod) {
        return pod.node && !pod.gone && !frame.isDown(*pod.node) &&
               requestOf(*pod.podTemplate, resource) > 0 && holds(pod);
    });
}

/// Whether the Pod may run on only one node, as a DaemonSet's does. Another node would not help it.
bool isTiedToNode(const FindingContext& context)
{
    return context.pod().slot.node.has_value();
}

/// How many new Pods the nodes could hold with all the old ones gone, if that is fewer than the
/// replicas. Nothing while another workload's Pods are about to free some of the resource.
std::optional<Amount> roomBelowReplicas(const FindingContext& context, const std::string& resource)
{
    if (!context.finding.workload || isTiedToNode(context) ||
        context.frame.workloads[*context.finding.workload].current != context.finding.revision ||
        requestOf(*context.workload()->podTemplate, resource) == 0) {
        return std::nullopt;
    }
    Frame frame = context.frame;
    frame.focus = *context.finding.workload;
    frame = withoutFocusPods(std::move(frame));
    if (isHeldBySome(frame, resource, [](const Pod& pod) { return !pod.isActive(); })) {
        return std::nullopt;
    }
    const FreeCapacity room = freeCapacity(frame, resource);
    const Amount pods = room.usable / room.each;
    // With no old Pods and room for none, the number says nothing that the rest does not.
    const bool isNews = pods > 0 || context.replacesOldPods();
    return isNews && pods < frame.focused().desired() ? std::optional(pods) : std::nullopt;
}

/// Says so if priorities decide who has the room.
void addPriorityAdvice(Advice& advice, const FindingContext& context, const std::string& resource)
{
    const Priority& own = context.pod().podTemplate->priority;
    if (!own.preempts && isHeldBySome(context.frame, resource,
                                      [&](const Pod& pod) { return pod.priority() < own.value; })) {
        advice.why += " Its preemptionPolicy is Never, so it leaves Pods of lower priority alone.";
    } else if (isHeldBySome(context.frame, resource, [&](const Pod& pod) {
                   return pod.priority() > own.value && pod.bound >= 0s && pod.owner &&
                          context.frame.ownerOf(pod)->owner != context.finding.workload;
               })) {
        advice.why += " Pods of higher priority have taken room, and may preempt these.";
        advice.fix += " An equal priority would prevent that.";
    }
}

struct Remedy {
    std::string fix;
    std::optional<Field> field;
};

/// Suggests `otherwise`, preceded by raising maxUnavailable if old Pods are being replaced.
Remedy remedyForOldPods(const FindingContext& context, std::string_view otherwise, Field field)
{
    if (context.replacesOldPods()) {
        return {fmt::format("{}, or {}.", context.maxUnavailableFix(), otherwise),
                context.maxUnavailableField()};
    }
    return {sentenceCase(fmt::format("{}.", otherwise)), std::move(field)};
}

Remedy placementRemedy(const FindingContext& context, const NodeRejection& rejection)
{
    const PodTemplate& podTemplate = context.podTemplate();
    const NodeState& node = context.frame.nodes[rejection.node];
    const auto inSpec = [&](std::string_view key) { return podSpecField(podTemplate, key); };
    if (context.frame.isDown(node.id)) {
        return {fmt::format("Bring {} back, or {}.", node.name(),
                            isTiedToNode(context) ? "delete it" : "add a node")};
    }
    const auto remedies = Overloaded{
        [&](const OtherNodeNamed&) -> Remedy {
            return {"Correct nodeName, or remove it and let the scheduler choose.",
                    inSpec("nodeName")};
        },
        [&](const NodeCordoned&) -> Remedy {
            return {"Add a node, or uncordon this one: kubectl uncordon " + node.name()};
        },
        [&](const UntoleratedTaint& found) -> Remedy {
            return {fmt::format("Give the Pod a toleration for {}, or remove the taint: kubectl "
                                "taint nodes {} {}-",
                                found.taint.key, node.name(), found.taint.key),
                    inSpec("tolerations")};
        },
        [&](const WrongNodeLabels&) -> Remedy {
            return {
                "Ask for labels that the nodes have, or add a node with the ones it asks for.",
                inSpec(podTemplate.placement.nodeSelector.empty() ? "affinity" : "nodeSelector")};
        },
        [&](const HostPortTaken&) {
            return remedyForOldPods(context, "reach the Pod through a Service, not a host port",
                                    containerField(context.spec(), "ports"));
        },
        [&](const NoTopologyLabel& missing) -> Remedy {
            return {fmt::format("Label the nodes with {}, or spread by a label that they have.",
                                missing.topologyKey),
                    inSpec("topologySpreadConstraints")};
        },
        [&](const TooSkewed&) -> Remedy {
            return {"Make room where there are fewest Pods, raise maxSkew, or set "
                    "whenUnsatisfiable to ScheduleAnyway.",
                    inSpec("topologySpreadConstraints")};
        },
        [&](const AntiAffinityConflict&) {
            return remedyForOldPods(context, "make the anti-affinity preferred, not required",
                                    inSpec("affinity"));
        },
        [&](const auto&) -> Remedy {
            return {"Start the Pod that it must run beside, or make the affinity preferred.",
                    inSpec("affinity")};
        }};
    return std::visit(remedies, rejection.filterFailure);
}

Advice adviceOnRoomOnOwnNode(const FindingContext& context,
                             const InsufficientResources::Shortage& lack)
{
    const NodeState& node = context.frame.nodes[context.finding.rejection->node];
    const auto isHeldHere = [&](const auto& holds) {
        return isHeldBySome(context.frame, lack.resource,
                            [&](const Pod& pod) { return pod.node == node.id && holds(pod); });
    };
    const std::string noun = resourceNoun(lack.resource);
    Advice advice{
        context.headline("finds no room on its node", "find no room on their nodes"),
        fmt::format("{} needs {}, and {} has {} free. It cannot run on another node.",
                    agree(std::ssize(context.finding.pods), "It", "Each"),
                    amountText(lack.resource, lack.needed), node.name(),
                    lack.free > 0 ? quantityText(lack.resource, lack.free) : "none"),
        fmt::format("Request less {}, move other Pods off {}, or give the {} a higher priority so "
                    "that it preempts them.",
                    noun, node.name(), context.workload()->kind()),
        containerField(context.spec(), "resources")};
    if (node.object->allocatable.of(lack.resource) < lack.needed) {
        advice.why += " It would not fit even if that node were empty.";
        advice.fix =
            fmt::format("Request less {}, or leave such nodes out with a nodeSelector.", noun);
    } else if (isHeldHere([](const Pod& pod) { return !pod.isActive(); })) {
        advice.why += " Terminating Pods keep their resources until they exit.";
        advice.fix = "Wait for them to exit.";
    } else if (context.replacesOldPods() && isHeldHere([&](const Pod& pod) {
                   return isOldVersion(context, pod) &&
                          lack.free + requestOf(*pod.podTemplate, lack.resource) >= lack.needed;
               })) {
        advice.why += " The old Pod keeps its resources until the new one is available.";
        advice.fix = context.maxUnavailableFix() + ", or keep room for two on every node.";
        advice.field = context.maxUnavailableField();
    }
    return advice;
}

} // namespace

Advice adviceOnInsufficientResources(const FindingContext& context)
{
    const Frame& frame = context.frame;
    const NodeRejection& rejection = *context.finding.rejection;
    const InsufficientResources::Shortage& lack =
        std::get<InsufficientResources>(rejection.filterFailure).lacks.front();
    if (isTiedToNode(context) && !context.pod().isRejected()) {
        return adviceOnRoomOnOwnNode(context, lack);
    }
    const std::string noun = resourceNoun(lack.resource);
    Advice advice{
        context.headline("finds no node with room", "find no node with room"),
        fmt::format("{} needs {}, and {}, {}, has {} free.",
                    agree(std::ssize(context.finding.pods), "It", "Each"),
                    amountText(lack.resource, lack.needed),
                    rejection.nodes > 1 ? "the best node" : "the only node that could take it",
                    frame.nodes[rejection.node].name(),
                    lack.free > 0 ? quantityText(lack.resource, lack.free) : "none"),
        fmt::format("Add a node, or request less {}. More replicas would only wait too.", noun),
        containerField(context.spec(), "resources")};

    if (std::ranges::none_of(frame.nodes, [&](const NodeState& node) {
            return node.object->allocatable.of(lack.resource) >= lack.needed;
        })) {
        advice.why += " It would not fit even on an empty node.";
        advice.fix = fmt::format("Add a node that has {}, or change the request.",
                                 amountText(lack.resource, lack.needed));
    } else if (const std::optional<Amount> room = roomBelowReplicas(context, lack.resource)) {
        const int replicas = context.workload()->replicas;
        advice.why +=
            context.replacesOldPods()
                ? fmt::format(" Even without the old Pods, only {} of the {} replicas would fit.",
                              *room, replicas)
                : fmt::format(" Only {} of the {} replicas {}.", *room, replicas,
                              agree(*room, "fits", "fit"));
        advice.fix = fmt::format("Add a node, request less {}, or run fewer replicas.", noun);
    } else if (isHeldBySome(frame, lack.resource, [](const Pod& pod) { return !pod.isActive(); })) {
        advice.why += " Terminating Pods keep their resources until they exit.";
        advice.fix = fmt::format("Wait for them to exit. To avoid the wait, keep room for {}the "
                                 "terminating Pods.",
                                 context.pod().slot.ordinal ? "" : "the surge and for ");
    } else if (context.replacesOldPods() && isHeldBySome(frame, lack.resource, [&](const Pod& pod) {
                   return isOldVersion(context, pod);
               })) {
        advice.why += " The old Pods keep their resources until a new one is available.";
        advice.fix = context.maxUnavailableFix() + ", or add a node for the surge.";
        advice.field = context.maxUnavailableField();
    }
    addPriorityAdvice(advice, context, lack.resource);
    for (const NodeGroup& group : frame.track().nodeGroups) {
        const auto isMember = [&](const NodeState& node) {
            return !node.deleted &&
                   (node.name() == group.name || withoutGeneratedSuffix(node.name()) == group.name);
        };
        if (group.pattern->allocatable.of(lack.resource) >= lack.needed &&
            std::ranges::count_if(frame.nodes, isMember) >= group.maxCount) {
            advice.why += fmt::format(" The node group {} is at its maxCount, {}.", group.name,
                                      group.maxCount);
            advice.fix += " A higher maxCount would add a node.";
            break;
        }
    }
    if (context.pod().isRejected()) {
        advice.headline = context.headline("is rejected by its node", "are rejected by their node");
        advice.why =
            fmt::format("{} It needs {}, and the node has {} free.",
                        kubeletRejectionText(context.pod()), amountText(lack.resource, lack.needed),
                        lack.free > 0 ? quantityText(lack.resource, lack.free) : "none");
        advice.fix =
            fmt::format("Remove nodeName and let the scheduler choose, or make room for it on {}.",
                        frame.nodes[rejection.node].name());
        advice.field = podSpecField(context.podTemplate(), "nodeName");
    }
    return advice;
}

Advice adviceOnPlacement(const FindingContext& context)
{
    const std::string headline = context.headline("is kept off", "are kept off");
    if (!context.finding.rejection) {
        return {context.headline("has nowhere to run", "have nowhere to run"),
                "The cluster has no nodes.", "Add a node."};
    }
    const NodeRejection& rejection = *context.finding.rejection;
    const bool isEverywhere = std::cmp_equal(rejection.nodes, context.frame.nodes.size());
    Remedy remedy = placementRemedy(context, rejection);
    if (context.pod().isRejected()) {
        return {context.headline("is rejected by its node", "are rejected by their node"),
                rejectionText(context.frame, rejection.node, rejection.filterFailure) + ' ' +
                    kubeletRejectionText(context.pod()),
                std::move(remedy.fix), std::move(remedy.field)};
    }
    std::string nodes = isEverywhere ? "every node" : counted(rejection.nodes, "node");
    if (isTiedToNode(context)) {
        nodes = agree(std::ssize(context.finding.pods), "its node", "their nodes");
    }
    return {fmt::format("{} {} by a placement rule", headline, nodes),
            rejectionText(context.frame, rejection.node, rejection.filterFailure),
            std::move(remedy.fix), std::move(remedy.field)};
}

Advice adviceOnVolumeZone(const FindingContext& context)
{
    const Frame& frame = context.frame;
    const NodeRejection& rejection = *context.finding.rejection;
    std::set<std::string> claims;
    bool isReached = false;
    const FilterPointer filter = volumeZoneFilter(frame, context.podTemplate());
    for (const NodeState& node : frame.nodes) {
        if (const auto failure = filter->filterFailure(NodeInfo(frame, node.id))) {
            claims.insert(std::get<VolumeElsewhere>(*failure).claim);
        } else {
            isReached = true;
        }
    }
    Advice advice{
        context.headline("is kept off nodes by a volume", "are kept off nodes by a volume"),
        rejectionText(frame, rejection.node, rejection.filterFailure),
        "Add a node where the volume is, or restore its data to a volume where the Pod can run.",
        podSpecField(context.podTemplate(), "volumes")};
    if (isTiedToNode(context)) {
        advice.fix = "Leave out the nodes that cannot reach the volume, with a nodeSelector.";
    }
    if (!isReached && claims.size() > 1) {
        advice.why = fmt::format("No node reaches the volumes of the claims {} together. {}",
                                 listed(std::vector(claims.begin(), claims.end())), advice.why);
        advice.fix = "Move the data to volumes in one zone. A StorageClass with volumeBindingMode: "
                     "WaitForFirstConsumer makes new ones where the Pod is.";
    }
    return advice;
}

Advice adviceOnVolume(const FindingContext& context)
{
    const Frame& frame = context.frame;
    Advice advice{context.headline("waits for a volume", "wait for a volume")};
    PodId holder{};
    if (const std::optional<VolumeWait>& wait = context.pod().volumeWait) {
        holder = wait->holder;
        advice.why = fmt::format(
            "The claim {} attaches to one node at a time, and {} has it on {}.", wait->claim,
            namedPod(frame, frame.pods[holder]), frame.nodes[*frame.pods[holder].node].name());
    } else {
        const auto& use = std::get<ClaimInUse>(context.finding.rejection->filterFailure);
        holder = use.holder;
        advice.why = fmt::format("The claim {} is ReadWriteOncePod, and {} has it.", use.claim,
                                 namedPod(frame, frame.pods[holder]));
    }
    advice.field = podSpecField(context.podTemplate(), "volumes");
    if (frame.pods[holder].deleted) {
        advice.fix = "Wait: that Pod is terminating, and releases the volume when it exits.";
    } else if (context.pod().slot.ordinal) {
        advice.fix = "Give each Pod its own claim with volumeClaimTemplates, or use a "
                     "ReadWriteMany volume.";
    } else if (isTiedToNode(context)) {
        advice.fix = context.replacesOldPods() && frame.pods[holder].slot == context.pod().slot
                         ? context.maxUnavailableFix() + '.'
                         : "Use each node's own disk with hostPath, or a ReadWriteMany volume.";
    } else if (isOldVersion(context, frame.pods[holder])) {
        advice.fix = "Use the Recreate strategy, so that the old Pod releases the volume first.";
        advice.field = workloadField(*context.workload(), {"spec", "strategy", "type"});
    } else {
        advice.fix = "Run one replica, or give each its own volume, or use a ReadWriteMany one.";
    }
    return advice;
}

} // namespace rollscope::explanation
