#include "model/simulation/analysis/diagnosis.h"

#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/scheduler/framework.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace rollscope::simulation {
namespace {

/// One problem of one Pod.
struct PodFinding {
    FindingKind kind = FindingKind::Starting;
    int container = 0;
    std::optional<NodeRejection> rejection;
};

std::optional<FindingKind> kindOfExit(const ContainerExit& exit)
{
    if (exit.failedProbe) {
        return FindingKind::KilledByProbe;
    }
    switch (exit.cause) {
    case ExitCause::Crashed: return FindingKind::Crashes;
    case ExitCause::BadConfig: return FindingKind::RejectsConfig;
    case ExitCause::OutOfMemory: return FindingKind::OutOfMemory;
    default: return std::nullopt;
    }
}

/// The reason for a restarted container's last exit. It is reported until the container has run for
/// longer than last time or, if a probe killed it, has finished starting.
std::optional<FindingKind> kindOfLastRun(const Frame& frame, const ContainerStatus& container,
                                         const Program& program)
{
    if (!container.lastExit || frame.now - container.since > container.lastExit->ranFor ||
        (container.lastExit->failedProbe && program.process >= Process::Broken)) {
        return std::nullopt;
    }
    return kindOfExit(*container.lastExit);
}

std::optional<FindingKind> kindOfContainer(const Frame& frame, const Pod& pod, int index,
                                           bool takesRequests)
{
    const ContainerStatus& container = pod.containers[index];
    const Program& program = frame.programOf(pod, index);
    switch (container.phase) {
    case ContainerPhase::PullBackOff: return FindingKind::PullFails;
    case ContainerPhase::ConfigError:
        return container.reportedReason.empty() ? FindingKind::LacksConfig : FindingKind::Reported;
    case ContainerPhase::BackOff: return kindOfExit(*container.lastExit);
    case ContainerPhase::Running: break;
    default: return std::nullopt;
    }
    // A ready container that is not on the request path harms no request. An init container has no
    // probes, so it always matters.
    const bool matters = !container.ready || takesRequests ||
                         pod.podTemplate->containers[index].role == Container::Role::Init;
    if (program.stop && program.stop->failedProbe) {
        return FindingKind::KilledByProbe;
    }
    if (program.hung) {
        return FindingKind::Hung;
    }
    if (program.process == Process::AwaitingLock && matters) {
        return FindingKind::AwaitsLock;
    }
    if (const auto earlier = kindOfLastRun(frame, container, program)) {
        return earlier;
    }
    if (program.process == Process::Broken && matters) {
        return FindingKind::NeverServes;
    }
    if (program.process > Process::Broken && matters &&
        frame.simulator.dependenciesAway.contains(program.image->dependency)) {
        return FindingKind::DependencyAway;
    }
    return std::nullopt;
}

/// Whether a rollout relies on this Pod before the gateway routes to it.
bool isRegisteredLate(const Frame& frame, const Pod& pod)
{
    const std::optional<TrafficSettings>& traffic = frame.track().traffic;
    if (!traffic || !traffic->registersLate() || !pod.available || frame.isRouted(pod) ||
        frame.now >= registeredAt(*traffic, pod, pod.readySince) || !isTrafficTarget(frame, pod)) {
        return false;
    }
    const Revision& revision = *frame.ownerOf(pod);
    const Workload& workload = frame.workloads[revision.owner];
    // A Pod that is added after the rollout replaces no other.
    return workload.templateChanged &&
           (!workload.rolledOut || !frame.isRouted(frame.pods[revision.pods.front()]));
}

std::optional<PodFinding> findingOnNode(const Frame& frame, const Pod& pod)
{
    const int main = pod.podTemplate->mainContainerIndex();
    if (frame.isDown(*pod.node)) {
        return PodFinding{FindingKind::NodeLost, main};
    }
    if (pod.deleted) {
        return std::nullopt;
    }
    if (pod.volumeWait) {
        return PodFinding{FindingKind::MultiAttach, main};
    }
    const Service* service = serviceOf(frame, pod);
    const std::vector<int> path = requestPath(frame, pod, service);
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        const auto kind = kindOfContainer(frame, pod, index, std::ranges::count(path, index) > 0);
        const ContainerStatus& status = pod.containers[index];
        if ((kind ? kind == FindingKind::KilledByProbe : status.isRunning()) &&
            probeOnWrongPort(frame, pod, index)) {
            return PodFinding{FindingKind::ProbePort, index};
        }
        if (kind) {
            return PodFinding{*kind, index};
        }
    }
    if (awaitsUnsetGate(frame, pod)) {
        return PodFinding{FindingKind::GateNeverSet, main};
    }
    const auto [answer, container] = responseOf(frame, pod, service);
    if (!pod.ready || answer == Answer::Refused) {
        return PodFinding{FindingKind::Starting, pod.ready ? container : main};
    }
    if (answer == Answer::Served) {
        return isRegisteredLate(frame, pod)
                   ? std::optional(PodFinding{FindingKind::NotRegistered, main})
                   : std::nullopt;
    }
    return PodFinding{answer == Answer::WrongPort ? FindingKind::WrongPort
                                                  : FindingKind::FailsRequests,
                      container};
}

