#include "model/kubernetes/controllers/daemon_set_controller.h"

#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace rollscope::kubernetes {

namespace {

void include(std::set<NodeId>& nodes, NodeId node, bool isMember)
{
    if (isMember) {
        nodes.insert(node);
    } else {
        nodes.erase(node);
    }
}

bool isAvailableDaemon(const Pod& pod)
{
    return pod.ready && pod.available;
}

/// Mirrors AllowsSurge.
bool surges(const Workload& workload)
{
    const std::optional<RollingUpdate> rolling = workload.object->rollingUpdate();
    return rolling && rolling->maxSurge.value > 0;
}

} // namespace

DaemonSetController::DaemonSetController(Simulation& simulation)
    : PodController(simulation, "DaemonSet", WorkKind::DaemonSet)
{
}

void DaemonSetController::notice(const Event& event)
{
    PodController::notice(event);
    if (const auto* written = event.as<WorkloadWritten>();
        written != nullptr && owns(frame().workloads[written->workload])) {
        State& state = m_states[written->workload];
        state.pod = written->templateChanged ? nullptr : state.pod;
        sim().chargeWork(10 * frame().nodes.size());
        for (const NodeState& node : frame().nodes) {
            state.changed.insert(state.changed.end(), node.id);
        }
    } else if (const auto* node = event.as<NodeWritten>()) {
        for (auto& [id, state] : m_states) {
            state.changed.insert(node->node);
            wake(id, event);
        }
    } else if (const std::optional<PodId> id = podOf(event); id && frame().pods[*id].slot.node) {
        const Pod& pod = frame().pods[*id];
        State& state = m_states[frame().ownerOf(pod)->owner];
        std::vector<PodId>& pods = state.nodes[*pod.slot.node].pods;
        if (event.as<PodCreated>() != nullptr) {
            pods.push_back(pod.id);
        } else if (event.as<PodRemoved>() != nullptr) {
            std::erase(pods, pod.id);
        }
        state.changed.insert(*pod.slot.node);
    }
}

/// Mirrors updateDaemonSet.
void DaemonSetController::syncPods(const Workload& workload)
{
    if (workload.deleted) {
        return;
    }
    State& state = m_states[workload.id];
    if (!state.pod) {
        const std::string& name = frame().revisions[*workload.current].name;
        const std::shared_ptr<PodTemplate> pod = daemonPodTemplate(*workload.object->podTemplate);
        pod->labels[revisionHashLabel] = name.substr(name.rfind('-') + 1);
        state.pod = pod;
    }
    state.changed.merge(state.refused);
    state.refused.clear();
    updateEligibility(workload, state);
    for (const NodeId node : std::exchange(state.changed, {})) {
        manageNode(workload, state, node);
        updateNodeSets(workload, state, node);
    }
    if (surges(workload)) {
        replaceWithSurge(workload, state);
    } else if (workload.object->strategy == Strategy::RollingUpdate) {
        replaceWithoutSurge(workload, state);
    }
}

void DaemonSetController::updateEligibility(const Workload& workload, State& state)
{
    sim().chargeWork(20 * state.changed.size());
    for (const NodeId id : state.changed) {
        const NodeState& node = frame().nodes[id];
        const Eligibility eligibility =
            node.deleted ? Eligibility::None : eligibilityOf(state.pod->placement, *node.object);
        state.nodes[id].eligibility = eligibility;
        include(state.eligible, id, eligibility == Eligibility::NeedsPod);
    }
    if (const auto nodes = static_cast<int>(state.eligible.size()); nodes != workload.desired()) {
        sim().record(EligibleNodesChanged{workload.id, nodes}, cause());
    }
}

DaemonSetController::NodePods DaemonSetController::podsOn(const Workload& workload,
                                                          const NodeEntry& node) const
{
    NodePods pods;
    for (const PodId id : node.pods) {
        if (const Pod& pod = frame().pods[id]; pod.isActive()) {
            (pod.owner == workload.current ? pods.updated : pods.old).push_back(id);
        }
    }
    return pods;
}

/// Mirrors podsShouldBeOnNode.
void DaemonSetController::manageNode(const Workload& workload, State& state, NodeId id)
{
    const NodeEntry& node = state.nodes[id];
    std::vector<PodId> active = node.pods;
    std::erase_if(active, [&](PodId pod) { return !frame().pods[pod].isActive(); });
    if (node.eligibility == Eligibility::None) {
        for (const PodId pod : active) {
            deletePod(frame().pods[pod], DeleteReason::Ineligible);
        }
        return;
    }
    if (active.empty()) {
        if (node.eligibility == Eligibility::NeedsPod && (node.pods.empty() || surges(workload))) {
            createOn(workload, state, id);
        }
        return;
    }
    // Of Pods that may not run side by side, one that is bound stays, and then the oldest.
    std::ranges::stable_partition(active,
                                  [&](PodId pod) { return frame().pods[pod].node.has_value(); });
    std::optional<PodId> updated;
    std::optional<PodId> old;
    for (const PodId pod : active) {
        std::optional<PodId>& kept =
            surges(workload) && frame().pods[pod].owner == workload.current ? updated : old;
        if (kept) {
            deletePod(frame().pods[pod], DeleteReason::Surplus);
        }
        kept = kept.value_or(pod);
    }
    if (updated && old &&
        (!frame().pods[*old].ready || isAvailableDaemon(frame().pods[*updated]))) {
        deletePod(frame().pods[*old], DeleteReason::Outdated);
    }
}

