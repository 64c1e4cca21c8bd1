#include "model/kubernetes/controllers/node_autoscaler.h"

#include "model/base/limits.h"
#include "model/kubernetes/scheduler/framework.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>
#include <utility>

namespace rollscope::kubernetes {
namespace {

/// A copy of the cluster with nodes that have not joined yet, to try Pods on those.
class TrialCluster {
public:
    explicit TrialCluster(Simulation& simulation) : m_sim(simulation), m_frame(simulation.frame())
    {
        m_sim.chargeWork(m_frame.pods.size() + m_frame.nodes.size());
        for (const UpcomingNode& upcoming : m_frame.upcomingNodes) {
            add(upcoming.object);
        }
    }

    /// Puts the Pod on the first new node that has room for it.
    bool place(const Pod& pod)
    {
        if (m_template != pod.podTemplate.get()) {
            m_template = pod.podTemplate.get();
            m_sim.chargeWork(10 * m_frame.nodes.size());
            m_filters.emplace(m_frame, *m_template);
            m_filters->observeAll();
            for (const NodeInfo& node : m_nodes) {
                m_filters->observe(node);
            }
        }
        m_sim.chargeWork(m_nodes.size());
        const auto node = std::ranges::find_if(
            m_nodes, [&](const NodeInfo& each) { return m_filters->passes(each.id); });
        if (node != m_nodes.end()) {
            node->add(*m_template, pod.id, 1);
            m_filters->observe(*node);
        }
        return node != m_nodes.end();
    }

    /// Keeps the node only if the Pod fits on it.
    bool placeOn(const std::shared_ptr<const Node>& node, const Pod& pod)
    {
        add(node);
        if (place(pod)) {
            return true;
        }
        // Without labels, it is in no topology domain.
        m_frame.nodes[m_nodes.back().id].object = std::make_shared<const Node>();
        m_nodes.pop_back();
        m_template = nullptr;
        return false;
    }

private:
    void add(const std::shared_ptr<const Node>& node)
    {
        const NodeId id = m_frame.nodes.nextId();
        m_frame.addNode(node);
        m_nodes.emplace_back(m_frame, id);
        m_template = nullptr;
    }

    Simulation& m_sim;
    Frame m_frame;
    std::list<NodeInfo> m_nodes;
    const PodTemplate* m_template = nullptr; ///< the one that m_filters is for
    std::optional<FilterChain> m_filters;
};

} // namespace

void NodeAutoscaler::notice(const Event& event)
{
    m_mayNeedNodes |= event.as<PodUnschedulable>() != nullptr || event.as<NodeWritten>() != nullptr;
}

void NodeAutoscaler::addNodes()
{
    if (sim().takeDue<int>(WorkKind::NodeAutoscaler).empty()) {
        return;
    }
    Time next = never;
    for (const UpcomingNode& upcoming : std::vector(frame().upcomingNodes)) {
        if (upcoming.due > now()) {
            next = std::min(next, upcoming.due);
            continue;
        }
        sim().record(NodeWritten{.node = frame().nodes.nextId(),
                                 .object = upcoming.object,
                                 .isProvisioned = true},
                     m_requests.at(upcoming.object->meta.name));
    }
    sim().workQueue().set(WorkKind::NodeAutoscaler, 0, next);
}

void NodeAutoscaler::requestNodes()
{
    const std::vector<NodeGroup>& groups = frame().track().nodeGroups;
    if (sim().isSetup() || !std::exchange(m_mayNeedNodes, false) || groups.empty() ||
        frame().pendingPods.empty()) {
        return;
    }
    TrialCluster trial(sim());
    std::set<const PodTemplate*> unhelped;
    for (const PodId id : queueOrder(frame())) {
        const Pod& pod = frame().pods[id];
        if (!pod.unschedulable || pod.nominatedNode || pod.slot.node ||
            !pod.podTemplate->placement.nodeName.empty() ||
            unhelped.contains(pod.podTemplate.get()) || trial.place(pod)) {
            continue;
        }
        unhelped.insert(pod.podTemplate.get());
        for (std::size_t group = 0; group < groups.size(); ++group) {
            const auto node = canGrow(group) ? nextNodeOf(group) : nullptr;
            if (node && trial.placeOn(node, pod)) {
                m_added[group].push_back(node->meta.name);
                m_requests[node->meta.name] = sim().record(
                    NodeRequested{id, {node, group, now(), now() + groups[group].provisionTime}});
                unhelped.erase(pod.podTemplate.get());
                break;
            }
        }
    }
    if (!frame().upcomingNodes.empty()) {
        sim().workQueue().set(WorkKind::NodeAutoscaler, 0,
                              std::ranges::min(frame().upcomingNodes, {}, &UpcomingNode::due).due);
    }
}

bool NodeAutoscaler::canGrow(std::size_t group) const
{
    const auto counts = [&](const std::string& name) {
        const NodeState* node = frame().findNode(name);
        return node == nullptr || !node->deleted;
    };
    const NodeGroup& given = frame().track().nodeGroups[group];
    const auto added = m_added.find(group);
    const auto size = std::ranges::count_if(given.members, counts) +
                      (added == m_added.end() ? 0 : std::ranges::count_if(added->second, counts));
    sim().chargeWork(static_cast<std::size_t>(size));
    return size < given.maxCount &&
           std::ssize(frame().nodes) + std::ssize(frame().upcomingNodes) < limits::nodes;
}

std::shared_ptr<const Node> NodeAutoscaler::nextNodeOf(std::size_t group) const
{
    const NodeGroup& given = frame().track().nodeGroups[group];
    const auto added = m_added.find(group);
    std::size_t number = given.members.size() + (added == m_added.end() ? 0 : added->second.size());
    auto node = std::make_shared<Node>(*given.pattern);
    std::string& name = node->meta.name;
    do {
        name = fmt::format("{}-{}", given.name, ++number);
    } while (frame().findNode(name) != nullptr || m_requests.contains(name));
    node->meta.labels[hostnameLabel] = name;
    node->tree = node->tree.withAt({"metadata", "name"}, Value::string(name))
                     .withAt({"metadata", "labels", hostnameLabel}, Value::string(name));
    return node;
}

} // namespace rollscope::kubernetes
