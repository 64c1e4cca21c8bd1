#include "model/input/node_pools.h"

#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <set>

namespace rollscope::input {
namespace {

using Operator = Requirement::Operator;

/// As many zones as a cloud region usually has.
constexpr int typicalZoneCount = 3;

std::vector<Requirement> nodeRequirements(const Placement& placement)
{
    std::vector<Requirement> requirements = Selector::of(placement.nodeSelector).requirements;
    if (!placement.nodeName.empty()) {
        return {{hostnameLabel, Operator::In, {placement.nodeName}}};
    }
    if (!placement.nodeAffinity.required.empty()) {
        const NodeSelectorTerm& term = placement.nodeAffinity.required.front();
        std::ranges::copy(term.labels.requirements, std::back_inserter(requirements));
        for (const Requirement& field : term.fields.requirements) {
            requirements.push_back({hostnameLabel, field.op, field.values});
        }
    }
    return requirements;
}

bool allowsLabels(const std::vector<Requirement>& requirements, const std::string& key,
                  const Labels& labels)
{
    return std::ranges::all_of(requirements, [&](const Requirement& each) {
        return each.key != key || each.matches(labels);
    });
}

std::string generatedValue(const std::string& key, int index)
{
    constexpr int letters = 26;
    const std::string noun = key.ends_with("zone")     ? "zone"
                             : key.ends_with("region") ? "region"
                                                       : "group";
    return index < letters ? fmt::format("{}-{}", noun, static_cast<char>('a' + index))
                           : fmt::format("{}-{}", noun, index + 1);
}

std::set<std::string> topologyKeys(const PeakDemands& demands)
{
    std::set<std::string> keys{hostnameLabel};
    for (const auto& demand : demands) {
        for (const auto& podTemplate : demand.second.templates) {
            for (const SpreadConstraint& constraint : podTemplate->placement.spread) {
                keys.insert(constraint.topologyKey);
            }
            for (const PodAffinityTerm& term : podTemplate->placement.podAntiAffinity.required) {
                keys.insert(term.topologyKey);
            }
        }
    }
    return keys;
}

std::set<std::string> affinityKeys(const PeakDemands& demands)
{
    std::set<std::string> keys;
    for (const auto& demand : demands) {
        for (const auto& podTemplate : demand.second.templates) {
            for (const PodAffinityTerm& term : podTemplate->placement.podAffinity.required) {
                keys.insert(term.topologyKey);
            }
        }
    }
    return keys;
}

/// Whether a pool's nodes can also meet these requirements.
bool canShare(const NodePool& pool, const std::vector<Requirement>& requirements)
{
    if (pool.isPinned) {
        return false;
    }
    Selector both{pool.requirements};
    std::ranges::copy(requirements, std::back_inserter(both.requirements));
    return both.matches(labelsSatisfying(both.requirements));
}

/// How many domains an anti-affinity term needs: one for each Pod that it selects.
int antiAffinityDomains(const PeakDemands& demands, const PeakDemand& own, const PodTemplate& owner,
                        const PodAffinityTerm& term)
{
    int repelled = 0;
    for (const auto& other : demands) {
        if (isMatchedBy(other.second, term, owner)) {
            repelled += other.second.likelyPods;
        }
    }
    return repelled == 0 || isMatchedBy(own, term, owner) ? repelled : repelled + own.likelyPods;
}

void countDomains(NodePool& pool, const PeakDemands& demands, const PeakDemand& demand,
                  const PodTemplate& podTemplate)
{
    const auto need = [&](const std::string& key, int count) {
        pool.domains[key] = std::max({pool.domains[key], count, 1});
    };
    const Placement& placement = podTemplate.placement;
    const int spreadOut = std::min(demand.replicas, typicalZoneCount);
    for (const SpreadConstraint& constraint : placement.spread) {
        need(constraint.topologyKey, std::max(spreadOut, constraint.minDomains));
    }
    for (const auto& preference : placement.podAntiAffinity.preferred) {
        need(preference.term.topologyKey, spreadOut);
    }
    for (const PodAffinityTerm& term : placement.podAntiAffinity.required) {
        need(term.topologyKey, antiAffinityDomains(demands, demand, podTemplate, term));
        pool.keepsPodsApart = pool.keepsPodsApart || isMatchedBy(demand, term, podTemplate);
    }
}

void countDomains(NodePool& pool, const PeakDemands& demands)
{
    std::map<std::pair<int, std::string>, int> portUsers;
    for (const PeakDemand* member : pool.members) {
        for (const auto& podTemplate : member->templates) {
            // A Pod with a nodeName bypasses the scheduler.
            if (podTemplate->placement.nodeName.empty()) {
                countDomains(pool, demands, *member, *podTemplate);
            }
        }
        if (member->isPerNode) {
            pool.domains[hostnameLabel] = std::max(pool.domains[hostnameLabel], member->replicas);
            continue;
        }
        for (const auto& port : hostPortsOf(*member)) {
            pool.keepsPodsApart = true;
            portUsers[port] += member->likelyPods;
            pool.domains[hostnameLabel] = std::max(pool.domains[hostnameLabel], portUsers[port]);
        }
    }
}

constexpr double millicores = 1000;
constexpr double gibibyte = 1 << 30;
constexpr double defaultPodsPerNode = 110;

/// The requests for one resource among some Pods.
struct Load {
    double total = 0;
    Amount largest = 0;
    Amount unit = 0; ///< the greatest common divisor of the requests

