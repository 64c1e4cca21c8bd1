#include "model/simulation/analysis/resource_use.h"

#include "model/kubernetes/cluster/limit_range.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>

namespace rollscope::simulation {
namespace {

struct UseChange {
    Amount capacity = 0;
    std::map<UsageGroup, Amount> amounts;
};

using UseChanges = std::map<Time, UseChange>;

PodActivity useDuring(const Pod& pod, const PodSpan& span)
{
    if (span.stage == PodStage::Pending || !pod.node) {
        return PodActivity::Waiting;
    }
    if (span.stage != PodStage::Starting && span.stage != PodStage::Ready) {
        return PodActivity::Terminating;
    }
    if (span.failing) {
        return PodActivity::Failing;
    }
    return span.stage == PodStage::Ready ? PodActivity::Serving : PodActivity::Loading;
}

void addCapacityChanges(UseChanges& changes, const Trace& trace, std::string_view resource)
{
    struct Supply {
        Amount allocatable = 0;
        bool isAlive = true;
        Amount offered() const { return isAlive ? allocatable : 0; }
    };
    std::map<NodeId, Supply> supplies;
    const auto change = [&](Time at, NodeId node, Supply supply) {
        changes[at].capacity += supply.offered() - supplies[node].offered();
        supplies[node] = supply;
    };
    for (const NodeState& node : trace.firstFrame().nodes) {
        change(0s, node.id, {node.object->allocatable.of(resource)});
    }
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<NodeWritten>()) {
            change(event.at, written->node,
                   {written->object->allocatable.of(resource), supplies[written->node].isAlive});
        } else if (const auto* health = event.as<NodeHealthChanged>()) {
            change(event.at, health->node,
                   {supplies[health->node].allocatable, health->health == NodeHealth::Healthy});
        }
    }
}

void addPodChanges(UseChanges& changes, const Frame& last, const PodLife& life, Amount amount)
{
    const Pod& pod = last.pods[life.pod];
    const Version version = pod.owner ? last.ownerOf(pod)->version : Version{-1, ""};
    for (const PodSpan& span : life.spans) {
        if (span.from == span.to) {
            continue;
        }
        const UsageGroup group{useDuring(pod, span), version.hue, version.label};
        changes[span.from].amounts[group] += amount;
        if (span.to != never) {
            changes[span.to].amounts[group] -= amount;
        }
    }
}

/// Above this amount per node, a resource is treated as a quantity, such as bandwidth, not as
/// devices.
constexpr Amount mostDevicesOnNode = 256;

struct LaneRequest {
    LaneInterval stay;
    Amount lanes = 1;
};

/// Assigns each Pod the lowest lanes that are free when it arrives, adding lanes as needed.
std::vector<CapacityLane> assignLanes(std::vector<LaneRequest> requests, std::optional<NodeId> node,
                                      Amount fewestLanes)
{
    std::vector<CapacityLane> lanes;
    std::set<std::size_t> vacant;
    const auto addLane = [&] {
        vacant.insert(lanes.size());
        lanes.push_back({node, static_cast<int>(lanes.size())});
    };
    while (std::ssize(lanes) < fewestLanes) {
        addLane();
    }
    std::ranges::stable_sort(requests, {},
                             [](const LaneRequest& each) { return each.stay.during.from; });
    std::multimap<Time, std::size_t> takenUntil;
    for (const LaneRequest& request : requests) {
        while (!takenUntil.empty() && takenUntil.begin()->first <= request.stay.during.from) {
            vacant.insert(takenUntil.extract(takenUntil.begin()).mapped());
        }
        for (Amount taken = 0; taken < request.lanes; ++taken) {
            if (vacant.empty()) {
                addLane();
            }
            const std::size_t lane = vacant.extract(vacant.begin()).value();
            lanes[lane].stays.push_back(request.stay);
            takenUntil.emplace(request.stay.during.to, lane);
        }
    }
    return lanes;
}

} // namespace

const UsageLevel& UsageOverTime::levelAt(Time time) const
{
    assert(!levels.empty());
    const auto next = std::ranges::upper_bound(levels, time, {}, &UsageLevel::at);
    return next == levels.begin() ? levels.front() : *std::prev(next);
}

