#include "model/kubernetes/controllers/scheduling_queue.h"

#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/scheduler/preemption.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

/// Whether a track has many workloads on generated nodes, and only their requests decide where they
/// fit. Scoring every node for each of their Pods at t = 0 would be slow, on nodes that are
/// invented anyway.
bool isAnyNodeAsGood(const Track& track)
{
    constexpr std::size_t manyWorkloads = 100;
    const auto hasRule = [](const std::shared_ptr<const PodTemplate>& pod) {
        const Placement& rules = pod->placement;
        return !rules.nodeAffinity.empty() || !rules.podAffinity.empty() ||
               !rules.podAntiAffinity.empty() || !rules.nodeSelector.empty() ||
               !rules.nodeName.empty() || !rules.spread.empty() || !pod->claims.empty();
    };
    return track.nodesAreGenerated && !track.observed && track.demands.size() > manyWorkloads &&
           std::ranges::none_of(track.demands, [&](const PeakDemands::value_type& entry) {
               return entry.second.isPerNode ||
                      std::ranges::any_of(entry.second.templates, hasRule) ||
                      !hostPortsOf(entry.second).empty();
           });
}

} // namespace

void SchedulingQueue::notice(const Event& event)
{
    const bool movesPod = event.as<PodBound>() != nullptr || event.as<PodDeleted>() != nullptr ||
                          event.as<PodRemoved>() != nullptr;
    const bool writesObject =
        event.as<NodeWritten>() != nullptr || event.as<ObjectWritten>() != nullptr;
    if (const auto* written = event.as<ObjectWritten>(); written != nullptr && sim().isSetup()) {
        const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&written->object);
        if (pod != nullptr && (*pod)->wasAdmitted()) {
            m_admitted.insert((*pod)->podTemplate.get());
        }
    }
    if (writesObject) {
        m_scheduler.noteObjectsChanged();
    } else if (movesPod && frame().pods[*podOf(event)].node) {
        m_scheduler.notePodsChanged(*frame().pods[*podOf(event)].node);
    } else if (event.as<PodCreated>() == nullptr && event.as<PodEdited>() == nullptr &&
               // The room that was kept for a Pod may be free again.
               !(movesPod && frame().pods[*podOf(event)].unschedulable &&
                 outranksSomePod(frame(), frame().pods[*podOf(event)]))) {
        return;
    }
    if ((movesPod || writesObject) && event.as<PodBound>() == nullptr && !sim().isSetup()) {
        m_lastClusterChange = event.id;
    }
    if (!frame().pendingPods.empty()) {
        sim().wake(WorkKind::Scheduler, 0);
    }
}

void SchedulingQueue::act()
{
    if (sim().takeDue<int>(WorkKind::Scheduler).empty()) {
        return;
    }
    Failures failures;
    const std::vector<PodId> waiting = queueOrder(frame());
    sim().chargeWork(waiting.size());
    for (const PodId id : waiting) {
        if (sim().isSetup() && frame().pods[id].created != setupTime) {
            // A dump's Pods stay as they are until t = 0.
            sim().workQueue().set(WorkKind::Scheduler, 0, 0s);
        } else {
            attempt(frame().pods[id], failures);
        }
    }
}

void SchedulingQueue::attempt(const Pod& pod, Failures& failures)
{
    Failure& known = failures[{pod.podTemplate.get(), pod.slot.node}];
    if (!known.fit || m_scheduler.fitsNominatedNode(pod)) {
        known.fit = tryToBind(pod);
    }
    if (!known.fit) {
        failures.clear();
        return;
    }
    const std::shared_ptr<const FitFailure> failure = known.fit;
    std::optional<NodeId> nominated;
    if (pod.nominatedNode && awaitsVictims(frame(), pod, m_scheduler.filtersFor(pod))) {
        nominated = pod.nominatedNode;
    } else if (!known.cannotPreempt || pod.nominatedNode) {
        if (tryToPreempt(pod, failure)) {
            failures.clear();
            return;
        }
        known.cannotPreempt = true;
    }
    const bool losesNomination = pod.nominatedNode != nominated;
    if (!pod.unschedulable || *pod.unschedulable != *failure || losesNomination) {
        const bool hadWaited = pod.unschedulable != nullptr;
        sim().record(PodUnschedulable{pod.id, failure, hadWaited, nominated},
                     hadWaited ? m_lastClusterChange : std::nullopt);
    }
    if (losesNomination) {
        failures.clear();
        sim().wake(WorkKind::Scheduler, 0);
    }
}

