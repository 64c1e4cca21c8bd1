#include "model/input/fitted_cluster.h"

#include "model/base/limits.h"
#include "model/input/node_pools.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::input {
namespace {

struct NodeDraft {
    const NodePool* pool = nullptr;
    std::string name; ///< empty unless a Pod selects the node by name
    Labels labels;
    ResourceTotals room;
    Amount givenGpus = 0;
    std::string requiredPod; ///< the selector of the missing Pod that this node is added for
};

Amount largestRequestIn(const NodePool& pool, std::string_view resource)
{
    Amount largest = 0;
    for (const PeakDemand* member : pool.members) {
        largest = std::max(largest, largestRequests(*member).of(resource));
    }
    return largest;
}

std::vector<std::string> namesAskedFor(const NodePool& pool)
{
    const bool asks = std::ranges::any_of(pool.requirements, [](const Requirement& each) {
        return each.key == hostnameLabel && each.op == Requirement::Operator::In;
    });
    return asks ? candidateLabelValues(pool.requirements, hostnameLabel, limits::nodes)
                : std::vector<std::string>();
}

std::vector<NodeDraft> draftPool(const NodePool& pool, int nodes)
{
    std::map<std::string, std::vector<std::string>> domains;
    int zones = 1;
    for (const auto& [key, count] : pool.domains) {
        checkNodeCount(count, {});
        if (key == hostnameLabel) {
            nodes = std::max(nodes, count);
        } else if (auto values = candidateLabelValues(pool.requirements, key, count);
                   !values.empty()) {
            zones = std::max<int>(zones, std::ssize(values));
            domains[key] = std::move(values);
        }
    }
    // Make the zones equal, or the smallest would limit an even spread.
    nodes = (nodes + zones - 1) / zones * zones;
    const std::vector<std::string> names = namesAskedFor(pool);
    nodes = names.empty() ? nodes : std::min<int>(nodes, std::ssize(names));
    checkNodeCount(nodes, {});

    std::vector<NodeDraft> drafts(nodes, {.pool = &pool,
                                          .labels = labelsSatisfying(pool.requirements),
                                          .room = roomPerNode(pool, nodes)});
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        drafts[index].name = names.empty() ? "" : names[index];
        drafts[index].labels.erase(hostnameLabel);
        for (const auto& [key, values] : domains) {
            drafts[index].labels[key] = values[index % values.size()];
        }
    }
    return drafts;
}

/// The pool that gets the given GPUs: the first whose Pods request them, or else the first pool.
const NodePool& poolForGpus(const std::vector<NodePool>& pools, const GpuSupply& supply)
{
    const auto found = std::ranges::find_if(
        pools, [&](const NodePool& pool) { return largestRequestIn(pool, supply.resource) > 0; });
    return found != pools.end() ? *found : pools.front();
}

int nodesForGpus(const NodePool& pool, const GpuSupply& supply)
{
    const Amount each = std::max<Amount>(largestRequestIn(pool, supply.resource), 1);
    const Amount perNode =
        std::max<Amount>(static_cast<Amount>(maxPerNode(supply.resource)) / each, 1) * each;
    return static_cast<int>((supply.count + perNode - 1) / perNode);
}

/// Distributes the GPUs round robin, one Pod's request at a time, so that few are unusable.
void distributeGpus(std::vector<NodeDraft>& drafts, const NodePool& firstPool,
                    const GpuSupply& supply)
{
    std::vector<std::pair<NodeDraft*, Amount>> takers;
    for (NodeDraft& draft : drafts) {
        const Amount each = largestRequestIn(*draft.pool, supply.resource);
        if (each > 0 || draft.pool == &firstPool) {
            takers.emplace_back(&draft, std::max<Amount>(each, 1));
        }
    }
    Amount left = supply.count;
    for (std::size_t turn = 0; left > 0; ++turn) {
        const auto& [draft, each] = takers[turn % takers.size()];
        draft->givenGpus += std::min(each, left);
        left -= std::min(each, left);
    }
    // Add enough of the other resources that GPUs are the only limit.
    for (const auto& taker : takers) {
        NodeDraft& draft = *taker.first;
        for (const PeakDemand* member : draft.pool->members) {
            const Resources requests = largestRequests(*member);
            const Amount pods = requests.of(supply.resource) > 0
                                    ? draft.givenGpus / requests.of(supply.resource)
                                    : 0;
            for (const auto& [resource, amount] : requests) {
                draft.room[resource] = std::max(
                    draft.room[resource], static_cast<double>(amount) * static_cast<double>(pods));
            }
        }
    }
}

