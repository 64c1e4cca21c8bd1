#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

/// What an unset request counts as in the score, so that such Pods do not all land on one node.
struct StandInRequest {
    std::string_view resource;
    Amount amount = 0;
};
constexpr std::array standInRequests{StandInRequest{cpuResource, 100},
                                     StandInRequest{memoryResource, Amount{200} << 20}};

/// PodRequests with NonMissingContainerRequests.
Amount requestWithStandIns(const PodTemplate& pod, const StandInRequest& standIn)
{
    if (pod.podLevelRequests.has(standIn.resource)) {
        return pod.requests.of(standIn.resource);
    }
    Amount running = 0;
    Amount initPeak = 0;
    for (const Container& container : pod.containers) {
        const Amount request = container.requests.has(standIn.resource)
                                   ? container.requests.of(standIn.resource)
                                   : standIn.amount;
        if (container.role == Container::Role::Init) {
            initPeak = std::max(initPeak, running + request);
        } else {
            running += request;
        }
    }
    return std::max(running, initPeak) + pod.overhead.of(standIn.resource);
}

/// Once bound, a Pod with Pod-level resources gets a default only for a resource that it does not
/// request at all (calculateResource).
Amount requestOnNode(const PodTemplate& pod, const StandInRequest& standIn)
{
    return pod.hasPodLevelResources() && pod.requests.has(standIn.resource)
               ? pod.requests.of(standIn.resource)
               : requestWithStandIns(pod, standIn);
}

} // namespace

/// fitsRequest
FilterPointer resourceFilter(const Frame& frame, const PodTemplate& pod)
{
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<Objection> {
        NoRoom room;
        const auto require = [&](std::string_view resource, Amount needed) {
            const Amount free = std::max<Amount>(node.state.free(resource), 0);
            if (needed > free) {
                room.lacks.push_back({std::string(resource), needed, free});
            }
        };
        require(podsResource, 1);
        for (const Resources::Entry& request : pod.requests) {
            require(request.name, request.amount);
        }
        return room.lacks.empty() ? std::nullopt : std::optional<Objection>(std::move(room));
    });
}

Amount ResourceUse::left() const
{
    return std::max<Amount>(allocatable - requested, 0);
}

/// leastResourceScorer
RawScore RoomLeft::raw() const
{
    RawScore sum = 0;
    for (const ResourceUse& use : uses) {
        sum += use.percentLeft();
    }
    return uses.empty() ? 0 : sum / std::ssize(uses);
}

ScorePointer roomLeftScore(const Frame& frame, const Pod& pod)
{
    const PodTemplate& incoming = *pod.podTemplate;
    return nodeScore(frame, Scaling::None, [&incoming](const NodeInfo& node) {
        RoomLeft room;
        for (const StandInRequest& standIn : standInRequests) {
            ResourceUse use{standIn.resource, requestWithStandIns(incoming, standIn),
                            node.object.allocatable.of(standIn.resource)};
            for (const LikePods& tenants : node.tenants) {
                use.requested += tenants.existing * requestOnNode(*tenants.podTemplate, standIn);
            }
            if (use.allocatable > 0) {
                room.uses.push_back(use);
            }
        }
        return room;
    });
}

} // namespace rollscope::kubernetes
