#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/scheduler/plugin.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace rollscope::kubernetes {

namespace {

/// One constraint, with the Pods that it selects counted in each domain.
class SpreadCount {
public:
    /// Only nodes that have every one of `neededKeys` are counted.
    SpreadCount(const Frame& frame, const PodTemplate& pod, SpreadConstraint constraint,
                const std::vector<std::string>& neededKeys)
        : m_pod(pod), m_rule(std::move(constraint)), m_tally(frame, m_rule.topologyKey)
    {
        for (const std::string& key : m_rule.matchLabelKeys) {
            const auto label = pod.labels.find(key);
            if (m_rule.selector && label != pod.labels.end()) {
                m_rule.selector->requirements.push_back(
                    {key, Requirement::Operator::In, {label->second}});
            }
        }
        m_self = m_rule.selector && m_rule.selector->matches(pod.labels) ? 1 : 0;
        if (m_rule.selector) {
            for (const Requirement& each : m_rule.selector->requirements) {
                if (each.key == templateHashLabel && each.op == Requirement::Operator::In &&
                    each.values.size() == 1) {
                    m_revision = std::hash<std::string>()(each.values.front());
                }
            }
        }
        std::vector<bool> isDomainCounted(m_tally.lastDomain() + 1);
        for (const NodeState& node : frame.nodes) {
            m_isCounted.push_back(m_tally.hasLabel(node.id) && includes(*node.object, neededKeys));
            if (m_isCounted.back()) {
                isDomainCounted[m_tally.domainOf(node.id)] = true;
            }
        }
        m_domains = static_cast<int>(std::ranges::count(isDomainCounted, true));
        m_domainsByMatches[0] = m_domains;
    }

    /// countPodsMatchSelector: terminating Pods are left out, and an empty selector counts none.
    void observe(const NodeInfo& node)
    {
        if (!m_isCounted[indexOf(node.id)] || !m_rule.selector ||
            m_rule.selector->requirements.empty()) {
            return;
        }
        int matches = 0;
        for (const NodePodGroup& group : node.podGroups) {
            if ((!m_revision || group.revision == *m_revision) &&
                group.podTemplate->namespaceName == m_pod.namespaceName &&
                m_rule.selector->matches(group.podTemplate->labels)) {
                matches += group.active;
            }
        }
        const int before = matchesFor(node.id);
        m_tally.set(node.id, matches);
        if (m_rule.isHard && matchesFor(node.id) != before) {
            ++m_domainsByMatches[matchesFor(node.id)];
            if (--m_domainsByMatches[before] == 0) {
                m_domainsByMatches.erase(before);
            }
        }
    }

    const SpreadConstraint& rule() const { return m_rule; }
    const TopologyCounts& tally() const { return m_tally; }
    int matchesFor(NodeId node) const { return static_cast<int>(m_tally.domainSumOf(node)); }
    int self() const { return m_self; }

    /// For a hard constraint (minMatchNum).
    int least() const
    {
        return m_domains < m_rule.minDomains ? 0 : m_domainsByMatches.begin()->first;
    }

private:
    /// matchNodeInclusionPolicies. A cordoned node carries a taint that says so.
    bool includes(const Node& node, const std::vector<std::string>& neededKeys) const
    {
        const Placement& placement = m_pod.placement;
        const auto hasKey = [&](const std::string& key) { return node.meta.labels.contains(key); };
        return std::ranges::all_of(neededKeys, hasKey) &&
               !(m_rule.honorsNodeAffinity && unmetNodeRequirement(placement, node)) &&
               !(m_rule.honorsNodeTaints &&
                 (untoleratedTaint(placement, node) || isBlockedByCordon(placement, node)));
    }

    const PodTemplate& m_pod;
    SpreadConstraint m_rule;
    TopologyCounts m_tally;
    int m_self = 0;
    std::optional<std::size_t> m_revision; ///< if the selector asks for one
    std::vector<bool> m_isCounted;         ///< by node
    int m_domains = 0;                     ///< those with a counted node
    std::map<int, int> m_domainsByMatches; ///< how many of them have each number of Pods
};

std::vector<SpreadCount> ownSpreadCounts(const Frame& frame, const PodTemplate& pod, bool isHard)
{
    std::vector<std::string> keys;
    for (const SpreadConstraint& constraint : pod.placement.spread) {
        if (constraint.isHard == isHard) {
            keys.push_back(constraint.topologyKey);
        }
    }
    std::vector<SpreadCount> counts;
    for (const SpreadConstraint& constraint : pod.placement.spread) {
        if (constraint.isHard == isHard) {
            counts.emplace_back(frame, pod, constraint, keys);
        }
    }
    return counts;
}

/// The combined selector of the Pod's Services and revision, which matches one revision
/// (DefaultSelector).
Selector defaultSpreadSelector(const Frame& frame, const Pod& pod)
{
    const PodTemplate& incoming = *pod.podTemplate;
    Labels labels;
    for (const auto& service : frame.objects.servicesSelecting(incoming)) {
        labels.insert(service->selector.begin(), service->selector.end());
    }
    const Revision* owner = frame.ownerOf(pod);
    if (const auto hash = incoming.labels.find(templateHashLabel);
        owner && hash != incoming.labels.end()) {
        labels.insert(*hash);
    }
    Selector selector = Selector::of(labels);
    if (owner) {
        std::ranges::copy(frame.workloads[owner->owner].object->selector.requirements,
                          std::back_inserter(selector.requirements));
    }
    return selector;
}

/// systemDefaultConstraints. A node without a zone is still spread over by its hostname.
std::vector<SpreadCount> defaultSpreadCounts(const Frame& frame, const Pod& pod)
{
    std::vector<SpreadCount> counts;
    const Selector selector = defaultSpreadSelector(frame, pod);
    if (selector.requirements.empty()) {
        return counts;
    }
    for (const auto& [key, maxSkew] : {std::pair(hostnameLabel, 3), std::pair(zoneLabel, 5)}) {
        SpreadConstraint constraint;
        constraint.maxSkew = maxSkew;
        constraint.topologyKey = key;
        constraint.isHard = false;
        constraint.selector = selector;
        counts.emplace_back(frame, *pod.podTemplate, constraint, std::vector<std::string>{});
    }
    return counts;
}

class HardSpreadFilter : public FilterPlugin {
public:
    explicit HardSpreadFilter(std::vector<SpreadCount> counts) : m_counts(std::move(counts)) {}