void DaemonSetController::updateNodeSets(const Workload& workload, State& state, NodeId id) const
{
    const NodeEntry& node = state.nodes[id];
    const auto [updated, old] = podsOn(workload, node);
    const bool isEligible = node.eligibility == Eligibility::NeedsPod;
    const bool hasOne = updated.size() + old.size() == 1;
    const bool isAvailable =
        !(updated.empty() && old.empty()) &&
        isAvailableDaemon(frame().pods[old.empty() ? updated.front() : old.front()]);
    include(state.done, id, isEligible && hasOne && old.empty() && isAvailable);
    include(state.unavailable, id, (isEligible || !node.pods.empty()) && !isAvailable);
    include(state.surging, id, updated.size() + old.size() > 1);
    include(state.oldAvailable, id, hasOne && updated.empty() && isAvailable);
    include(state.oldUnavailable, id, hasOne && updated.empty() && !isAvailable);
}

/// The first half of rollingUpdate. Kubernetes takes the nodes in no fixed order.
void DaemonSetController::replaceWithoutSurge(const Workload& workload, State& state)
{
    const auto replaceOn = [&](NodeId node) {
        deletePod(frame().pods[podsOn(workload, state.nodes[node]).old.front()],
                  DeleteReason::Outdated);
        updateNodeSets(workload, state, node);
    };
    while (!state.oldUnavailable.empty()) {
        replaceOn(*state.oldUnavailable.begin());
    }
    const int allowed = std::max(workload.bounds().unavailable, 1);
    while (!state.oldAvailable.empty() && std::ssize(state.unavailable) < allowed) {
        replaceOn(*state.oldAvailable.begin());
    }
}

/// The second half of rollingUpdate. An old Pod that is unavailable is replaced whatever maxSurge
/// says, and one on a node that takes no new Pod goes once enough others are available.
void DaemonSetController::replaceWithSurge(const Workload& workload, State& state)
{
    auto allowed = std::max(workload.bounds().surge, 1) - std::ssize(state.surging);
    const auto replaceOn = [&](NodeId node) {
        if (state.eligible.contains(node)) {
            createOn(workload, state, node);
        } else {
            deletePod(frame().pods[podsOn(workload, state.nodes[node]).old.front()],
                      DeleteReason::Ineligible);
        }
        updateNodeSets(workload, state, node);
    };
    for (const NodeId node : std::set(state.oldUnavailable)) {
        replaceOn(node);
    }
    const auto availableNodes = [&] {
        return std::ranges::count_if(state.nodes, [&](const auto& entry) {
            return !entry.second.pods.empty() && !state.unavailable.contains(entry.first);
        });
    };

    const bool hasLeftovers =
        workload.counts.active() - std::ssize(state.surging) > workload.desired();
    for (auto next = state.oldAvailable.begin();
         next != state.oldAvailable.end() && (allowed > 0 || hasLeftovers);) {
        const NodeId node = *next++;
        sim().chargeWork(state.eligible.contains(node) ? 1 : state.nodes.size());
        if (state.eligible.contains(node) ? allowed-- > 0 : availableNodes() > workload.desired()) {
            replaceOn(node);
        }
    }
    // A node that has just got a Pod beside an unready one must be looked at again.
    if (!state.changed.empty()) {
        sim().wake(WorkKind::DaemonSet, workload.id);
    }
}

void DaemonSetController::createOn(const Workload& workload, State& state, NodeId id)
{
    if (state.refused.empty() &&
        createPod(*workload.current, podName(workload.name(), state.podsNamed), state.pod,
                  {.node = id})) {
        ++state.podsNamed;
    } else {
        state.refused.insert(id);
    }
}

RolloutWait DaemonSetController::waitOf(const Workload& workload)
{
    const State& state = m_states[workload.id];
    if (state.done.size() == state.eligible.size()) {
        return RolloutWait::None;
    }
    if (state.oldAvailable.empty() && state.oldUnavailable.empty()) {
        return RolloutWait::NewPods;
    }
    return workload.object->strategy == Strategy::OnDelete ? RolloutWait::Deletion
                                                           : RolloutWait::Bounds;
}

} // namespace rollscope::kubernetes
