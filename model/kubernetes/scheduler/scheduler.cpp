#include "model/kubernetes/scheduler/scheduler.h"

#include "model/kubernetes/scheduler/framework.h"

#include <algorithm>
#include <functional>

namespace rollscope::kubernetes {

namespace {

/// Each remembered template costs memory for every node.
constexpr std::size_t rememberedTemplates = 32;

} // namespace

std::vector<PodId> queueOrder(const Frame& frame)
{
    std::vector<PodId> queue(frame.pendingPods.begin(), frame.pendingPods.end());
    std::erase_if(queue, [&](PodId id) { return frame.pods[id].isGated(); });
    const auto priority = [&](PodId id) { return frame.pods[id].priority(); };
    if (!std::ranges::is_sorted(queue, std::greater(), priority)) {
        std::ranges::stable_sort(queue, std::greater(), priority);
    }
    std::ranges::stable_partition(
        queue, [&](PodId id) { return !frame.pods[id].podTemplate->placement.nodeName.empty(); });
    return queue;
}

Scheduler::Scheduler(const Frame& frame) : m_frame(frame) {}

Scheduler::~Scheduler() = default;

Framework& Scheduler::frameworkFor(const Pod& pod)
{
    auto known = std::ranges::find_if(
        m_frameworks, [&](const auto& framework) { return framework->serves(pod); });
    if (known == m_frameworks.end()) {
        if (m_frameworks.size() == rememberedTemplates) {
            m_frameworks.pop_back();
        }
        known = m_frameworks.insert(m_frameworks.end(),
                                    std::make_unique<Framework>(m_frame, pod, m_nodes));
    }
    std::rotate(m_frameworks.begin(), known, known + 1);
    return *m_frameworks.front();
}

ScheduleResult Scheduler::schedule(const Pod& pod, NodeId firstNode)
{
    return frameworkFor(pod).runCycle(pod, firstNode);
}

bool Scheduler::fitsNominatedNode(const Pod& pod)
{
    return pod.nominatedNode && frameworkFor(pod).fitsNominatedNode(pod);
}

FilterChain& Scheduler::filtersFor(const Pod& pod)
{
    return frameworkFor(pod).filters();
}

void Scheduler::notePodsChanged(NodeId node)
{
    if (const auto known = m_nodes.find(node); known != m_nodes.end()) {
        NodeInfo& info = known->second;
        const std::vector<PodId>& pods = m_frame.nodes[node].pods;
        // A Pod that has just been bound is the last, so the others need not be counted again.
        if (std::ssize(pods) == info.used(podsResource) + 1) {
            const Pod& pod = m_frame.pods[pods.back()];
            info.add(*pod.podTemplate, pod.id, 1, pod.isActive());
        } else {
            m_nodes.erase(known);
        }
    }
    for (const auto& framework : m_frameworks) {
        framework->markChanged(node);
    }
}

void Scheduler::noteObjectsChanged()
{
    m_frameworks.clear();
    m_nodes.clear();
}

} // namespace rollscope::kubernetes