/// Whether one node passed more filters than another, or lacks fewer resources.
bool isCloserToFitting(const FilterFailure& one, const FilterFailure& other)
{
    const auto* room = std::get_if<InsufficientResources>(&one);
    const auto* otherRoom = std::get_if<InsufficientResources>(&other);
    if (room == nullptr || otherRoom == nullptr) {
        return one.index() > other.index();
    }
    const auto distance = [](const InsufficientResources& of) {
        return std::pair(of.lacks.size(), of.lacks.front().needed - of.lacks.front().free);
    };
    return distance(*room) < distance(*otherRoom);
}

void tallyRejection(std::optional<NodeRejection>& tally, NodeId node,
                    const FilterFailure& filterFailure)
{
    const int nodes = tally ? tally->nodes + 1 : 1;
    if (!tally || isCloserToFitting(filterFailure, tally->filterFailure)) {
        tally = NodeRejection{nodes, node, filterFailure};
    }
    tally->nodes = nodes;
}

bool fitsUpcomingNode(const Frame& frame, const PodTemplate& podTemplate)
{
    if (frame.upcomingNodes.empty() || !podTemplate.placement.nodeName.empty()) {
        return false;
    }
    Frame grown = frame;
    for (const UpcomingNode& upcoming : frame.upcomingNodes) {
        grown.addNode(upcoming.object);
    }
    FilterChain filters(grown, podTemplate);
    filters.observeAll();
    return std::ranges::any_of(grown.nodes, [&](const NodeState& node) {
        return !frame.nodes.contains(node.id) && filters.passes(node.id);
    });
}

/// Why a Pod cannot be scheduled. A placement rule is reported in addition to a lack of resources
/// only if the Pod would fit on a node that the rule excludes.
std::vector<PodFinding> findingsOfPending(const Frame& frame, const Pod& pod, FilterChain& filters)
{
    const PodTemplate& podTemplate = *pod.podTemplate;
    const int main = podTemplate.mainContainerIndex();
    if (!pod.slot.node && fitsUpcomingNode(frame, podTemplate)) {
        return {{FindingKind::AwaitsNode, main}};
    }
    filters.prepareFor(pod);
    std::optional<NodeRejection> room;
    std::optional<NodeRejection> claim;
    std::optional<NodeRejection> rule;
    std::optional<NodeRejection> ruleOnFullNodes;
    std::optional<NodeRejection> ruleAtVolume; // on nodes that can mount its volumes
    const NodeState* named = pod.slot.node ? &frame.nodes[*pod.slot.node]
                                           : frame.findNode(podTemplate.placement.nodeName);
    for (const NodeState& node : frame.nodes) {
        if (named != nullptr && &node != named) {
            continue;
        }
        const std::optional<FilterFailure> filterFailure = filters.filterFailure(node.id);
        if (!filterFailure) {
            return {{pod.unschedulable->reported.empty() ? FindingKind::Starting
                                                         : FindingKind::Reported,
                     main}};
        }
        if (std::holds_alternative<InsufficientResources>(*filterFailure)) {
            tallyRejection(room, node.id, *filterFailure);
        } else if (std::holds_alternative<ClaimInUse>(*filterFailure)) {
            tallyRejection(claim, node.id, *filterFailure);
        } else {
            const bool hasRoom =
                !frame.isDown(node.id) &&
                !filters.failureOn<InsufficientResources>(NodeInfo(frame, node.id));
            tallyRejection(hasRoom ? rule : ruleOnFullNodes, node.id, *filterFailure);
            if (hasRoom && !podTemplate.claims.empty() &&
                !filters.failureOn<VolumeElsewhere>(NodeInfo(frame, node.id))) {
                tallyRejection(ruleAtVolume, node.id, *filterFailure);
            }
        }
    }
    if (claim) {
        return {{FindingKind::ClaimInUse, main, claim}};
    }
    std::vector<PodFinding> podFindings;
    if (room) {
        podFindings.push_back({FindingKind::InsufficientResources, main, room});
    }
    if (rule || !room) {
        rule = rule ? rule : ruleOnFullNodes;
        const bool isVolume = rule && std::holds_alternative<VolumeElsewhere>(rule->filterFailure);
        podFindings.push_back(
            {isVolume ? FindingKind::VolumeElsewhere : FindingKind::PlacementRules, main, rule});
        if (isVolume && ruleAtVolume) {
            podFindings.push_back({FindingKind::PlacementRules, main, ruleAtVolume});
        }
    }
    return podFindings;
}

