#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/scheduler/domain_tally.h"

#include <algorithm>
#include <map>

namespace rollscope::kubernetes {

namespace {

Labels namespaceLabels(const Frame& frame, const std::string& name)
{
    Labels labels{{"kubernetes.io/metadata.name", name}};
    for (const Object& object : frame.objects) {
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

using SumsByKey = std::map<std::string_view, std::int64_t>;

/// Tallies for whichever topology keys the terms turn out to use.
class TalliesByKey {
public:
    void set(const Frame& frame, NodeId node, const SumsByKey& sums)
    {
        for (DomainTally& tally : m_tallies) {
            tally.set(node, 0);
        }
        for (const auto& [key, sum] : sums) {
            auto tally = std::ranges::find(m_tallies, key, &DomainTally::topologyKey);
            if (tally == m_tallies.end()) {
                tally = m_tallies.emplace(tally, frame, std::string(key));
            }
            tally->set(node, sum);
        }
    }

    std::int64_t around(NodeId node) const
    {
        std::int64_t sum = 0;
        for (const DomainTally& tally : m_tallies) {
            sum += tally.around(node);
        }
        return sum;
    }

    const std::vector<DomainTally>& tallies() const { return m_tallies; }

private:
    std::vector<DomainTally> m_tallies;
};

class RequiredAffinityFilter : public FilterPlugin {
public:
    RequiredAffinityFilter(const Frame& frame, const PodTemplate& pod)
        : m_frame(frame), m_pod(pod), m_isOwnCompanion(isCompanion(pod))
    {
        for (const PodAffinityTerm& term : pod.placement.podAffinity.required) {
            m_companions.emplace_back(frame, term.topologyKey);
        }
    }

    void observe(const NodeInfo& node) override
    {
        int companions = 0;
        SumsByKey avoided;
        SumsByKey avoiding;
        for (const LikePods& tenants : node.tenants) {
            const PodTemplate& tenant = *tenants.podTemplate;
            companions += isCompanion(tenant) ? tenants.existing : 0;
            addAversions(avoided, m_pod, tenant);
            addAversions(avoiding, tenant, m_pod);
        }
        for (DomainTally& tally : m_companions) {
            tally.set(node.state.id, companions);
        }
        m_avoided.set(m_frame, node.state.id, avoided);
        m_avoiding.set(m_frame, node.state.id, avoiding);
    }

    /// The first of a group of Pods with affinity to each other may go on any node.
    void prepare() override
    {
        m_isFirstOfGroup =
            m_isOwnCompanion && std::ranges::all_of(m_companions, [](const DomainTally& tally) {
                return tally.total() == 0;
            });
    }

    Complaint complaint(NodeId node) const override
    {
        if (unmetTerm(node)) {
            return 1;
        }
        if (m_avoided.around(node) > 0) {
            return 2;
        }
        return m_avoiding.around(node) > 0 ? 3 : 0;
    }

    std::optional<Objection> objection(const NodeInfo& node) const override
    {
        if (const PodAffinityTerm* term = unmetTerm(node.state.id)) {
            return NoCompanionPod{term->topologyKey, term->selector};
        }
        return repellerOf(node.state.id, m_avoided.around(node.state.id) == 0);
    }

private:
    /// podMatchesAllAffinityTerms
    bool isCompanion(const PodTemplate& other) const
    {
        return std::ranges::all_of(m_pod.placement.podAffinity.required, [&](const auto& term) {
            return termSelects(m_frame, term, m_pod, other);
        });
    }

    void addAversions(SumsByKey& sums, const PodTemplate& owner, const PodTemplate& other) const
    {
        for (const PodAffinityTerm& term : owner.placement.podAntiAffinity.required) {
            if (termSelects(m_frame, term, owner, other)) {
                ++sums[term.topologyKey];
            }
        }
    }

    const PodAffinityTerm* unmetTerm(NodeId node) const
    {
        for (std::size_t index = 0; index < m_companions.size(); ++index) {
            const DomainTally& tally = m_companions[index];
            if (!tally.hasLabel(node) || (tally.around(node) == 0 && !m_isFirstOfGroup)) {
                return &m_pod.placement.podAffinity.required[index];
            }
        }
        return nullptr;
    }

    std::optional<Objection> repellerOf(NodeId node, bool isItsRule) const
    {
        for (const DomainTally& tally : (isItsRule ? m_avoiding : m_avoided).tallies()) {
            if (tally.around(node) == 0) {
                continue;
            }
            const NodeInfo host(m_frame, tally.contributorNear(node));
            for (const LikePods& tenants : host.tenants) {
                const PodTemplate& tenant = *tenants.podTemplate;
                SumsByKey aversions;
                addAversions(aversions, isItsRule ? tenant : m_pod, isItsRule ? m_pod : tenant);
                if (aversions.contains(tally.topologyKey())) {
                    return RepelledByPod{tenants.first, tally.topologyKey(), isItsRule};
                }
            }
        }
        return std::nullopt;
    }

    const Frame& m_frame;
    const PodTemplate& m_pod;
    bool m_isOwnCompanion;
    bool m_isFirstOfGroup = false;
    std::vector<DomainTally> m_companions; ///< parallel to the required affinity terms
    TalliesByKey m_avoided;                ///< Pods that this one must keep away from
    TalliesByKey m_avoiding;               ///< Pods that must keep away from this one
};

class PreferredAffinityScore : public ScorePlugin {
public:
    PreferredAffinityScore(const Frame& frame, const PodTemplate& pod) : m_frame(frame), m_pod(pod)
    {
    }

    /// processExistingPod
    void observe(const NodeInfo& node) override
    {
        SumsByKey attraction;
        SumsByKey repulsion;
        for (const LikePods& tenants : node.tenants) {
            const PodTemplate& tenant = *tenants.podTemplate;
            const auto add = [&](SumsByKey& sums, const auto& preferences, bool areTheirs) {
                for (const Weighted<PodAffinityTerm>& preference : preferences) {
                    if (areTheirs ? termSelects(m_frame, preference.term, tenant, m_pod)
                                  : termSelects(m_frame, preference.term, m_pod, tenant)) {
                        sums[preference.term.topologyKey] +=
                            std::int64_t{preference.weight} * tenants.existing;
                    }
                }
            };
            add(attraction, m_pod.placement.podAffinity.preferred, false);
            add(repulsion, m_pod.placement.podAntiAffinity.preferred, false);
            add(attraction, tenant.placement.podAffinity.preferred, true);
            add(repulsion, tenant.placement.podAntiAffinity.preferred, true);
            // Each has hardPodAffinityWeight, which is 1.
            for (const PodAffinityTerm& term : tenant.placement.podAffinity.required) {
                if (termSelects(m_frame, term, tenant, m_pod)) {
                    attraction[term.topologyKey] += tenants.existing;
                }
            }
        }
        m_attraction.set(m_frame, node.state.id, attraction);
        m_repulsion.set(m_frame, node.state.id, repulsion);
    }

    void rate(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        std::ranges::transform(nodes, raws.begin(), [this](NodeId node) {
            return m_attraction.around(node) - m_repulsion.around(node);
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

    ScoreBasis basis(const NodeInfo& node) const override
    {
        return NeighbourWeights{m_attraction.around(node.state.id),
                                m_repulsion.around(node.state.id)};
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