/// Pods with no node selector can be scheduled to any pool, so every node gets room for some.
void addRoomForUnpinnedPods(std::vector<NodeDraft>& drafts)
{
    const auto open =
        std::ranges::find_if(drafts, [](const NodeDraft& draft) { return !draft.pool->isPinned; });
    if (open == drafts.end()) {
        return;
    }
    for (NodeDraft& draft : drafts) {
        for (const auto& [resource, amount] : open->room) {
            if (draft.pool != open->pool && !isExtendedResource(resource)) {
                draft.room[resource] += amount;
            }
        }
    }
}

void addRoomForDaemons(std::vector<NodeDraft>& drafts, const PeakDemands& demands)
{
    for (const auto& [name, demand] : demands) {
        if (!demand.isPerNode) {
            continue;
        }
        for (const auto& [resource, amount] : largestRequests(demand)) {
            for (NodeDraft& draft : drafts) {
                draft.room[resource] += static_cast<double>(amount) * demand.mostPods;
            }
        }
    }
}

/// Names the unnamed nodes, and merges nodes that have the same name.
std::vector<NodeDraft> namedDrafts(std::vector<NodeDraft> drafts)
{
    std::set<std::string> taken;
    for (const NodeDraft& draft : drafts) {
        taken.insert(draft.name);
    }
    std::vector<NodeDraft> named;
    std::map<std::string, std::size_t> positions;
    int number = 0;
    for (NodeDraft& draft : drafts) {
        while (draft.name.empty()) {
            const std::string name = fmt::format("node-{}", ++number);
            draft.name = taken.contains(name) ? "" : name;
        }
        const auto [position, isNew] = positions.try_emplace(draft.name, named.size());
        if (isNew) {
            named.push_back(std::move(draft));
            continue;
        }
        NodeDraft& first = named[position->second];
        first.labels.merge(draft.labels);
        first.givenGpus += draft.givenGpus;
        for (const auto& [resource, amount] : draft.room) {
            first.room[resource] += amount;
        }
    }
    return named;
}

std::shared_ptr<const Node> nodeOfDraft(const NodeDraft& draft,
                                        const std::optional<GpuSupply>& supply, Problems& problems)
{
    Resources machine = smallestMachineWith(draft.room);
    if (supply) {
        machine.set(supply->resource, draft.givenGpus);
    }
    Labels allocatable;
    for (const auto& [resource, amount] : machine) {
        allocatable[resource] = quantityText(resource, amount);
    }
    const Value entry =
        mapOf({{"labels", mapOfLabels(draft.labels)}, {"allocatable", mapOfLabels(allocatable)}});
    return readNode(nodeTree(Value::string(draft.name), entry), problems);
}

/// A Pod that a Pod affinity requires and that the input does not have.
struct RequiredPod {
    std::string namespaceName;
    Labels labels;
    std::set<std::string> podAffinityKeys;  ///< topology keys of the affinities that select it
    std::set<std::string> antiAffinityKeys; ///< topology keys of the anti-affinities that select it
};

/// The missing Pods, by selector. One Pod must match all the required terms of an affinity.
std::map<std::string, RequiredPod> missingRequiredPods(const PeakDemands& demands)
{
    std::vector<const PodTemplate*> owners;
    for (const auto& demand : demands) {
        for (const auto& owner : demand.second.templates) {
            if (owner->placement.nodeName.empty()) {
                owners.push_back(owner.get());
            }
        }
    }
    std::map<std::string, RequiredPod> missing;
    for (const PodTemplate* owner : owners) {
        const std::vector<PodAffinityTerm>& terms = owner->placement.podAffinity.required;
        const auto matchesAll = [&](const auto& other) {
            return std::ranges::all_of(terms, [&](const PodAffinityTerm& term) {
                return !term.selector || isMatchedBy(other.second, term, *owner);
            });
        };
        if (std::ranges::any_of(demands, matchesAll)) {
            continue;
        }
        Selector all;
        for (const PodAffinityTerm& term : terms) {
            std::ranges::copy(term.selector.value_or(Selector{}).requirements,
                              std::back_inserter(all.requirements));
        }
        RequiredPod& requiredPod = missing[all.text()];
        requiredPod.namespaceName = terms.front().namespaces.empty()
                                        ? owner->namespaceName
                                        : terms.front().namespaces.front();
        requiredPod.labels = labelsSatisfying(all.requirements);
        for (const PodAffinityTerm& term : terms) {
            requiredPod.podAffinityKeys.insert(term.topologyKey);
        }
    }
    for (auto& [selector, requiredPod] : missing) {
        const PeakDemand demand{{std::make_shared<const PodTemplate>(PodTemplate{
            .namespaceName = requiredPod.namespaceName, .labels = requiredPod.labels})}};
        for (const PodTemplate* owner : owners) {
            for (const PodAffinityTerm& term : owner->placement.podAntiAffinity.required) {
                if (isMatchedBy(demand, term, *owner)) {
                    requiredPod.antiAffinityKeys.insert(term.topologyKey);
                }
            }
        }
    }
    return missing;
}

