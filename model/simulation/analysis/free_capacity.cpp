#include "model/simulation/analysis/free_capacity.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/scheduler/framework.h"
#include "model/kubernetes/trace/event.h"
#include "model/simulation/analysis/resource_use.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <map>
#include <memory>

namespace rollscope::simulation {
namespace {

bool isMigProfile(std::string_view resource)
{
    return resource.starts_with("nvidia.com/mig-");
}

/// The reason that a filter failure gives. Nothing for a lack of resources, which countNode
/// handles.
std::optional<UnusableCapacity> unusableBecause(const FilterFailure& filterFailure)
{
    using Found = std::optional<UnusableCapacity>;
    return std::visit(
        Overloaded{
            [](const InsufficientResources&) { return Found(); },
            [](const NodeCordoned&) { return Found(UnusableCapacity{UnusableReason::Cordoned}); },
            [](const OtherNodeNamed&) {
                return Found(UnusableCapacity{UnusableReason::OtherLabel});
            },
            [](const UntoleratedTaint& found) {
                return Found(UnusableCapacity{UnusableReason::Tainted, found.taint.text()});
            },
            [](const WrongNodeLabels& found) {
                return Found(
                    UnusableCapacity{UnusableReason::OtherLabel, found.actual.value_or("")});
            },
            // One more Pod may not go there yet, but may once others have gone elsewhere.
            [](const TooSkewed&) { return Found(); },
            [](const auto&) { return Found(UnusableCapacity{UnusableReason::KeptApart}); }},
        filterFailure);
}

/// The focus workload's next Pod, with the pod-template-hash label that matchLabelKeys may name.
PodTemplate nextPodOf(const Frame& frame)
{
    const Workload& workload = frame.focused();
    PodTemplate next = *nextPodTemplate(frame, workload);
    const PodTemplate& hashed =
        workload.current ? *frame.revisions[*workload.current].podTemplate : next;
    const auto hash = hashed.labels.find(templateHashLabel);
    next.labels.emplace(templateHashLabel, hash == hashed.labels.end() ? "next" : hash->second);
    return next;
}

/// Counts how many more Pods each node could take, and how much capacity each rule makes unusable.
/// Dividing the free resources gives an upper bound, and the scheduler's filters decide the rest.
class CapacityCounter {
public:
    CapacityCounter(const Frame& frame, std::string_view resource)
        : m_frame(frame), m_template(nextPodOf(frame)),
          m_room{std::string(resource), requestOf(m_template, resource)}
    {
    }

    FreeCapacity count(int revisions) &&
    {
        assert(m_room.each > 0);
        FilterChain filters(m_frame, m_template);
        filters.observeAll();
        for (const NodeState& node : m_frame.nodes) {
            countNode(node, filters.filterFailure(node.id));
        }
        limitByFilters(revisions);
        for (const SpreadConstraint& spread : m_template.placement.spread) {
            if (spread.isHard) {
                limitBySpread(spread.topologyKey);
            }
        }
        limitByQuotas();

        for (const Amount pods : m_pods) {
            m_room.usable += pods * m_room.each;
        }
        for (const auto& [cause, amount] : m_unusable) {
            m_room.unusable.push_back({cause.first, cause.second, amount});
        }
        std::ranges::stable_sort(m_room.unusable, std::greater(), &UnusableCapacity::amount);
        return std::move(m_room);
    }

private:
    void markUnusable(const UnusableCapacity& cause, Amount amount)
    {
        if (amount > 0) {
            m_unusable[{cause.why, cause.detail}] += amount;
        }
    }

    void lower(NodeId node, Amount most, const UnusableCapacity& cause)
    {
        const Amount lost = std::max<Amount>(m_pods[node] - std::max<Amount>(most, 0), 0);
        markUnusable(cause, lost * m_room.each);
        m_pods[node] -= lost;
    }

    void countNode(const NodeState& node, const std::optional<FilterFailure>& filterFailure)
    {
        for (const auto& [name, amount] : node.object->allocatable) {
            if (name != m_room.resource && isMigProfile(name) && isMigProfile(m_room.resource)) {
                m_room.nominal += std::max<Amount>(node.free(name), 0);
                markUnusable({UnusableReason::OtherProfile, name}, node.free(name));
            }
        }
        const Amount free = std::max<Amount>(node.free(m_room.resource), 0);
        m_room.nominal += free;
        std::optional<UnusableCapacity> barred =
            filterFailure ? unusableBecause(*filterFailure) : std::nullopt;
        if (m_frame.isDown(node.id)) {
            barred = UnusableCapacity{UnusableReason::NodeLost};
        }
        m_pods.add(barred ? 0 : free / m_room.each);
        markUnusable(barred.value_or(UnusableCapacity{UnusableReason::Fragmented}),
                     free - m_pods[node.id] * m_room.each);

        if (!heldHostPorts(m_template).empty()) {
            lower(node.id, 1, {UnusableReason::KeptApart});
        }
        for (const auto& [name, amount] : m_template.requests) {
            if (amount > 0) {
                lower(node.id, node.free(name) / amount, {UnusableReason::ShortOfOther, name});
            }
        }
        lower(node.id, node.free(podsResource),
              {UnusableReason::ShortOfOther, std::string(podsResource)});
    }

