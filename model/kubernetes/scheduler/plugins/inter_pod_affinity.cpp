#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/scheduler/plugin.h"

#include <algorithm>
#include <map>
#include <span>

namespace rollscope::kubernetes {

namespace {

Labels namespaceLabels(const Frame& frame, const std::string& name)
{
    Labels labels{{"kubernetes.io/metadata.name", name}};
    for (const Object& object : frame.objects.ofKind<OtherObject>()) {
        if (const Metadata& meta = metadataOf(object);
            meta.name == name && kindOf(object) == "Namespace") {
            labels.insert(meta.labels.begin(), meta.labels.end());
        }
    }
    return labels;
}

/// Whether a term that `owner` states is about `other` (AffinityTerm.Matches).
bool termSelects(const Frame& frame, const PodAffinityTerm& term, const PodTemplate& owner,
                 const PodTemplate& other)
{
    if (!term.selector || !term.selector->matches(other.labels)) {
        return false;
    }
    // The API server adds these keys to the selector, if the owner has them.
    const auto holdsForAll = [&](const std::vector<std::string>& keys, Requirement::Operator op) {
        return std::ranges::all_of(keys, [&](const std::string& key) {
            const auto own = owner.labels.find(key);
            return own == owner.labels.end() ||
                   Requirement{key, op, {own->second}}.matches(other.labels);
        });
    };
    if (!holdsForAll(term.matchLabelKeys, Requirement::Operator::In) ||
        !holdsForAll(term.mismatchLabelKeys, Requirement::Operator::NotIn)) {
        return false;
    }
    if (term.namespaces.empty() && !term.namespaceSelector) {
        return other.namespaceName == owner.namespaceName;
    }
    return std::ranges::count(term.namespaces, other.namespaceName) > 0 ||
           (term.namespaceSelector &&
            term.namespaceSelector->matches(namespaceLabels(frame, other.namespaceName)));
}

/// The Pods on a node that an affinity of theirs, or of the incoming Pod, may concern.
std::span<const NodePodGroup> groupsToMatch(const NodeInfo& node, const PodTemplate& incoming)
{
    if (node.hasAffinity || hasPodAffinity(incoming)) {
        return node.podGroups;
    }
    return {};
}

using SumsByKey = std::map<std::string_view, std::int64_t>;

/// Tallies for whichever topology keys the terms turn out to use.
class TalliesByKey {
public:
    void set(const Frame& frame, NodeId node, const SumsByKey& sums)
    {
        for (TopologyCounts& tally : m_tallies) {
            tally.set(node, 0);
        }
        for (const auto& [key, sum] : sums) {
            auto tally = std::ranges::find(m_tallies, key, &TopologyCounts::topologyKey);
            if (tally == m_tallies.end()) {
                tally = m_tallies.emplace(tally, frame, std::string(key));
            }
            tally->set(node, sum);
        }
    }

    std::int64_t domainSumOf(NodeId node) const
    {
        std::int64_t sum = 0;
        for (const TopologyCounts& tally : m_tallies) {
            sum += tally.domainSumOf(node);
        }
        return sum;
    }

    bool isEmpty() const { return m_tallies.empty(); }
    const std::vector<TopologyCounts>& tallies() const { return m_tallies; }

private:
    std::vector<TopologyCounts> m_tallies;
};

class RequiredAffinityFilter : public FilterPlugin {
public:
    RequiredAffinityFilter(const Frame& frame, const PodTemplate& pod)
        : m_frame(frame), m_pod(pod), m_matchesOwnAffinity(matchesAffinity(pod)),
          m_conflicts(frame.nodes.size())
    {
        for (const PodAffinityTerm& term : pod.placement.podAffinity.required) {
            m_affinityCounts.emplace_back(frame, term.topologyKey);
        }
    }

    void observe(const NodeInfo& node) override
    {
        if (groupsToMatch(node, m_pod).empty() && m_affinityCounts.empty() &&
            m_antiAffinityCounts.isEmpty() && m_existingAntiAffinityCounts.isEmpty()) {
            return;
        }
        int matches = 0;
        m_conflicts[indexOf(node.id)].clear();
        SumsByKey own;
        SumsByKey existing;
        for (const NodePodGroup& group : groupsToMatch(node, m_pod)) {
            matches += matchesAffinity(*group.podTemplate) ? group.existing : 0;
            addConflicts(own, node.id, group, false);
            addConflicts(existing, node.id, group, true);
        }
        for (TopologyCounts& tally : m_affinityCounts) {
            tally.set(node.id, matches);
        }
        m_antiAffinityCounts.set(m_frame, node.id, own);
        m_existingAntiAffinityCounts.set(m_frame, node.id, existing);
    }

    FailureKey failureKey(NodeId node) const override
    {
        if (unmetTerm(node)) {
            return 1;
        }
        if (m_antiAffinityCounts.domainSumOf(node) > 0) {
            return 2;
        }
        return m_existingAntiAffinityCounts.domainSumOf(node) > 0 ? 3 : 0;
    }

    std::optional<FilterFailure> filterFailure(const NodeInfo& node) const override
    {
        if (const PodAffinityTerm* term = unmetTerm(node.id)) {
            return PodAffinityUnmet{term->topologyKey, term->selector};
        }
        return antiAffinityConflict(node.id, m_antiAffinityCounts.domainSumOf(node.id) == 0);
    }

private:
    /// podMatchesAllAffinityTerms
    bool matchesAffinity(const PodTemplate& other) const
    {
        return std::ranges::all_of(m_pod.placement.podAffinity.required, [&](const auto& term) {
            return termSelects(m_frame, term, m_pod, other);
        });
    }

