#include "model/simulation/analysis/capacity_lanes.h"

#include "model/simulation/analysis/resource_use.h"

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::simulation {
namespace {

/// Above this amount per node, a resource is treated as a quantity, such as bandwidth, not as
/// devices.
constexpr Amount mostDevicesOnNode = 256;

struct Lodger {
    Stay stay;
    Amount lanes = 1;
};

/// Assigns each Pod the lowest lanes that are free when it arrives, adding lanes as needed.
std::vector<CapacityLane> lodge(std::vector<Lodger> lodgers, std::optional<NodeId> node,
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
    std::ranges::stable_sort(lodgers, {}, [](const Lodger& each) { return each.stay.during.from; });
    std::multimap<Time, std::size_t> takenUntil;
    for (const Lodger& lodger : lodgers) {
        while (!takenUntil.empty() && takenUntil.begin()->first <= lodger.stay.during.from) {
            vacant.insert(takenUntil.extract(takenUntil.begin()).mapped());
        }
        for (Amount taken = 0; taken < lodger.lanes; ++taken) {
            if (vacant.empty()) {
                addLane();
            }
            const std::size_t lane = vacant.extract(vacant.begin()).value();
            lanes[lane].stays.push_back(lodger.stay);
            takenUntil.emplace(lodger.stay.during.to, lane);
        }
    }
    return lanes;
}

/// When each Pod's first container started; `never` if none did.
std::vector<Time> firstStarts(const Trace& trace)
{
    std::vector<Time> starts(trace.firstFrame().pods.size(), 0s);
    starts.resize(trace.lastFrame().pods.size(), never);
    for (const Event& event : trace.events()) {
        if (const auto* started = event.as<ContainerStarted>()) {
            Time& first = starts[indexOf(started->pod)];
            first = std::min(first, event.at);
        }
    }
    return starts;
}

} // namespace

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

    const std::vector<Time> starts = firstStarts(trace);
    std::vector<Lodger> waiting;
    std::vector<std::vector<Lodger>> onNode(last.nodes.size());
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
                {{pod.id, {bound, whole.to}, starts[indexOf(pod.id)]},
                 lanes.areDevices ? std::min(amount, mostDevicesOnNode) : 1});
        }
    }

    lanes.waiting = lodge(std::move(waiting), std::nullopt, 0);
    for (const NodeState& node : last.nodes) {
        const Amount fewest = std::min(supplyOf(node), lanes.areDevices ? mostDevicesOnNode : 1);
        std::ranges::move(lodge(std::move(onNode[indexOf(node.id)]), node.id, fewest),
                          std::back_inserter(lanes.held));
    }
    return lanes;
}

} // namespace rollscope::simulation
