#include "model/input/observed/observed_nodes.h"

#include "model/input/fitted_cluster.h"
#include "model/input/node_pools.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/scheduler/daemon_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace rollscope::input {

namespace {

/// A Pod's stay on a node.
struct Tenancy {
    const PodTemplate* podTemplate = nullptr;
    Time from = 0s;
    Time to = never;

    Amount request(std::string_view resource) const
    {
        return resource == podsResource ? 1 : podTemplate->requests.of(resource);
    }
};

std::map<std::string, std::vector<Tenancy>> tenanciesOf(const Track& track)
{
    std::map<std::string, std::vector<Tenancy>> byNode;
    for (const auto& [key, workload] : track.observed->workloads) {
        for (const ObservedPod& pod : workload.pods) {
            if (!pod.node.empty()) {
                byNode[pod.node].push_back({workload.revisions[pod.revision].podTemplate.get(),
                                            pod.bound.value_or(never), pod.gone.value_or(never)});
            }
        }
    }
    for (const Object& object : track.objects) {
        const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
        if (pod != nullptr && (*pod)->wasAdmitted()) {
            byNode[(*pod)->podTemplate->placement.nodeName].push_back({(*pod)->podTemplate.get()});
        }
    }
    return byNode;
}

Amount usedAt(std::span<const Tenancy> tenancies, std::string_view resource, Time time)
{
    Amount used = 0;
    for (const Tenancy& tenancy : tenancies) {
        used += tenancy.from <= time && time < tenancy.to ? tenancy.request(resource) : 0;
    }
    return used;
}

Amount mostUsed(std::span<const Tenancy> tenancies, std::string_view resource)
{
    std::map<Time, Amount> changes;
    for (const Tenancy& tenancy : tenancies) {
        changes[tenancy.from] += tenancy.request(resource);
        changes[tenancy.to] -= tenancy.request(resource);
    }
    Amount used = 0;
    Amount most = 0;
    for (const auto& [at, change] : changes) {
        used += change;
        most = std::max(most, used);
    }
    return most;
}

/// A Pod for which the scheduler found too little of a resource.
struct Shortage {
    std::string resource;
    const PodTemplate* podTemplate = nullptr;
    Time at = 0s;
    std::string onlyNode; ///< of a DaemonSet's Pod
};

std::vector<Shortage> shortagesIn(const Observations& observed)
{
    std::vector<Shortage> shortages;
    std::set<std::pair<const PodTemplate*, std::string>> seen;
    for (const auto& [key, workload] : observed.workloads) {
        for (const ObservedPod& pod : workload.pods) {
            const PodTemplate* podTemplate = workload.revisions[pod.revision].podTemplate.get();
            const std::string node = workload.object().isScalable() ? "" : pod.node;
            if (pod.unschedulable && (observed.isLog || !pod.bound) &&
                seen.emplace(podTemplate, node).second) {
                for (std::string& resource : lackingResources(pod.unschedulable->fact)) {
                    shortages.push_back({std::move(resource), podTemplate,
                                         observed.isLog ? pod.unschedulable->at : observed.end,
                                         node});
                }
            }
        }
    }
    return shortages;
}

} // namespace

NodeList nodesNamedByPods(const Track& track, const NodeList& generated)
{
    const auto byNode = tenanciesOf(track);
    checkNodeCount(std::ssize(byNode), {});
    NodeList nodes;
    for (const auto& [name, tenancies] : byNode) {
        const Node& pattern = *generated[nodes.size() % generated.size()];
        Labels labels = pattern.meta.labels;
        Resources room = pattern.allocatable;
        Resources needed;
        needed.set(podsResource, 0);
        for (const Tenancy& tenancy : tenancies) {
            needed.raiseTo(tenancy.podTemplate->requests);
            for (const auto& [key, value] : tenancy.podTemplate->placement.nodeSelector) {
                labels[key] = value;
            }
        }
        for (const auto& [resource, largest] : needed) {
            room.set(resource,
                     std::max(room.of(resource), mostUsed(tenancies, resource) + largest));
        }
        labels.erase(hostnameLabel);
        Labels allocatable;
        for (const auto& [resource, amount] : room) {
            allocatable[resource] = quantityText(resource, amount);
        }
        const auto taint = [](const char* effect) {
            return mapOfLabels({{"key", unreachableTaintKey}, {"effect", effect}});
        };
        const Value taints = track.observed->unreachableNodes.contains(name)
                                 ? Value::list({taint("NoSchedule"), taint("NoExecute")})
                                 : Value();
        Problems invalid;
        if (auto node = readNode(
                nodeTree(Value::string(name), mapOf({{"taints", taints},
                                                     {"labels", mapOfLabels(labels)},
                                                     {"allocatable", mapOfLabels(allocatable)}})),
                invalid)) {
            nodes.push_back(std::move(node));
        }
    }
    const bool hasAllNodes = std::ranges::any_of(track.observed->workloads, [](const auto& entry) {
        return !entry.second.object().isScalable() ||
               std::ranges::any_of(entry.second.pods, [](const ObservedPod& pod) {
                   return pod.unschedulable.has_value();
               });
    });
    for (std::size_t index = nodes.size();
         index < generated.size() && (!hasAllNodes || byNode.empty()); ++index) {
        if (!byNode.contains(generated[index]->meta.name)) {
            nodes.push_back(generated[index]);
        }
    }
    return nodes;
}

std::optional<Note> reserveRoomForUnlistedPods(Track& track)
{
    const std::vector<Shortage> shortages = shortagesIn(*track.observed);
    if (shortages.empty()) {
        return std::nullopt;
    }
    auto byNode = tenanciesOf(track);
    std::vector<std::string> filled;
    for (auto& node : track.nodes) {
        const std::vector<Tenancy>& tenancies = byNode[node->meta.name];
        Resources taken;
        const auto room = [&](const Shortage& shortage) {
            return usedAt(tenancies, shortage.resource, shortage.at) +
                   Tenancy{shortage.podTemplate}.request(shortage.resource);
        };
        for (const Shortage& shortage : shortages) {
            const bool isCandidate =
                shortage.onlyNode.empty()
                    ? eligibilityOf(shortage.podTemplate->placement, *node) == Eligibility::NeedsPod
                    : shortage.onlyNode == node->meta.name;
            const bool fits = std::ranges::all_of(shortages, [&](const Shortage& each) {
                return each.podTemplate != shortage.podTemplate ||
                       room(each) <= node->allocatable.of(each.resource) - taken.of(each.resource);
            });
            if (isCandidate && fits) {
                const Amount left = std::max(mostUsed(tenancies, shortage.resource),
                                             usedAt(tenancies, shortage.resource, shortage.at));
                taken.set(shortage.resource,
                          node->allocatable.of(shortage.resource) -
                              std::max(left, std::min(room(shortage) - 1,
                                                      left + (room(shortage) - left) / 2)));
            }
        }
        if (taken.empty()) {
            continue;
        }
        filled.push_back(node->meta.name);
        const auto smaller = std::make_shared<Node>(*node);
        smaller->allocatable -= taken;
        node = smaller;
    }
    if (filled.empty()) {
        return std::nullopt;
    }
    return Note{.kind = Note::Kind::Inferred,
                .text = fmt::format(
                    "Inferred from the {}: the scheduler found too little {}, so on {} the room "
                    "that looks free is left out. "
                    "For the real figures, add the output of kubectl get nodes,pods -A -o yaml.",
                    track.observed->noun(), resourceNoun(shortages.front().resource),
                    joinNames(filled, 3))};
}

} // namespace rollscope::input