/// Adds separate nodes for a missing Pod that an anti-affinity selects, one in each domain that
/// needs it. If an affinity and an anti-affinity use the same key, the domains are doubled.
void addNodesFor(std::vector<NodeDraft>& drafts, const std::string& selector,
                 const RequiredPod& requiredPod)
{
    const bool needsEveryNode =
        requiredPod.podAffinityKeys.contains(hostnameLabel) ||
        std::ranges::any_of(requiredPod.podAffinityKeys, [&](const std::string& key) {
            return requiredPod.antiAffinityKeys.contains(key);
        });
    std::set<Labels> domains;
    for (NodeDraft draft : std::vector(drafts)) {
        Labels domain = draft.labels;
        std::erase_if(domain, [&](const auto& label) {
            return !requiredPod.podAffinityKeys.contains(label.first);
        });
        if (!draft.requiredPod.empty() || (!domains.insert(domain).second && !needsEveryNode)) {
            continue;
        }
        for (const std::string& key : requiredPod.antiAffinityKeys) {
            if (domain.contains(key)) {
                draft.labels[key] += "-2";
            } else {
                draft.labels.erase(key);
            }
        }
        drafts.push_back({draft.pool, "", draft.labels, draft.room, 0, selector});
    }
    checkNodeCount(std::ssize(drafts), {});
}

Value placeholderTree(const RequiredPod& requiredPod, std::size_t number, const Node& node)
{
    return mapOfLabels({{"apiVersion", "v1"}, {"kind", "Pod"}})
        .with("metadata", mapOfLabels({{"name", fmt::format("assumed-{}", number)},
                                       {"namespace", requiredPod.namespaceName}})
                              .with("labels", mapOfLabels(requiredPod.labels)))
        .with("spec",
              mapOf({{"nodeName", Value::string(node.meta.name)},
                     {"containers",
                      Value::list({mapOfLabels({{"name", "main"}, {"image", "assumed"}})})}}));
}

} // namespace

GeneratedCluster generateCluster(const PeakDemands& demands, const std::optional<GpuSupply>& supply)
{
    const std::vector<NodePool> pools = poolsFor(demands);
    std::vector<NodeDraft> drafts;
    for (const NodePool& pool : pools) {
        int nodes = nodesToHold(pool, supply ? supply->resource : "");
        if (supply && &pool == &poolForGpus(pools, *supply)) {
            nodes = std::max(nodes, nodesForGpus(pool, *supply));
        }
        std::ranges::move(draftPool(pool, nodes), std::back_inserter(drafts));
        checkNodeCount(std::ssize(drafts), {});
    }
    if (supply) {
        distributeGpus(drafts, poolForGpus(pools, *supply), *supply);
    }
    addRoomForUnpinnedPods(drafts);
    addRoomForDaemons(drafts, demands);

    const auto missing = missingRequiredPods(demands);
    for (const auto& [selector, requiredPod] : missing) {
        if (!requiredPod.antiAffinityKeys.empty()) {
            addNodesFor(drafts, selector, requiredPod);
        }
    }
    drafts = namedDrafts(std::move(drafts));
    Problems problems;
    GeneratedCluster cluster{.keepsPodsApart =
                                 std::ranges::any_of(pools, &NodePool::keepsPodsApart)};
    for (NodeDraft& draft : drafts) {
        draft.room[std::string(podsResource)] += static_cast<double>(missing.size());
        cluster.nodes.push_back(nodeOfDraft(draft, supply, problems));
        problems.throwIfAnyError();
    }
    for (const auto& [selector, requiredPod] : missing) {
        cluster.placeholderSelectors.push_back(selector);
        for (std::size_t index = 0; index < drafts.size(); ++index) {
            if (!requiredPod.antiAffinityKeys.empty() && drafts[index].requiredPod != selector) {
                continue;
            }
            if (const auto pod =
                    readObject(placeholderTree(requiredPod, cluster.placeholderPods.size() + 1,
                                               *cluster.nodes[index]),
                               problems)) {
                cluster.placeholderPods.push_back(*pod);
            }
        }
    }
    return cluster;
}

bool isPlaceholderPod(const Object& object)
{
    return kindOf(object) == "Pod" && !treeOf(object).place().source;
}

std::string acceleratorOf(const WorkloadObject& workload)
{
    std::string found(gpuResource);
    for (const auto& [resource, amount] : workload.podTemplate->requests) {
        if (amount > 0 && isExtendedResource(resource)) {
            found = resource;
            if (resource.find("gpu") != std::string::npos) {
                break;
            }
        }
    }
    return found;
}

} // namespace rollscope::input