    void addConflicts(SumsByKey& sums, NodeId node, const NodePodGroup& group,
                      bool isExistingPodsRule)
    {
        const PodTemplate& owner = isExistingPodsRule ? *group.podTemplate : m_pod;
        const PodTemplate& other = isExistingPodsRule ? m_pod : *group.podTemplate;
        for (const PodAffinityTerm& term : owner.placement.podAntiAffinity.required) {
            if (termSelects(m_frame, term, owner, other) && ++sums[term.topologyKey] == 1) {
                m_conflicts[indexOf(node)].push_back(
                    {group.first, term.topologyKey, isExistingPodsRule});
            }
        }
    }

    /// The first of a group of Pods with affinity to each other may go on any node.
    bool isFirstOfGroup() const
    {
        return m_matchesOwnAffinity &&
               std::ranges::none_of(m_affinityCounts, &TopologyCounts::total);
    }

    const PodAffinityTerm* unmetTerm(NodeId node) const
    {
        for (std::size_t index = 0; index < m_affinityCounts.size(); ++index) {
            const TopologyCounts& tally = m_affinityCounts[index];
            if (!tally.hasLabel(node) || (tally.domainSumOf(node) == 0 && !isFirstOfGroup())) {
                return &m_pod.placement.podAffinity.required[index];
            }
        }
        return nullptr;
    }

    std::optional<FilterFailure> antiAffinityConflict(NodeId node, bool isExistingPodsRule) const
    {
        for (const TopologyCounts& tally :
             (isExistingPodsRule ? m_existingAntiAffinityCounts : m_antiAffinityCounts).tallies()) {
            if (tally.domainSumOf(node) == 0) {
                continue;
            }
            for (const auto& conflict : m_conflicts[indexOf(tally.nonZeroNodeInDomain(node))]) {
                if (conflict.isExistingPodsRule == isExistingPodsRule &&
                    conflict.topologyKey == tally.topologyKey()) {
                    return conflict;
                }
            }
        }
        return std::nullopt;
    }

    const Frame& m_frame;
    const PodTemplate& m_pod;
    bool m_matchesOwnAffinity;
    std::vector<std::vector<AntiAffinityConflict>> m_conflicts; ///< by the node of the other Pod
    std::vector<TopologyCounts> m_affinityCounts; ///< parallel to the required affinity terms
    TalliesByKey m_antiAffinityCounts;            ///< Pods that this one must keep away from
    TalliesByKey m_existingAntiAffinityCounts;    ///< Pods that must keep away from this one
};

class PreferredAffinityScore : public ScorePlugin {
public:
    PreferredAffinityScore(const Frame& frame, const PodTemplate& pod) : m_frame(frame), m_pod(pod)
    {
    }

    /// processExistingPod
    void observe(const NodeInfo& node) override
    {
        if (groupsToMatch(node, m_pod).empty() && m_attraction.isEmpty() && m_repulsion.isEmpty()) {
            return;
        }
        SumsByKey attraction;
        SumsByKey repulsion;
        for (const NodePodGroup& group : groupsToMatch(node, m_pod)) {
            const PodTemplate& existingPod = *group.podTemplate;
            const auto add = [&](SumsByKey& sums, const auto& preferences, bool areTheirs) {
                for (const Weighted<PodAffinityTerm>& preference : preferences) {
                    if (areTheirs ? termSelects(m_frame, preference.term, existingPod, m_pod)
                                  : termSelects(m_frame, preference.term, m_pod, existingPod)) {
                        sums[preference.term.topologyKey] +=
                            std::int64_t{preference.weight} * group.existing;
                    }
                }
            };
            add(attraction, m_pod.placement.podAffinity.preferred, false);
            add(repulsion, m_pod.placement.podAntiAffinity.preferred, false);
            add(attraction, existingPod.placement.podAffinity.preferred, true);
            add(repulsion, existingPod.placement.podAntiAffinity.preferred, true);
            // Each has hardPodAffinityWeight, which is 1.
            for (const PodAffinityTerm& term : existingPod.placement.podAffinity.required) {
                if (termSelects(m_frame, term, existingPod, m_pod)) {
                    attraction[term.topologyKey] += group.existing;
                }
            }
        }
        m_attraction.set(m_frame, node.id, attraction);
        m_repulsion.set(m_frame, node.id, repulsion);
    }

    void score(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        std::ranges::transform(nodes, raws.begin(), [this](NodeId node) {
            return m_attraction.domainSumOf(node) - m_repulsion.domainSumOf(node);
        });
    }

    RawScore scale(RawScore raw, RawRange range) const override
    {
        if (range.highest == range.lowest) {
            return 0;
        }
        return static_cast<RawScore>(fullScore *
                                     (static_cast<double>(raw - range.lowest) /
                                      static_cast<double>(range.highest - range.lowest)));
    }

    ScoreInputs basis(const NodeInfo& node) const override
    {
        return PodAffinityWeights{m_attraction.domainSumOf(node.id),
                                  m_repulsion.domainSumOf(node.id)};
    }

private:
    const Frame& m_frame;
    const PodTemplate& m_pod;
    TalliesByKey m_attraction;
    TalliesByKey m_repulsion;
};

} // namespace

// These two are never null, because other Pods' affinity terms may select this Pod.

FilterPointer podAffinityFilter(const Frame& frame, const PodTemplate& pod)
{
    return std::make_unique<RequiredAffinityFilter>(frame, pod);
}

ScorePointer podAffinityScore(const Frame& frame, const Pod& pod)
{
    return std::make_unique<PreferredAffinityScore>(frame, *pod.podTemplate);
}

} // namespace rollscope::kubernetes
