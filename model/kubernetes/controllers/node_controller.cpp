#include "model/kubernetes/controllers/node_controller.h"

#include "model/kubernetes/cluster/disruption.h"

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

bool isUnreachableTaint(const Taint& taint)
{
    // Only a dump's nodes have the second.
    return taint.key == unreachableTaintKey || taint.key == notReadyTaintKey;
}

/// How long a Pod tolerates a NoExecute taint. `never` means without limit.
Duration toleratedFor(const Placement& placement, const Taint& taint)
{
    for (const Toleration& toleration : placement.tolerations) {
        if (toleration.tolerates(taint)) {
            return toleration.lasts.value_or(never);
        }
    }
    return isUnreachableTaint(taint) ? defaultUnreachableToleration : 0s;
}

Value unreachableTaintTree(const char* effect)
{
    return Value::map(
        {{"key", Value::string(unreachableTaintKey)}, {"effect", Value::string(effect)}});
}

} // namespace

void NodeController::notice(const Event& event)
{
    if (const auto* health = event.as<NodeHealthChanged>()) {
        if (!sim().isSetup()) {
            m_causes[health->node] = event.id;
        }
        // Recheck the other failed nodes too: eviction stops when all nodes are unreachable.
        for (const NodeState& node : frame().nodes) {
            if (node.id == health->node || frame().isDown(node.id)) {
                sim().wake(WorkKind::Node, node.id);
            }
        }
    } else if (const auto* written = event.as<NodeWritten>()) {
        if (!sim().isSetup()) {
            m_causes[written->node] = event.id;
        }
        sim().wake(WorkKind::Node, written->node);
    } else if (const auto* bound = event.as<PodBound>()) {
        if (!frame().nodes[bound->node].object->taints.empty()) {
            sim().wake(WorkKind::Node, bound->node);
        }
    }
}

void NodeController::act()
{
    for (const NodeId id : sim().takeDue<NodeId>(WorkKind::Node)) {
        const Time noticed = monitorNodeHealth(frame().nodes[id]);
        sim().workQueue().set(WorkKind::Node, id,
                              std::min(noticed, evictTainted(frame().nodes[id])));
    }
}

/// Mirrors monitorNodeHealth. Returns when to look again.
Time NodeController::monitorNodeHealth(const NodeState& node)
{
    if (!m_causes.contains(node.id)) {
        return never;
    }
    const EventId cause = m_causes[node.id];
    if (!frame().isDown(node.id) && node.healthSince == now() &&
        std::ranges::any_of(node.object->taints, isUnreachableTaint)) {
        setUnreachableTaints(node, false, cause);
    }
    const auto silent = frame().simulator.silentSince.find(node.id);
    if (silent == frame().simulator.silentSince.end()) {
        return never;
    }
    if (now() < silent->second + nodeMonitorGrace) {
        return silent->second + nodeMonitorGrace;
    }
    const EventId noticed =
        sim().record(NodeHealthChanged{node.id, NodeHealth::Unreachable}, cause);
    setUnreachableTaints(node, true, noticed);
    for (const PodId pod : node.pods) {
        if (frame().pods[pod].ready) {
            sim().record(ReadinessChanged{pod, false}, noticed);
        }
    }
    return never;
}

/// Returns when the next toleration runs out.
Time NodeController::evictTainted(const NodeState& node)
{
    const std::map<std::string, Time> known = std::exchange(m_taintedSince[node.id], {});
    const auto cause = m_causes.contains(node.id) ? std::optional(m_causes[node.id]) : std::nullopt;
    Time next = never;
    for (const Taint& taint : node.object->taints) {
        if (taint.effect != TaintEffect::NoExecute) {
            continue;
        }
        const auto seen = known.find(taint.text());
        const bool isLost = node.unreachable && isUnreachableTaint(taint);
        const Time added = isLost ? node.healthSince : cause ? now() : setupTime;
        const Time since = m_taintedSince[node.id][taint.text()] =
            seen == known.end() ? added : seen->second;
        // If all nodes are unreachable, Kubernetes suspects the control plane and evicts nothing.
        if (isUnreachableTaint(taint) &&
            std::ranges::all_of(frame().nodes, &NodeState::unreachable)) {
            continue;
        }
        for (const PodId id : node.pods) {
            const Pod& pod = frame().pods[id];
            const Duration tolerated = toleratedFor(pod.podTemplate->placement, taint);
            const Time exposed = std::max(since, pod.bound);
            // A Pod and a taint that both existed before t = 0 are assumed to be compatible.
            if (pod.deleted || tolerated == never || (exposed < 0s && !isLost)) {
                continue;
            }
            if (const Time due = exposed + tolerated; due > now()) {
                next = std::min(next, due);
            } else if (!isStaticPod(frame(), pod)) {
                sim().record(PodDeleted{id, DeleteReason::Tainted, pod.podTemplate->gracePeriod},
                             cause);
            }
        }
    }
    return next;
}

void NodeController::setUnreachableTaints(const NodeState& node, bool tainted,
                                          std::optional<EventId> cause)
{
    auto object = std::make_shared<Node>(*node.object);
    const auto written = object->tree.at({"spec", "taints"}).items();
    std::vector<Value> trees(written.begin(), written.end());
    std::erase_if(object->taints, isUnreachableTaint);
    std::erase_if(trees,
                  [](const Value& tree) { return isUnreachableTaint({tree["key"].text()}); });
    if (tainted) {
        object->taints.push_back({unreachableTaintKey, {}, TaintEffect::NoSchedule});
        object->taints.push_back({unreachableTaintKey, {}, TaintEffect::NoExecute});
        trees.push_back(unreachableTaintTree("NoSchedule"));
        trees.push_back(unreachableTaintTree("NoExecute"));
    }
    object->tree = object->tree.withAt({"spec", "taints"}, Value::list(std::move(trees)));
    sim().record(NodeWritten{node.id, std::move(object)}, cause);
}

} // namespace rollscope::kubernetes
