#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::kubernetes {

namespace {

struct ScoredRequest {
    std::string_view resource;
    Amount amount = 0;
};

/// What an unset request counts as in the score, so that such Pods do not all land on one node.
constexpr std::array defaultRequests{ScoredRequest{cpuResource, 100},
                                     ScoredRequest{memoryResource, Amount{200} << 20}};

/// PodRequests with NonMissingContainerRequests.
Amount requestWithDefaults(const PodTemplate& pod, const ScoredRequest& fallback)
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
Amount requestOnNode(const PodTemplate& pod, const ScoredRequest& fallback)
{
    return pod.hasPodLevelResources() && pod.requests.has(fallback.resource)
               ? pod.requests.of(fallback.resource)
               : requestWithDefaults(pod, fallback);
}

/// Scores each node by what would be in use there with the incoming Pod. It runs for every node and
/// every template, so observing a node allocates nothing.
template <typename Basis>
class ResourceScore : public ScorePlugin {
public:
    /// `incoming` is what the Pod adds to the nodes' `totals`.
    ResourceScore(const Frame& frame, std::array<ScoredRequest, 2> incoming,
                  Resources NodeInfo::* totals)
        : m_incoming(incoming), m_totals(totals), m_raws(frame.nodes.size())
    {
    }

    void observe(const NodeInfo& node) override
    {
        m_last = usesOn(node, std::move(m_last));
        m_raws[indexOf(node.id)] = m_last.raw();
    }

    void score(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        std::ranges::transform(nodes, raws.begin(),
                               [this](NodeId node) { return m_raws[indexOf(node)]; });
    }

    RawScore scale(RawScore raw, RawRange /*range*/) const override { return raw; }
    ScoreInputs basis(const NodeInfo& node) const override { return usesOn(node, {}); }

private:
    Basis usesOn(const NodeInfo& node, Basis reused) const
    {
        reused.uses.clear();
        for (const auto& [resource, amount] : m_incoming) {
            if (const Amount allocatable = node.object.allocatable.of(resource); allocatable > 0) {
                reused.uses.push_back(
                    {resource, (node.*m_totals).of(resource) + amount, allocatable});
            }
        }
        return reused;
    }

    std::array<ScoredRequest, 2> m_incoming;
    Resources NodeInfo::* m_totals;
    std::vector<RawScore> m_raws;
    Basis m_last;
};

} // namespace

void addScoredRequests(Resources& total, const PodTemplate& pod, int pods)
{
    for (const ScoredRequest& fallback : defaultRequests) {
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
    std::array incoming = defaultRequests;
    for (ScoredRequest& request : incoming) {
        request.amount = requestWithDefaults(*pod.podTemplate, request);
    }
    return std::make_unique<ResourceScore<LeastAllocated>>(frame, incoming,
                                                           &NodeInfo::scoredRequests);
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
    const std::array incoming{ScoredRequest{cpuResource, requests.of(cpuResource)},
                              ScoredRequest{memoryResource, requests.of(memoryResource)}};
    return std::make_unique<ResourceScore<ResourceBalance>>(frame, incoming, &NodeInfo::requested);
}

} // namespace rollscope::kubernetes
