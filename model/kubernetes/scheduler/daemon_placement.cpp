#include "model/kubernetes/scheduler/daemon_placement.h"

#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace rollscope::kubernetes {

std::shared_ptr<PodTemplate> daemonPodTemplate(const PodTemplate& written)
{
    using enum TaintEffect;
    std::vector<std::pair<std::string, TaintEffect>> added{
        {"not-ready", NoExecute},      {"unreachable", NoExecute},
        {"disk-pressure", NoSchedule}, {"memory-pressure", NoSchedule},
        {"pid-pressure", NoSchedule},  {"unschedulable", NoSchedule}};
    if (written.tree.at({"spec", "hostNetwork"}).asBool()) {
        added.emplace_back("network-unavailable", NoSchedule);
    }
    auto pod = std::make_shared<PodTemplate>(written);
    const std::span<const Value> own = written.tree.at({"spec", "tolerations"}).items();
    std::vector<Value> trees(own.begin(), own.end());
    for (const auto& [name, effect] : added) {
        const Toleration toleration{"node.kubernetes.io/" + name, std::nullopt, effect,
                                    std::nullopt};
        const Value tree = mapOfLabels({{"key", toleration.key},
                                        {"operator", "Exists"},
                                        {"effect", std::string(effectName(effect))}});
        std::erase_if(pod->placement.tolerations, [&](const Toleration& each) {
            return each.key == toleration.key && each.effect == toleration.effect;
        });
        std::erase_if(trees, [&](const Value& each) {
            return each["key"] == tree["key"] && each["effect"] == tree["effect"];
        });
        pod->placement.tolerations.push_back(toleration);
        trees.push_back(tree);
    }
    pod->tree = pod->tree.withAt({"spec", "tolerations"}, Value::list(std::move(trees)));
    return pod;
}

Eligibility eligibilityOf(const Placement& placement, const Node& node)
{
    const auto evicts = [&](const Taint& taint) {
        return taint.effect == TaintEffect::NoExecute && !placement.tolerates(taint);
    };
    if ((!placement.nodeName.empty() && placement.nodeName != node.meta.name) ||
        unmetNodeRequirement(placement, node) || std::ranges::any_of(node.taints, evicts)) {
        return Eligibility::None;
    }
    return untoleratedTaint(placement, node) != nullptr ? Eligibility::KeepsPod
                                                        : Eligibility::NeedsPod;
}

DaemonSetCounts daemonSetCounts(const Frame& frame, const Workload& set)
{
    std::vector<const Pod*> oldest(frame.nodes.size());
    for (const Pod* pod : podsOf(frame, set)) {
        const Pod*& known = oldest[indexOf(*pod->slot.node)];
        if (known == nullptr ||
            std::pair(!pod->node, pod->id) < std::pair(!known->node, known->id)) {
            known = pod;
        }
    }
    const auto wanted = daemonPodTemplate(*set.object->podTemplate);
    DaemonSetCounts counts;
    for (const NodeState& node : frame.nodes) {
        const Pod* pod = oldest[indexOf(node.id)];
        if (node.deleted ||
            eligibilityOf(wanted->placement, *node.object) != Eligibility::NeedsPod) {
            counts.misscheduled += pod != nullptr ? 1 : 0;
            continue;
        }
        ++counts.desired;
        if (pod != nullptr) {
            ++counts.scheduled;
            counts.ready += pod->ready ? 1 : 0;
            counts.available += pod->ready && pod->available ? 1 : 0;
            counts.updated += pod->owner == set.current ? 1 : 0;
        }
    }
    return counts;
}

} // namespace rollscope::kubernetes