/// Collects findings, grouping the Pods of a revision that have the same problem.
class FindingCollector {
public:
    explicit FindingCollector(const Frame& frame) : m_frame(frame) {}

    void examine(const Pod& pod)
    {
        if (pod.gone) {
            return;
        }
        if (pod.node) {
            if (const auto podFinding = findingOnNode(m_frame, pod)) {
                add(pod, *podFinding);
            }
        } else if (!pod.deleted) {
            examinePending(pod);
        }
        if (pod.evictionBlocker) {
            add(pod, {FindingKind::EvictionBlocked});
        }
    }

    void examine(const Workload& workload)
    {
        for (const RevisionId id : workload.revisions) {
            const Revision& revision = m_frame.revisions[id];
            for (const PodId pod : revision.pods) {
                examine(m_frame.pods[pod]);
            }
            if (const int missing = missingPods(workload, revision);
                revision.refusal && missing > 0) {
                m_findings.push_back({FindingKind::OverQuota, workload.id, id, {}, missing});
            }
        }
        if (workload.revisionRefusal()) {
            m_findings.push_back({FindingKind::OverQuota, workload.id});
        } else if (workload.isHeld()) {
            m_findings.push_back({FindingKind::Paused, workload.id});
        } else if (workload.wait == RolloutWait::OldPods && workload.desired() > 0) {
            m_findings.push_back(
                {FindingKind::AwaitsOldPods, workload.id, {}, {}, workload.desired()});
        }
    }

    void examineAutoscaler(const Workload& workload)
    {
        const Autoscaler* autoscaler = autoscalerOf(m_frame, workload);
        if (autoscaler == nullptr) {
            return;
        }
        const AutoscalerDecision& decision = *workload.autoscaling;
        if (decision.basis == AutoscalerDecision::Basis::MissingRequest) {
            m_findings.push_back({FindingKind::NoCpuRequest, workload.id});
        } else if (decision.from == autoscaler->maxReplicas &&
                   decision.recommended > decision.from) {
            m_findings.push_back({FindingKind::AtMaxReplicas, workload.id});
        }
    }

    void examineServices(const Workload& workload)
    {
        for (const auto& service : workload.services) {
            const auto isSelected = [&](const Pod& pod) {
                return pod.isActive() && serviceSelects(*service, *pod.podTemplate);
            };
            if (workload.counts.ready > 0 && !selectsWorkload(m_frame, *service, workload) &&
                std::ranges::none_of(m_frame.pods, isSelected)) {
                m_findings.push_back({.kind = FindingKind::NothingSelected,
                                      .workload = workload.id,
                                      .service = service});
            }
        }
    }

    std::vector<Finding> findings() &&
    {
        std::ranges::stable_sort(m_findings, {}, &Finding::kind);
        return std::move(m_findings);
    }

private:
    void examinePending(const Pod& pod)
    {
        if (!pod.unschedulable || pod.nominatedNode) {
            const FindingKind kind = pod.isGated()       ? FindingKind::Gated
                                     : pod.nominatedNode ? FindingKind::AwaitsVictims
                                                         : FindingKind::Starting;
            add(pod, {kind, pod.podTemplate->mainContainerIndex()});
            return;
        }
        // The sizes of generated nodes are not evidence.
        const Track& track = m_frame.track();
        if (track.observed && (track.nodesAreGenerated || track.isRecorded)) {
            add(pod, {FindingKind::Reported});
            return;
        }

        const auto [known, isNew] = m_unbound.try_emplace({pod.podTemplate.get(), pod.slot.node});
        if (isNew && std::exchange(m_filtered, pod.podTemplate.get()) != pod.podTemplate.get()) {
            m_filters.emplace(m_frame, *pod.podTemplate).observeAll();
        }
        if (isNew) {
            known->second = findingsOfPending(m_frame, pod, *m_filters);
        }
        for (const PodFinding& podFinding : known->second) {
            add(pod, podFinding);
        }
    }

    void add(const Pod& pod, const PodFinding& podFinding)
    {
        const bool isReady = pod.stage() == PodStage::Ready;
        const auto [group, isNew] = m_groups.try_emplace(
            {pod.owner, podFinding.kind, podFinding.container, isReady}, m_findings.size());
        if (isNew) {
            m_findings.push_back(
                {.kind = podFinding.kind,
                 .workload = pod.owner ? std::optional(m_frame.ownerOf(pod)->owner) : std::nullopt,
                 .revision = pod.owner,
                 .container = podFinding.container,
                 .areReady = isReady,
                 .rejection = podFinding.rejection});
        }
        m_findings[group->second].pods.push_back(pod.id);
    }