/// Nominates a node and deletes the victims there (prepareCandidate). False if no node would do.
bool SchedulingQueue::tryToPreempt(const Pod& pod, const std::shared_ptr<const FitFailure>& failure)
{
    if (!outranksSomePod(frame(), pod)) {
        return false;
    }
    // No Pod that a scenario gives is lost before the run begins.
    if (sim().isSetup()) {
        sim().workQueue().set(WorkKind::Scheduler, 0, 0s);
        return false;
    }
    const PreemptionPlan plan = planPreemption(frame(), pod, m_scheduler.filtersFor(pod));
    sim().chargeWork(plan.workUnits);
    if (plan.candidates.empty()) {
        return false;
    }
    const PreemptionCandidate& chosen = plan.candidates.front();
    Preemption preemption{chosen.victims, {}};
    if (const auto others = frame().nominatedPods.find(chosen.node);
        others != frame().nominatedPods.end()) {
        std::ranges::copy_if(
            others->second, std::back_inserter(preemption.displaced),
            [&](PodId id) { return frame().pods[id].priority() < pod.priority(); });
    }
    const bool hadWaited = pod.unschedulable != nullptr;
    const EventId decision =
        sim().record(PodUnschedulable{pod.id, failure, hadWaited, chosen.node,
                                      std::make_shared<const Preemption>(std::move(preemption))},
                     hadWaited ? m_lastClusterChange : std::nullopt);
    for (const PodId victim : chosen.victims) {
        if (frame().pods[victim].isActive()) {
            sim().record(PodDeleted{victim, DeleteReason::Preempted,
                                    frame().pods[victim].podTemplate->gracePeriod, pod.id},
                         decision);
        }
    }
    return true;
}

/// Takes the nodes in turn, if any is as good as another and the next has room.
bool SchedulingQueue::bindToNextNode(const Pod& pod)
{
    if (!m_isAnyNodeAsGood) {
        m_isAnyNodeAsGood = isAnyNodeAsGood(frame().track());
    }
    if (!*m_isAnyNodeAsGood) {
        return false;
    }
    const NodeState& node =
        frame().nodes[static_cast<NodeId>(indexOf(pod.id) % frame().nodes.size())];
    const bool hasRoom =
        node.free(podsResource) > 0 &&
        std::ranges::all_of(pod.podTemplate->requests, [&](const Resources::Entry& request) {
            return request.amount <= node.free(request.name);
        });
    if (hasRoom) {
        sim().record(PodBound{.pod = pod.id, .node = node.id});
    }
    return hasRoom;
}

/// If the real scheduler found no node for a revision and the model finds one at its first attempt,
/// the reason is in objects that were not given. The revision's Pods then stay Pending.
std::shared_ptr<const FitFailure> SchedulingQueue::unexplainedFailure(const Pod& pod, bool fits)
{
    if (!pod.owner || !frame().track().observed) {
        return nullptr;
    }
    // A lack of room has been taken off the track's nodes already.
    if (pod.unschedulable && !pod.unschedulable->reported.empty() &&
        lackingResources(pod.unschedulable->reported).empty()) {
        m_unexplained.try_emplace(*pod.owner, fits ? pod.unschedulable : nullptr);
    }
    const auto found = m_unexplained.find(*pod.owner);
    return found != m_unexplained.end() ? found->second : nullptr;
}

/// Binds the Pod, or returns why it cannot be bound.
std::shared_ptr<const FitFailure> SchedulingQueue::tryToBind(const Pod& pod)
{
    const bool hadWaited = pod.unschedulable != nullptr;
    if (frame().track().hasUnlimitedRoom) {
        sim().record(PodBound{.pod = pod.id, .node = NodeId{}});
        return nullptr;
    }
    if (sim().isSetup() && bindToNextNode(pod)) {
        return nullptr;
    }

    const int nodes = static_cast<int>(frame().nodes.size());
    if (const std::string& named = pod.podTemplate->placement.nodeName; !named.empty()) {
        if (const NodeState* node = frame().findNode(named)) {
            return bindToNamedNode(pod, *node);
        }
    }

    const NodeId firstNode = m_resumeAt;
    ScheduleResult decision = m_scheduler.schedule(pod, firstNode);
    m_resumeAt = decision.resumeAt;
    // Filtering and scoring a node costs about ten times what ranking a Pod does.
    // A Pod with an ordinal has a template of its own, for which every node is observed anew.
    sim().chargeWork(10 * static_cast<std::size_t>(
                              decision.node && !pod.slot.ordinal ? decision.feasibleNodes : nodes) +
                     (decision.node && pod.nominatedNode ? 0 : 20 * frame().nominatedPods.size()));
    if (auto reported = unexplainedFailure(pod, decision.node.has_value())) {
        return reported;
    }

    if (!decision.node) {
        return std::make_shared<const FitFailure>(std::move(decision.failure));
    }
    sim().record(PodBound{pod.id, *decision.node, firstNode, decision.feasibleNodes,
                          decision.tieBroken, hadWaited},
                 hadWaited ? m_lastClusterChange : std::nullopt);
    return nullptr;
}

std::shared_ptr<const FitFailure> SchedulingQueue::bindToNamedNode(const Pod& pod,
                                                                   const NodeState& node)
{
    if (!m_admitted.contains(pod.podTemplate.get())) {
        sim().chargeWork(10 + node.pods.size());
        if (std::optional<FitFailure> failure = checkNamedNode(frame(), *pod.podTemplate, node)) {
            return std::make_shared<const FitFailure>(std::move(*failure));
        }
    }
    sim().record(
        PodBound{.pod = pod.id, .node = node.id, .hadWaited = pod.unschedulable != nullptr});
    return nullptr;
}

} // namespace rollscope::kubernetes
