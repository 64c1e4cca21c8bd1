#include "model/kubernetes/scheduler/plugin.h"

#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>
#include <utility>

namespace rollscope::kubernetes {

namespace {

class NodeRuleFilter : public FilterPlugin {
public:
    using Rule = std::function<std::optional<FilterFailure>(const NodeInfo&)>;

    NodeRuleFilter(std::size_t nodes, Rule rule) : m_rule(std::move(rule)), m_failureKeys(nodes) {}

    void observe(const NodeInfo& node) override
    {
        const std::optional<FilterFailure> found = m_rule(node);
        m_failureKeys[indexOf(node.id)] = found ? keyFor(reasonsOf(*found)) : 0;
    }

    FailureKey failureKey(NodeId node) const override { return m_failureKeys[indexOf(node)]; }
    std::optional<FilterFailure> filterFailure(const NodeInfo& node) const override
    {
        return m_rule(node);
    }

private:
    FailureKey keyFor(const std::vector<FitFailure::Reason>& reasons)
    {
        auto known = std::ranges::find(m_reasonsSeen, reasons);
        if (known == m_reasonsSeen.end()) {
            known = m_reasonsSeen.insert(known, reasons);
        }
        return static_cast<FailureKey>(known - m_reasonsSeen.begin()) + 1;
    }

    Rule m_rule;
    std::vector<FailureKey> m_failureKeys;
    std::vector<std::vector<FitFailure::Reason>> m_reasonsSeen;
};

class NodeRuleScore : public ScorePlugin {
public:
    using Rule = std::function<NodeScore(const NodeInfo&)>;

    NodeRuleScore(std::size_t nodes, Scaling scaling, Rule rule)
        : m_rule(std::move(rule)), m_scaling(scaling), m_raws(nodes)
    {
    }

    void observe(const NodeInfo& node) override { m_raws[indexOf(node.id)] = m_rule(node).raw; }

    void score(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        std::ranges::transform(nodes, raws.begin(),
                               [this](NodeId node) { return m_raws[indexOf(node)]; });
    }

    RawScore scale(RawScore raw, RawRange range) const override
    {
        const RawScore share = range.highest == 0 ? 0 : fullScore * raw / range.highest;
        return m_scaling == Scaling::MostIsBest ? share : fullScore - share;
    }

    ScoreInputs basis(const NodeInfo& node) const override { return m_rule(node).basis; }

private:
    Rule m_rule;
    Scaling m_scaling;
    std::vector<RawScore> m_raws;
};

} // namespace

NodeInfo::NodeInfo(const Frame& frame, NodeId node,
                   const std::function<bool(const Pod&)>& isRemoved)
    : id(node), object(*frame.nodes[node].object)
{
    for (const PodId podId : frame.nodes[node].pods) {
        if (const Pod& pod = frame.pods[podId]; !isRemoved || !isRemoved(pod)) {
            NodePodGroup& group = groupOf(*pod.podTemplate, podId);
            ++group.existing;
            group.active += pod.isActive() ? 1 : 0;
        }
    }
    for (const NodePodGroup& group : podGroups) {
        addToTotals(*group.podTemplate, group.existing);
    }
}

void NodeInfo::add(const PodTemplate& podTemplate, PodId first, int pods, bool areActive)
{
    if (pods != 0) {
        NodePodGroup& group = groupOf(podTemplate, first);
        group.existing += pods;
        group.active += areActive ? pods : 0;
        addToTotals(podTemplate, pods);
    }
}

NodePodGroup& NodeInfo::groupOf(const PodTemplate& podTemplate, PodId first)
{
    const auto found = std::ranges::find(podGroups, &podTemplate, &NodePodGroup::podTemplate);
    if (found != podGroups.end()) {
        return *found;
    }
    NodePodGroup& group = podGroups.emplace_back(NodePodGroup{&podTemplate, first});
    if (const auto hash = podTemplate.labels.find(templateHashLabel);
        hash != podTemplate.labels.end()) {
        group.revision = std::hash<std::string>()(hash->second);
    }
    return group;
}

void NodeInfo::addToTotals(const PodTemplate& podTemplate, int pods)
{
    for (const auto& [name, amount] : podTemplate.requests) {
        requested.set(name, requested.of(name) + pods * amount);
    }
    requested.set(podsResource, requested.of(podsResource) + pods);
    addScoredRequests(scoredRequests, podTemplate, pods);
    hasAffinity = hasAffinity || hasPodAffinity(podTemplate);
}

bool hasPodAffinity(const PodTemplate& pod)
{
    const auto isSet = [](const Affinity<PodAffinityTerm>& affinity) {
        return !affinity.required.empty() || !affinity.preferred.empty();
    };
    return isSet(pod.placement.podAffinity) || isSet(pod.placement.podAntiAffinity);
}

FilterPointer nodeFilter(const Frame& frame,
                         std::function<std::optional<FilterFailure>(const NodeInfo&)> rule)
{
    return std::make_unique<NodeRuleFilter>(frame.nodes.size(), std::move(rule));
}

ScorePointer nodeScore(const Frame& frame, Scaling scaling,
                       std::function<NodeScore(const NodeInfo&)> rule)
{
    return std::make_unique<NodeRuleScore>(frame.nodes.size(), scaling, std::move(rule));
}

TopologyCounts::TopologyCounts(const Frame& frame, std::string topologyKey)
    : m_key(std::move(topologyKey)), m_domains(frame.nodes.size()), m_numbers(frame.nodes.size())
{
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::string_view, std::size_t> domains(frame.nodes.size(), &memory);
    for (const NodeState& node : frame.nodes) {
        const Labels& labels = node.object->meta.labels;
        if (const auto label = labels.find(m_key); label != labels.end()) {
            m_domains[indexOf(node.id)] =
                domains.try_emplace(label->second, domains.size() + 1).first->second;
        }
    }
    m_sums.resize(domains.size() + 1);
}

void TopologyCounts::set(NodeId node, std::int64_t number)
{
    if (hasLabel(node)) {
        const std::int64_t change = number - std::exchange(m_numbers[indexOf(node)], number);
        m_sums[domainOf(node)] += change;
        m_total += change;
    }
}

NodeId TopologyCounts::nonZeroNodeInDomain(NodeId node) const
{
    if (m_numbers[indexOf(node)] == 0) {
        for (std::size_t other = 0; other < m_numbers.size(); ++other) {
            if (m_numbers[other] != 0 && m_domains[other] == domainOf(node)) {
                return static_cast<NodeId>(other);
            }
        }
    }
    return node;
}

} // namespace rollscope::kubernetes
