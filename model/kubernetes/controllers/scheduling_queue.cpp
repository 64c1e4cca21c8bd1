#include "model/kubernetes/controllers/scheduling_queue.h"

#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::kubernetes {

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
    } else if (event.as<PodCreated>() == nullptr) {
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
        attempt(frame().pods[id], failures);
    }
}

void SchedulingQueue::attempt(const Pod& pod, Failures& failures)
{
    auto& failure = failures[pod.podTemplate.get()];
    if (!failure) {
        failure = tryToBind(pod);
    }
    if (!failure) {
        failures.clear();
    } else if (!pod.unschedulable || *pod.unschedulable != *failure) {
        const bool hadWaited = pod.unschedulable != nullptr;
        sim().record(PodUnschedulable{pod.id, failure, hadWaited},
                     hadWaited ? m_lastClusterChange : std::nullopt);
    }
}

/// Binds the Pod, or returns why it cannot be bound.
std::shared_ptr<const FitFailure> SchedulingQueue::tryToBind(const Pod& pod)
{
    const bool hadWaited = pod.unschedulable != nullptr;
    if (frame().track().hasUnlimitedRoom) {
        sim().record(PodBound{.pod = pod.id, .node = NodeId{}});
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
    sim().chargeWork(10 * static_cast<std::size_t>(decision.node ? decision.feasibleNodes : nodes));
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
