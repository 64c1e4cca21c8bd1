#include "model/input/node_size.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rollscope::input {
namespace {

constexpr double millicores = 1000;
constexpr double gibibyte = 1 << 30;
constexpr double usualPodLimit = 110;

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

void addLoad(std::map<std::string, Load>& loads, const Demand& demand)
{
    for (const auto& [resource, amount] : largestRequests(demand)) {
        if (amount > 0) {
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
int podsForcedTogether(const Demand& demand, int nodes)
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

Resources largestRequests(const Demand& demand)
{
    Resources largest;
    largest.set(podsResource, 1);
    for (const auto& podTemplate : demand.templates) {
        largest.raiseTo(podTemplate->requests);
    }
    return largest;
}

Room roomPerNode(const NodePool& pool, int nodes)
{
    Room room;
    std::map<std::string, Load> free;
    for (const Demand* member : pool.members) {
        if (const int pods = podsForcedTogether(*member, nodes); pods > 0) {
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
    constexpr double beyondAnyLimit = 1e9;
    std::map<std::string, Load> loads;
    for (const Demand* member : pool.members) {
        addLoad(loads, *member);
    }
    double nodes = 1;
    for (const auto& [resource, load] : loads) {
        const auto largest = static_cast<double>(load.largest);
        const auto unit = static_cast<double>(load.unit);
        const double size = doubledUntil(largestOnSale(resource), largest);
        if (resource != given && load.total > size) {
            const double usable = std::floor((size - largest + unit) / unit) * unit;
            nodes = std::max(nodes, std::ceil(load.total / std::max(usable, largest)));
        }
    }
    return static_cast<int>(std::min(nodes, beyondAnyLimit));
}

double largestOnSale(std::string_view resource)
{
    if (resource == podsResource) {
        return usualPodLimit;
    }
    if (resource == cpuResource) {
        return 128 * millicores;
    }
    return isExtendedResource(resource) ? 8 : 1024 * gibibyte;
}

Resources machineWith(const Room& room)
{
    constexpr double mostOfAnything = 1ULL << 48U;
    const auto needed = [&](std::string_view resource) {
        const auto found = room.find(resource);
        return found == room.end() ? 0 : found->second;
    };
    Resources machine;
    const auto set = [&](std::string_view resource, double amount) {
        machine.set(resource, static_cast<Amount>(std::min(amount, mostOfAnything)));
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
    set(podsResource, std::max(usualPodLimit, needed(podsResource)));
    return machine;
}

} // namespace rollscope::input