    NodeInfo withPods(NodeInfo node, const PodTemplate& podTemplate, Amount pods) const
    {
        // More would overflow the filters' counts.
        constexpr Amount mostAdded = 100'000;
        node.add(podTemplate, m_frame.pods.nextId(), static_cast<int>(std::min(pods, mostAdded)));
        return node;
    }

    /// Pods with affinity to each other follow the first, so start where the scheduler would.
    std::size_t firstNode() const
    {
        if (m_template.placement.podAffinity.required.empty()) {
            return 0;
        }
        Pod pod;
        pod.podTemplate = std::make_shared<const PodTemplate>(m_template);
        return indexOf(Scheduler(m_frame).schedule(pod, {}).node.value_or(NodeId{}));
    }

    /// Adds the Pods of each revision to one node after another, while the filters accept them.
    /// Skew is left to limitBySpread, and a ReadWriteOncePod claim is not a limit of the nodes.
    void limitByFilters(int revisions)
    {
        PodTemplate pod = m_template;
        pod.claims.clear();
        for (SpreadConstraint& spread : pod.placement.spread) {
            spread.maxSkew = std::numeric_limits<int>::max();
        }
        PodTemplate earlier = pod;
        earlier.labels[templateHashLabel] = "earlier";
        FilterChain filters(m_frame, pod);
        std::vector<Amount> added(m_pods.size());
        const auto with = [&](NodeId node, Amount more) {
            return withPods(withPods({m_frame, node}, earlier, added[indexOf(node)]), pod, more);
        };
        const std::size_t first = firstNode();
        for (int revision = 0; revision < revisions; ++revision) {
            for (const NodeState& node : m_frame.nodes) {
                filters.observe(with(node.id, 0));
            }
            for (std::size_t turn = 0; turn < added.size(); ++turn) {
                const auto node = static_cast<NodeId>((first + turn) % added.size());
                const Amount most = m_pods[node] - added[indexOf(node)];
                Amount more = 0;
                while (more < most && filters.passes(node)) {
                    // Usually they all fit, which the last one shows.
                    filters.observe(with(node, most - 1));
                    more = filters.passes(node) ? most : more + 1;
                    filters.observe(with(node, more));
                }
                added[indexOf(node)] += more;
            }
        }
        for (const NodeState& node : m_frame.nodes) {
            lower(node.id, added[indexOf(node.id)], {UnusableReason::KeptApart});
        }
    }

    /// Fills every node, and takes Pods back from the domains that are then too far ahead. With
    /// several constraints this is an estimate, since the order of binding matters.
    void limitBySpread(const std::string& topologyKey)
    {
        // The filter reports only the first constraint that is broken.
        PodTemplate pod = m_template;
        std::ranges::stable_partition(pod.placement.spread, [&](const SpreadConstraint& spread) {
            return spread.topologyKey == topologyKey;
        });
        FilterChain filters(m_frame, pod);
        const auto filled = [&](NodeId node) {
            return withPods({m_frame, node}, pod, m_pods[node]);
        };
        for (const NodeState& node : m_frame.nodes) {
            filters.observe(filled(node.id));
        }
        for (const NodeState& node : m_frame.nodes) {
            const auto next =
                m_pods[node.id] > 0 ? filters.failureOn<TooSkewed>(filled(node.id)) : std::nullopt;
            if (next && next->topologyKey == topologyKey) {
                const int excess = next->skew() - 1 - next->maxSkew;
                lower(node.id, next->self == 0 ? 0 : m_pods[node.id] - excess,
                      {UnusableReason::KeptApart});
                filters.observe(filled(node.id));
            }
        }
    }

    void limitByQuotas()
    {
        for (const ResourceQuota* quota : m_frame.all<ResourceQuota>()) {
            for (const ResourceQuota::Limit& limit : quota->limits) {
                const Amount each = quotaUsage(m_template, limit);
                if (each == 0 || !quotaCovers(*quota, m_template)) {
                    continue;
                }
                Amount most = (limit.hard - quotaUsed(m_frame, *quota, limit)) / each;
                for (const NodeState& node : m_frame.nodes) {
                    lower(node.id, most, {UnusableReason::OverQuota, quota->meta.name});
                    most -= m_pods[node.id];
                }
            }
        }
    }

    const Frame& m_frame;
    PodTemplate m_template;
    FreeCapacity m_room;
    Table<NodeId, Amount> m_pods;
    std::map<std::pair<UnusableReason, std::string>, Amount> m_unusable;
};

} // namespace

FreeCapacity freeCapacity(const Frame& frame, std::string_view resource, int revisions)
{
    return CapacityCounter(frame, resource).count(revisions);
}

Frame withoutFocusPods(Frame frame)
{
    for (const Pod& pod : frame.pods) {
        if (belongsTo(frame, pod, frame.focus) && !pod.gone) {
            apply(frame, {.at = frame.now, .change = PodRemoved{pod.id}});
        }
    }
    return frame;
}

} // namespace rollscope::simulation