    /// An even share of the total, plus the most that fragmentation can waste on one node.
    double perNode(int nodes) const
    {
        const auto step = static_cast<double>(unit);
        return std::ceil(total / nodes / step) * step +
               static_cast<double>(nodes > 1 ? largest - unit : 0);
    }
};

void addLoad(std::map<std::string, Load>& loads, const PeakDemand& demand)
{
    for (const auto& [resource, amount] : largestRequests(demand)) {
        if (amount > 0 && !demand.isPerNode) {
            Load& load = loads[resource];
            // With no replicas there is still room for one, in case someone scales it up.
            load.total += static_cast<double>(amount) * std::max(demand.mostPods, 1);
            load.largest = std::max(load.largest, amount);
            load.unit = std::gcd(load.unit, amount);
            for (const auto& podTemplate : demand.templates) {
                load.unit = std::gcd(load.unit, podTemplate->requests.of(resource));
            }
        }
    }
}

/// How many of a demand's Pods affinity or spread rules may force onto one node.
int podsForcedTogether(const PeakDemand& demand, int nodes)
{
    int pods = 0;
    for (const auto& podTemplate : demand.templates) {
        const Placement& placement = podTemplate->placement;
        if (!placement.podAffinity.required.empty()) {
            return demand.mostPods;
        }
        if (!placement.spread.empty() || !placement.podAntiAffinity.required.empty()) {
            pods = (demand.mostPods + nodes - 1) / nodes;
        }
    }
    return pods;
}

double doubledUntil(double size, double need)
{
    while (size < need) {
        size *= 2;
    }
    return size;
}

} // namespace

std::vector<NodePool> poolsFor(const PeakDemands& demands)
{
    const std::set<std::string> topology = topologyKeys(demands);
    std::vector<NodePool> pools;
    std::map<std::string, std::size_t> poolOfSelector;
    for (const auto& entry : demands) {
        if (entry.second.isPerNode && entry.second.replicas == 0) {
            continue;
        }
        for (const auto& podTemplate : entry.second.templates) {
            const Selector wanted{nodeRequirements(podTemplate->placement)};
            const bool isPinned =
                std::ranges::any_of(wanted.requirements, [&](const Requirement& each) {
                    return each.op == Operator::In && topology.contains(each.key);
                });
            const auto [known, isNew] = poolOfSelector.try_emplace(wanted.text(), pools.size());
            if (isNew && !isPinned) {
                known->second = std::ranges::find_if(pools,
                                                     [&](const NodePool& pool) {
                                                         return canShare(pool, wanted.requirements);
                                                     }) -
                                pools.begin();
            }
            if (known->second == pools.size()) {
                pools.push_back({.isPinned = isPinned});
            }
            NodePool& pool = pools[known->second];
            if (isNew) {
                std::ranges::copy(wanted.requirements, std::back_inserter(pool.requirements));
            }
            if (pool.members.empty() || pool.members.back() != &entry.second) {
                pool.members.push_back(&entry.second);
            }
        }
    }
    for (NodePool& pool : pools) {
        countDomains(pool, demands);
    }
    // The Pod that an affinity selects may run in another pool, whose nodes need the label too.
    for (const std::string& key : affinityKeys(demands)) {
        for (NodePool& pool : pools) {
            pool.domains.try_emplace(key, 1);
        }
    }
    return pools;
}

std::vector<std::string> candidateLabelValues(const std::vector<Requirement>& requirements,
                                              const std::string& key, int count)
{
    std::vector<std::string> values;
    bool isListed = false;
    for (const Requirement& requirement : requirements) {
        if (requirement.key != key || requirement.values.empty()) {
            continue;
        }
        if (requirement.op == Operator::In) {
            isListed = true;
            for (const std::string& value : requirement.values) {
                addOnce(values, value);
            }
        } else if (requirement.op == Operator::Gt || requirement.op == Operator::Lt) {
            const std::string& text = requirement.values.front();
            int bound = 0;
            std::from_chars(text.data(), text.data() + text.size(), bound);
            addOnce(values, std::to_string(std::int64_t{bound} +
                                           (requirement.op == Operator::Gt ? 1 : -1)));
        }
    }
    // A NotIn may rule out some of those that we make up.
    for (int index = 0; !isListed && index < count + typicalZoneCount; ++index) {
        values.push_back(generatedValue(key, index));
    }
    std::erase_if(values, [&](const std::string& value) {
        return !allowsLabels(requirements, key, {{key, value}});
    });
    values.resize(std::min<std::size_t>(values.size(), count));
    return values;
}

Labels labelsSatisfying(const std::vector<Requirement>& requirements)
{
    Labels labels;
    for (const Requirement& requirement : requirements) {
        if (!requirement.matches({})) {
            for (const std::string& value :
                 candidateLabelValues(requirements, requirement.key, 1)) {
                labels[requirement.key] = value;
            }
        }
    }
    return labels;
}

bool isMatchedBy(const PeakDemand& demand, const PodAffinityTerm& term, const PodTemplate& owner)
{
    return term.selector && std::ranges::any_of(demand.templates, [&](const auto& other) {
               const bool isInScope =
                   term.namespaceSelector ||
                   (term.namespaces.empty()
                        ? other->namespaceName == owner.namespaceName
                        : std::ranges::count(term.namespaces, other->namespaceName) > 0);
               return isInScope && term.selector->matches(other->labels);
           });
}

Resources largestRequests(const PeakDemand& demand)
{
    Resources largest;
    largest.set(podsResource, 1);
    for (const auto& podTemplate : demand.templates) {
        largest.raiseTo(podTemplate->requests);
    }
    return largest;
}

ResourceTotals roomPerNode(const NodePool& pool, int nodes)
{
    ResourceTotals room;
    std::map<std::string, Load> free;
    for (const PeakDemand* member : pool.members) {
        if (const int pods = podsForcedTogether(*member, nodes); pods > 0 && !member->isPerNode) {
            for (const auto& [resource, amount] : largestRequests(*member)) {
                room[resource] += static_cast<double>(amount) * pods;
            }
        } else {
            addLoad(free, *member);
        }
    }
    for (const auto& [resource, load] : free) {
        room[resource] += load.perNode(nodes);
    }
    return room;
}

int nodesToHold(const NodePool& pool, std::string_view given)
{
    constexpr double maxNodes = 1e9;
    std::map<std::string, Load> loads;
    for (const PeakDemand* member : pool.members) {
        addLoad(loads, *member);
    }
    double nodes = 1;
    for (const auto& [resource, load] : loads) {
        const auto largest = static_cast<double>(load.largest);
        const auto unit = static_cast<double>(load.unit);
        const double size = doubledUntil(maxPerNode(resource), largest);
        if (resource != given && load.total > size) {
            const double usable = std::floor((size - largest + unit) / unit) * unit;
            nodes = std::max(nodes, std::ceil(load.total / std::max(usable, largest)));
        }
    }
    return static_cast<int>(std::min(nodes, maxNodes));
}

double maxPerNode(std::string_view resource)
{
    if (resource == podsResource) {
        return defaultPodsPerNode;
    }
    if (resource == cpuResource) {
        return 128 * millicores;
    }
    return isExtendedResource(resource) ? 8 : 1024 * gibibyte;
}

Resources smallestMachineWith(const ResourceTotals& room)
{
    constexpr double maxAmount = 1ULL << 48U;
    const auto needed = [&](std::string_view resource) {
        const auto found = room.find(resource);
        return found == room.end() ? 0 : found->second;
    };
    Resources machine;
    const auto set = [&](std::string_view resource, double amount) {
        machine.set(resource, static_cast<Amount>(std::min(amount, maxAmount)));
    };
    for (const auto& [resource, need] : room) {
        if (need > 0) {
            set(resource, doubledUntil(isExtendedResource(resource) ? 1 : 16 * gibibyte, need));
        }
    }
    // Machines come with four to eight GiB for each core.
    const double cpu = doubledUntil(
        4 * millicores,
        std::max(needed(cpuResource), needed(memoryResource) / (8 * gibibyte) * millicores));
    set(cpuResource, cpu);
    set(memoryResource, doubledUntil(cpu / millicores * 4 * gibibyte, needed(memoryResource)));
    set(podsResource, std::max(defaultPodsPerNode, needed(podsResource)));
    return machine;
}

} // namespace rollscope::input
