#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <cmath>

namespace rollscope::kubernetes {

namespace {

/// What an unset request counts as in the score, so that such Pods do not all land on one node.
struct DefaultRequest {
    std::string_view resource;
    Amount amount = 0;
};
constexpr std::array defaultRequests{DefaultRequest{cpuResource, 100},
                                     DefaultRequest{memoryResource, Amount{200} << 20}};

/// PodRequests with NonMissingContainerRequests.
Amount requestWithDefaults(const PodTemplate& pod, const DefaultRequest& fallback)
{
    if (pod.podLevelRequests.has(fallback.resource)) {
        return pod.requests.of(fallback.resource);
    }
    Amount running = 0;
    Amount initPeak = 0;
    for (const Container& container : pod.containers) {
        const Amount request = container.requests.has(fallback.resource)
                                   ? container.requests.of(fallback.resource)
                                   : fallback.amount;
        if (container.role == Container::Role::Init) {
            initPeak = std::max(initPeak, running + request);
        } else {
            running += request;
        }
    }
    return std::max(running, initPeak) + pod.overhead.of(fallback.resource);
}

/// Once bound, a Pod with Pod-level resources gets a default only for a resource that it does not
/// request at all (calculateResource).
Amount requestOnNode(const PodTemplate& pod, const DefaultRequest& fallback)
{
    return pod.hasPodLevelResources() && pod.requests.has(fallback.resource)
               ? pod.requests.of(fallback.resource)
               : requestWithDefaults(pod, fallback);
}

} // namespace

void addScoredRequests(Resources& total, const PodTemplate& pod, int pods)
{
    for (const DefaultRequest& fallback : defaultRequests) {
        total.set(fallback.resource,
                  total.of(fallback.resource) + pods * requestOnNode(pod, fallback));
    }
}

/// fitsRequest
FilterPointer resourceFilter(const Frame& frame, const PodTemplate& pod)
{
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<FilterFailure> {
        InsufficientResources room;
        const auto require = [&](std::string_view resource, Amount needed) {
            const Amount free =
                std::max<Amount>(node.object.allocatable.of(resource) - node.used(resource), 0);
            if (needed > free) {
                room.lacks.push_back({std::string(resource), needed, free});
            }
        };
        require(podsResource, 1);
        for (const Resources::Entry& request : pod.requests) {
            require(request.name, request.amount);
        }
        return room.lacks.empty() ? std::nullopt : std::optional<FilterFailure>(std::move(room));
    });
}

Amount ResourceUse::left() const
{
    return std::max<Amount>(allocatable - requested, 0);
}

/// leastResourceScorer
RawScore LeastAllocated::raw() const
{
    RawScore sum = 0;
    for (const ResourceUse& use : uses) {
        sum += use.percentLeft();
    }
    return uses.empty() ? 0 : sum / std::ssize(uses);
}

ScorePointer leastAllocatedScore(const Frame& frame, const Pod& pod)
{
    const PodTemplate& incoming = *pod.podTemplate;
    return nodeScore(frame, Scaling::None, [&incoming](const NodeInfo& node) {
        LeastAllocated room;
        for (const DefaultRequest& fallback : defaultRequests) {
            ResourceUse use{fallback.resource, requestWithDefaults(incoming, fallback),
                            node.object.allocatable.of(fallback.resource)};
            use.requested += node.scoredRequests.of(fallback.resource);
            if (use.allocatable > 0) {
                room.uses.push_back(use);
            }
        }
        return room;
    });
}

double ResourceUse::fraction() const
{
    return std::min(1.0, static_cast<double>(requested) / static_cast<double>(allocatable));
}

/// balancedResourceScorer
RawScore ResourceBalance::raw() const
{
    const double deviation =
        uses.size() == 2 ? std::abs((uses[0].fraction() - uses[1].fraction()) / 2) : 0;
    return static_cast<RawScore>((1 - deviation) * fullScore);
}

ScorePointer balanceScore(const Frame& frame, const Pod& pod)
{
    const Resources& requests = pod.podTemplate->requests;
    if (requests.of(cpuResource) == 0 && requests.of(memoryResource) == 0) {
        return nullptr;
    }
    return nodeScore(frame, Scaling::None, [&requests](const NodeInfo& node) {
        ResourceBalance balance;
        for (const std::string_view resource : {cpuResource, memoryResource}) {
            if (const Amount allocatable = node.object.allocatable.of(resource); allocatable > 0) {
                balance.uses.push_back(
                    {resource, node.used(resource) + requests.of(resource), allocatable});
            }
        }
        return balance;
    });
}

} // namespace rollscope::kubernetes
