#include "model/simulation/analysis/free_capacity.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/trace/event.h"
#include "model/simulation/analysis/resource_use.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <map>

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

bool takesHostPort(const PodTemplate& podTemplate)
{
    return std::ranges::any_of(podTemplate.containers, [](const Container& container) {
        return container.role != Container::Role::Init &&
               std::ranges::any_of(container.ports, &ContainerPort::hostPort);
    });
}

/// The focus Deployment's next Pod, with the pod-template-hash label that matchLabelKeys may name.
PodTemplate nextPodOf(const Frame& frame)
{
    const DeploymentState& deployment = frame.focused();
    PodTemplate next = *newPodOf(frame, deployment);
    if (deployment.current) {
        const Labels& labels = frame.replicaSets[*deployment.current].podTemplate->labels;
        if (const auto hash = labels.find(templateHashLabel); hash != labels.end()) {
            next.labels.insert(*hash);
        }
    }
    return next;
}

/// Counts how many more Pods each node could take. It applies the rules one by one, and records how
/// much capacity each makes unusable.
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
        const auto filterFailures = filterFailuresFor(m_frame, m_template);
        for (const NodeState& node : m_frame.nodes) {
            countNode(node, filterFailures[node.id]);
        }
        for (const PodAffinityTerm& term : m_template.placement.podAntiAffinity.required) {
            if (term.selector && term.selector->matches(m_template.labels)) {
                const bool isByRevision =
                    std::ranges::count(term.matchLabelKeys, templateHashLabel) > 0;
                limitPerDomain(term.topologyKey, isByRevision ? revisions : 1);
            }
        }
        for (const SpreadConstraint& spread : m_template.placement.spread) {
            if (spread.isHard && spread.selector && spread.selector->matches(m_template.labels)) {
                limitBySpread(spread, filterFailures);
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

    /// Limits these nodes to `most` Pods in total.
    void limitTotal(const std::vector<NodeId>& nodes, Amount most, const UnusableCapacity& cause)
    {
        for (const NodeId node : nodes) {
            lower(node, most, cause);
            most -= m_pods[node];
        }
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
        if (node.health != NodeHealth::Healthy) {
            barred = UnusableCapacity{UnusableReason::NodeLost};
        }
        m_pods.add(barred ? 0 : free / m_room.each);
        markUnusable(barred.value_or(UnusableCapacity{UnusableReason::Fragmented}),
                     free - m_pods[node.id] * m_room.each);

        if (takesHostPort(m_template)) {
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

    std::map<std::string, std::vector<NodeId>> domainsOf(const std::string& topologyKey) const
    {
        std::map<std::string, std::vector<NodeId>> domains;
        for (const NodeState& node : m_frame.nodes) {
            const Labels& labels = node.object->meta.labels;
            if (const auto found = labels.find(topologyKey); found != labels.end()) {
                domains[found->second].push_back(node.id);
            }
        }
        return domains;
    }

    void limitPerDomain(const std::string& topologyKey, Amount most)
    {
        for (const auto& [domain, nodes] : domainsOf(topologyKey)) {
            limitTotal(nodes, most, {UnusableReason::KeptApart});
        }
    }

    Amount matchesOn(const std::vector<NodeId>& nodes, const Selector& selector) const
    {
        Amount matches = 0;
        for (const NodeId node : nodes) {
            matches += std::ranges::count_if(m_frame.nodes[node].pods, [&](PodId id) {
                const Pod& pod = m_frame.pods[id];
                return pod.isActive() && selector.matches(pod.podTemplate->labels) &&
                       pod.podTemplate->namespaceName == m_template.namespaceName;
            });
        }
        return matches;
    }

    /// No domain can get more than maxSkew ahead of the one that fills up first.
    void limitBySpread(const SpreadConstraint& spread,
                       const Table<NodeId, std::optional<FilterFailure>>& filterFailures)
    {
        auto domains = domainsOf(spread.topologyKey);
        std::erase_if(domains, [&](const auto& domain) {
            return std::ranges::all_of(domain.second, [&](NodeId node) {
                const std::optional<FilterFailure>& found = filterFailures[node];
                return found && ((spread.honorsNodeAffinity &&
                                  std::holds_alternative<WrongNodeLabels>(*found)) ||
                                 (spread.honorsNodeTaints &&
                                  std::holds_alternative<UntoleratedTaint>(*found)));
            });
        });
        const Selector selector = spread.selector.value_or(Selector());
        Amount least =
            std::ssize(domains) < spread.minDomains ? 0 : std::numeric_limits<Amount>::max();
        for (const auto& [domain, nodes] : domains) {
            Amount full = matchesOn(nodes, selector);
            for (const NodeId node : nodes) {
                full += m_pods[node];
            }
            least = std::min(least, full);
        }
        for (const auto& [domain, nodes] : domains) {
            limitTotal(nodes, least + spread.maxSkew - matchesOn(nodes, selector),
                       {UnusableReason::KeptApart});
        }
    }

    void limitByQuotas()
    {
        std::vector<NodeId> nodes;
        for (const NodeState& node : m_frame.nodes) {
            nodes.push_back(node.id);
        }
        for (const ResourceQuota* quota : m_frame.all<ResourceQuota>()) {
            for (const ResourceQuota::Limit& limit : quota->limits) {
                const Amount each = quotaUsage(m_template, limit);
                if (each > 0 && quotaCovers(*quota, m_template)) {
                    limitTotal(nodes, (limit.hard - quotaUsed(m_frame, *quota, limit)) / each,
                               {UnusableReason::OverQuota, quota->meta.name});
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