    void observe(const NodeInfo& node) override
    {
        for (SpreadCount& count : m_counts) {
            count.observe(node);
        }
    }

    FailureKey failureKey(NodeId node) const override
    {
        const std::optional<std::size_t> broken = firstBroken(node);
        if (!broken) {
            return 0;
        }
        return m_counts[*broken].tally().hasLabel(node) ? 1 : 2;
    }

    std::optional<FilterFailure> filterFailure(const NodeInfo& node) const override
    {
        const std::optional<std::size_t> broken = firstBroken(node.id);
        if (!broken) {
            return std::nullopt;
        }
        const SpreadCount& count = m_counts[*broken];
        const std::string& key = count.rule().topologyKey;
        if (!count.tally().hasLabel(node.id)) {
            return NoTopologyLabel{key};
        }
        return TooSkewed{.topologyKey = key,
                         .domain = node.object.meta.labels.at(key),
                         .matches = count.matchesFor(node.id),
                         .self = count.self(),
                         .least = count.least(),
                         .maxSkew = count.rule().maxSkew};
    }

private:
    std::optional<std::size_t> firstBroken(NodeId node) const
    {
        for (std::size_t index = 0; index < m_counts.size(); ++index) {
            const SpreadCount& count = m_counts[index];
            if (!count.tally().hasLabel(node) ||
                count.matchesFor(node) + count.self() - count.least() > count.rule().maxSkew) {
                return index;
            }
        }
        return std::nullopt;
    }

    std::vector<SpreadCount> m_counts;
};

class SoftSpreadScore : public ScorePlugin {
public:
    SoftSpreadScore(std::vector<SpreadCount> counts, bool needsEveryKey)
        : m_counts(std::move(counts)), m_needsEveryKey(needsEveryKey), m_domains(m_counts.size())
    {
    }

    void observe(const NodeInfo& node) override
    {
        for (SpreadCount& count : m_counts) {
            count.observe(node);
        }
    }

    void score(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        m_scores.assign(nodes.size(), 0);
        for (std::size_t term = 0; term < m_counts.size(); ++term) {
            const SpreadCount& count = m_counts[term];
            m_domains[term] = domainsAmong(nodes, count.tally());
            // topologyNormalizingWeight, and scoreForCount
            const double weight = std::log(m_domains[term] + 2);
            for (std::size_t index = 0; index < nodes.size(); ++index) {
                if (count.tally().hasLabel(nodes[index])) {
                    m_scores[index] +=
                        count.matchesFor(nodes[index]) * weight + (count.rule().maxSkew - 1);
                }
            }
        }
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            raws[index] = isScored(nodes[index]) ? std::llround(m_scores[index]) : unscored;
        }
    }

    RawScore scale(RawScore raw, RawRange range) const override
    {
        return range.highest == 0
                   ? fullScore
                   : fullScore * (range.highest + range.lowest - raw) / range.highest;
    }

    ScoreInputs basis(const NodeInfo& node) const override
    {
        SpreadCounts crowding;
        for (std::size_t term = 0; term < m_counts.size(); ++term) {
            const SpreadCount& count = m_counts[term];
            if (count.tally().hasLabel(node.id)) {
                crowding.terms.push_back({count.rule().topologyKey, count.matchesFor(node.id),
                                          m_domains[term], count.rule().maxSkew});
            }
        }
        return crowding;
    }

private:
    bool isScored(NodeId node) const
    {
        return !m_needsEveryKey || std::ranges::all_of(m_counts, [node](const SpreadCount& count) {
            return count.tally().hasLabel(node);
        });
    }

    /// Counts the domains of these nodes. Nodes without the label count as one domain.
    int domainsAmong(std::span<const NodeId> nodes, const TopologyCounts& tally)
    {
        m_isSeen.assign(tally.lastDomain() + 1, 0);
        int domains = 0;
        for (const NodeId node : nodes) {
            if (isScored(node) && std::exchange(m_isSeen[tally.domainOf(node)], 1) == 0) {
                ++domains;
            }
        }
        return domains;
    }

    std::vector<SpreadCount> m_counts;
    bool m_needsEveryKey;
    std::vector<int> m_domains; ///< parallel to m_counts, for the last cycle
    std::vector<double> m_scores;
    std::vector<std::uint8_t> m_isSeen;
};

} // namespace

FilterPointer spreadFilter(const Frame& frame, const PodTemplate& pod)
{
    std::vector<SpreadCount> counts = ownSpreadCounts(frame, pod, true);
    return counts.empty() ? nullptr : std::make_unique<HardSpreadFilter>(std::move(counts));
}

ScorePointer spreadScore(const Frame& frame, const Pod& pod)
{
    const bool hasOwn = !pod.podTemplate->placement.spread.empty();
    std::vector<SpreadCount> counts =
        hasOwn ? ownSpreadCounts(frame, *pod.podTemplate, false) : defaultSpreadCounts(frame, pod);
    return counts.empty() ? nullptr : std::make_unique<SoftSpreadScore>(std::move(counts), hasOwn);
}

} // namespace rollscope::kubernetes