    const Frame& m_frame;
    std::vector<Finding> m_findings;
    std::map<std::tuple<std::optional<RevisionId>, FindingKind, int, bool>, std::size_t> m_groups;
    std::map<std::pair<const PodTemplate*, std::optional<NodeId>>, std::vector<PodFinding>>
        m_unbound;
    const PodTemplate* m_filtered = nullptr;
    std::optional<FilterChain> m_filters; ///< for that template
};

/// Whether the probe with the wrong port causes restarts.
bool killsContainer(const Frame& frame, const Pod& pod, int container)
{
    const ProbeKind kind = *probeOnWrongPort(frame, pod, container);
    return kind != ProbeKind::Readiness &&
           !namesUnknownPort(*pod.podTemplate->containers[container].probe(kind));
}

std::string_view reportedCause(const Pod& pod, int container)
{
    const std::string message =
        pod.node ? pod.containers[container].missingConfig : pod.unschedulable->message();
    const auto has = [&](std::string_view part) { return message.find(part) != std::string::npos; };
    if (pod.node) {
        return has("olume") && !has("secret \"") && !has("configmap \"") ? "volume" : "config";
    }
    return !lackingResources(message).empty() ? "insufficientResources"
           : has("olume")                     ? "volume"
                                              : "placement";
}

bool isOverdue(const Frame& frame, const Finding& finding)
{
    return finding.workload && frame.workloads[*finding.workload].isPastDeadline();
}

} // namespace

Diagnosis diagnose(const Frame& frame)
{
    FindingCollector collector(frame);
    for (const Workload& workload : frame.workloads) {
        collector.examine(workload);
        collector.examineServices(workload);
        collector.examineAutoscaler(workload);
    }
    Diagnosis diagnosis{std::move(collector).findings()};

    std::set<PodId> idle;
    for (const Finding& finding : diagnosis.findings) {
        diagnosis.notServing += finding.missing;
        for (const PodId id : finding.pods) {
            if (frame.pods[id].isActive() && !isServing(frame, frame.pods[id])) {
                idle.insert(id);
            }
        }
    }
    diagnosis.notServing += static_cast<int>(idle.size());
    return diagnosis;
}

std::vector<Finding> diagnose(const Frame& frame, const Pod& pod)
{
    FindingCollector collector(frame);
    collector.examine(pod);
    return std::move(collector).findings();
}

int missingPods(const Workload& workload, const Revision& revision)
{
    return revision.isReplicaSet ? revision.desired - revision.counts.active()
                                 : std::max(workload.desired() - workload.counts.existing(), 1);
}

bool needsAttention(const Frame& frame, const Finding& finding)
{
    const bool passes =
        finding.kind == FindingKind::Starting || finding.kind == FindingKind::AwaitsNode ||
        finding.kind == FindingKind::AwaitsOldPods || finding.kind == FindingKind::AwaitsVictims;
    return !passes || finding.areReady || isOverdue(frame, finding);
}

std::string_view causeName(const Frame& frame, const Finding& finding)
{
    switch (finding.kind) {
    case FindingKind::OutOfMemory: return "oom";
    case FindingKind::Crashes: return "crashLoop";
    case FindingKind::RejectsConfig:
    case FindingKind::LacksConfig: return "config";

    case FindingKind::Reported:
        return reportedCause(frame.pods[finding.pods.front()], finding.container);
    case FindingKind::ProbePort:
        return killsContainer(frame, frame.pods[finding.pods.front()], finding.container)
                   ? "liveness"
                   : "readiness";
    case FindingKind::KilledByProbe: return "liveness";
    case FindingKind::PullFails: return "imagePull";
    case FindingKind::AwaitsNode:
    case FindingKind::InsufficientResources: return "insufficientResources";
    case FindingKind::Gated:
    case FindingKind::AwaitsVictims:
    case FindingKind::PlacementRules: return "placement";
    case FindingKind::VolumeElsewhere:
    case FindingKind::ClaimInUse:
    case FindingKind::MultiAttach: return "volume";
    case FindingKind::AwaitsLock: return "lock";
    case FindingKind::OverQuota: return "quota";
    case FindingKind::Paused: return "paused";
    case FindingKind::GateNeverSet: return "readiness";
    case FindingKind::NeverServes:
    case FindingKind::Hung:
    case FindingKind::DependencyAway: return finding.areReady ? "" : "readiness";
    case FindingKind::Starting:
        return !finding.areReady && isOverdue(frame, finding) ? "readiness" : "";
    case FindingKind::WrongPort:
    case FindingKind::NothingSelected: return "service";
    case FindingKind::NodeLost:
    case FindingKind::FailsRequests:
    case FindingKind::NotRegistered:
    case FindingKind::NoCpuRequest:
    case FindingKind::AtMaxReplicas:
    case FindingKind::EvictionBlocked:
    case FindingKind::AwaitsOldPods: break;
    }
    return {};
}

} // namespace rollscope::simulation