const UsageLevel& UsageOverTime::peakUntil(Time time) const
{
    return *std::ranges::max_element(levels.data(), &levelAt(time) + 1, {}, &UsageLevel::demanded);
}

bool UsageOverTime::nearsCapacityBy(Time time) const
{
    return static_cast<double>(peakUntil(time).demanded) >=
           0.6 * static_cast<double>(levelAt(time).capacity);
}

Amount requestOf(const PodTemplate& podTemplate, std::string_view resource)
{
    return resource == podsResource ? 1 : podTemplate.requests.of(resource);
}

UsageOverTime usageOverTime(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource)
{
    UseChanges changes{{0s, {}}};
    addCapacityChanges(changes, trace, resource);
    const Frame& last = trace.lastFrame();
    for (const PodLife& life : lives) {
        if (const Amount amount = requestOf(*last.pods[life.pod].podTemplate, resource)) {
            addPodChanges(changes, last, life, amount);
        }
    }

    std::set<UsageGroup> groups;
    for (const auto& [at, change] : changes) {
        for (const auto& [group, amount] : change.amounts) {
            groups.insert(group);
        }
    }
    UsageOverTime use{{groups.begin(), groups.end()}};
    UsageLevel level{.amounts = std::vector<Amount>(groups.size())};
    for (const auto& [at, change] : changes) {
        level.at = at;
        level.capacity += change.capacity;
        for (const auto& [group, amount] : change.amounts) {
            const auto index = std::ranges::lower_bound(use.groups, group) - use.groups.begin();
            level.amounts[index] += amount;
            level.serving += group.use == PodActivity::Serving ? amount : 0;
            level.occupied += group.use != PodActivity::Waiting ? amount : 0;
            level.demanded += amount;
        }
        use.levels.push_back(level);
    }
    return use;
}

std::vector<std::string> requestedResources(const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    Resources requested = nextPodTemplate(last, last.focused())->requests;
    for (const Pod& pod : last.pods) {
        requested.raiseTo(pod.podTemplate->requests);
    }
    std::vector<std::string> names;
    for (const auto& [name, amount] : requested) {
        if (amount > 0) {
            names.push_back(name);
        }
    }
    std::ranges::stable_partition(names, isExtendedResource);
    names.emplace_back(podsResource);
    return names;
}

CapacityLanes capacityLanes(const Trace& trace, const Table<PodId, PodLife>& lives,
                            std::string_view resource)
{
    const Frame& last = trace.lastFrame();
    const auto supplyOf = [&](const NodeState& node) {
        return node.object->allocatable.of(resource);
    };
    CapacityLanes lanes;
    lanes.areDevices =
        isExtendedResource(resource) && std::ranges::all_of(last.nodes, [&](const NodeState& node) {
            return supplyOf(node) <= mostDevicesOnNode;
        });

    std::vector<LaneRequest> waiting;
    std::vector<std::vector<LaneRequest>> onNode(last.nodes.size());
    for (const PodLife& life : lives) {
        const Pod& pod = last.pods[life.pod];
        const Amount amount = requestOf(*pod.podTemplate, resource);
        if (amount == 0 || life.spans.empty()) {
            continue;
        }
        const Interval whole{life.spans.front().from, life.spans.back().to};
        const Time bound = pod.node ? std::max(pod.bound, whole.from) : whole.to;
        if (whole.from < bound) {
            waiting.push_back({{pod.id, {whole.from, bound}}});
        }
        if (pod.node && bound < whole.to) {
            onNode[indexOf(*pod.node)].push_back(
                {{pod.id, {bound, whole.to}},
                 lanes.areDevices ? std::min(amount, mostDevicesOnNode) : 1});
        }
    }

    lanes.waiting = assignLanes(std::move(waiting), std::nullopt, 0);
    for (const NodeState& node : last.nodes) {
        const Amount fewest = std::min(supplyOf(node), lanes.areDevices ? mostDevicesOnNode : 1);
        std::ranges::move(assignLanes(std::move(onNode[indexOf(node.id)]), node.id, fewest),
                          std::back_inserter(lanes.held));
    }
    return lanes;
}

} // namespace rollscope::simulation
