#include "model/kubernetes/scheduler/framework.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace rollscope::kubernetes {

namespace {

/// Half of 200 nodes, a tenth of 5,000, and never fewer than 100 (numFeasibleNodesToFind).
std::size_t feasibleNodesToFind(std::size_t nodes)
{
    const int count = static_cast<int>(nodes);
    const int percentage = std::max(5, 50 - count / 125);
    return static_cast<std::size_t>(std::max(100, count * percentage / 100));
}

void addFitReason(FitFailure& failure, FitFailure::Reason reason, int nodes)
{
    auto same = std::ranges::find(failure.reasons, reason.text, &FitFailure::Reason::text);
    if (same == failure.reasons.end()) {
        reason.nodes = nodes;
        failure.reasons.push_back(std::move(reason));
    } else {
        same->nodes += nodes;
    }
}

} // namespace

FilterChain::FilterChain(const Frame& frame, const PodTemplate& podTemplate) : m_frame(frame)
{
    using Factories = std::span<FilterFactory* const>;
    for (FilterFactory* make : podTemplate.placement.nodeName.empty() ? Factories(defaultFilters)
                                                                      : Factories(kubeletFilters)) {
        if (FilterPointer plugin = make(frame, podTemplate)) {
            m_plugins.push_back(std::move(plugin));
        }
    }
}

void FilterChain::observe(const NodeInfo& node)
{
    for (const FilterPointer& plugin : m_plugins) {
        plugin->observe(node);
    }
}

void FilterChain::observeAll()
{
    for (const NodeState& node : m_frame.nodes) {
        observe(NodeInfo(m_frame, node.id));
    }
}

const FilterPlugin* FilterChain::firstFailing(NodeId node) const
{
    for (const FilterPointer& plugin : m_plugins) {
        if (plugin->failureKey(node) != 0) {
            return plugin.get();
        }
    }
    return nullptr;
}

/// Leaves the node observed as it is given.
std::optional<FilterFailure> FilterChain::failureWithNominatedPods(const NodeInfo& node,
                                                                   const Pod& pod)
{
    std::optional<FilterFailure> found;
    if (const auto nominated = m_frame.nominatedPods.find(node.id);
        nominated != m_frame.nominatedPods.end()) {
        NodeInfo fuller = node;
        for (const PodId id : nominated->second) {
            if (id != pod.id && m_frame.pods[id].priority() >= pod.priority()) {
                fuller.add(*m_frame.pods[id].podTemplate, id, 1);
            }
        }
        observe(fuller);
        if (const FilterPlugin* plugin = firstFailing(node.id)) {
            found = plugin->filterFailure(fuller);
        }
    }
    observe(node);
    return found;
}

bool FilterChain::fits(const NodeInfo& node, const Pod& pod)
{
    return !failureWithNominatedPods(node, pod) && pod.slot.node.value_or(node.id) == node.id &&
           firstFailing(node.id) == nullptr;
}

void FilterChain::prepareFor(const Pod& pod)
{
    m_onlyNode = pod.slot.node;
    m_besideNominated.clear();
    for (const auto& [node, nominated] : m_frame.nominatedPods) {
        if (auto found = failureWithNominatedPods(NodeInfo(m_frame, node), pod)) {
            m_besideNominated.emplace(node, std::move(*found));
        }
    }
}

bool FilterChain::isReserved(NodeId node) const
{
    return m_besideNominated.contains(node) && firstFailing(node) == nullptr;
}

bool FilterChain::passes(NodeId node) const
{
    return m_onlyNode.value_or(node) == node && firstFailing(node) == nullptr &&
           !m_besideNominated.contains(node);
}

std::optional<FilterFailure> FilterChain::filterFailure(NodeId node) const
{
    if (m_onlyNode.value_or(node) != node) {
        return OtherNodeNamed{m_frame.nodes[*m_onlyNode].name(), true};
    }
    if (const auto found = m_besideNominated.find(node); found != m_besideNominated.end()) {
        return found->second;
    }
    const FilterPlugin* plugin = firstFailing(node);
    return plugin != nullptr ? plugin->filterFailure(NodeInfo(m_frame, node)) : std::nullopt;
}

FitFailure FilterChain::failure() const
{
    struct FailedNodes {
        NodeId example{};
        int nodes = 0;
    };
    std::map<std::pair<std::size_t, FilterPlugin::FailureKey>, FailedNodes> groups;
    for (const NodeState& node : m_frame.nodes) {
        if (m_onlyNode.value_or(node.id) != node.id) {
            FailedNodes& others = groups[{m_plugins.size() + 1, 0}];
            others = {node.id, others.nodes + 1};
            continue;
        }
        if (m_besideNominated.contains(node.id)) {
            groups[{m_plugins.size(), indexOf(node.id)}] = {node.id, 1};
            continue;
        }
        for (std::size_t index = 0; index < m_plugins.size(); ++index) {
            if (const auto failureKey = m_plugins[index]->failureKey(node.id)) {
                FailedNodes& group = groups[{index, failureKey}];
                group = {node.id, group.nodes + 1};
                break;
            }
        }
    }

    FitFailure failure{static_cast<int>(m_frame.nodes.size()), {}};
    for (const auto& [key, group] : groups) {
        if (const std::optional<FilterFailure> found = filterFailure(group.example)) {
            for (FitFailure::Reason& reason : reasonsOf(*found)) {
                addFitReason(failure, std::move(reason), group.nodes);
            }
        }
    }
    std::ranges::sort(failure.reasons, {}, [](const FitFailure::Reason& reason) {
        return std::tie(reason.filter, reason.text);
    });
    return failure;
}

void Scorer::score(std::span<const NodeId> nodes)
{
    raws.resize(nodes.size());
    plugin->score(nodes, raws);
    range = {std::numeric_limits<RawScore>::max(), unscored};
    for (const RawScore raw : raws) {
        if (raw != unscored) {
            range = {std::min(range.lowest, raw), std::max(range.highest, raw)};
        }
    }
}

int Scorer::points(std::size_t index) const
{
    const RawScore raw = raws[index];
    return raw == unscored ? 0 : static_cast<int>(plugin->scale(raw, range)) * entry->weight;
}

Framework::Framework(const Frame& frame, const Pod& pod, NodeInfoCache& nodes)
    : m_frame(frame), m_nodes(nodes), m_template(pod.podTemplate), m_filters(frame, *m_template),
      m_isChanged(frame.nodes.size())
{
    for (const ScoreEntry& entry : defaultScores) {
        if (ScorePointer plugin = entry.make(frame, pod)) {
            m_scorers.push_back({&entry, std::move(plugin), {}, {}});
        }
    }
    for (const NodeState& node : frame.nodes) {
        observe(node.id);
    }
}

void Framework::markChanged(NodeId node)
{
    if (!m_isChanged[indexOf(node)]) {
        m_isChanged[indexOf(node)] = true;
        m_changed.push_back(node);
    }
}

void Framework::observeChanges()
{
    std::ranges::sort(m_changed);
    for (const NodeId node : m_changed) {
        m_isChanged[indexOf(node)] = false;
        observe(node);
    }
    m_changed.clear();
}

FilterChain& Framework::filters()
{
    observeChanges();
    return m_filters;
}

bool Framework::fitsNominatedNode(const Pod& pod)
{
    observeChanges();
    return pod.nominatedNode && m_filters.fits(NodeInfo(m_frame, *pod.nominatedNode), pod);
}

ScheduleResult Framework::runCycle(const Pod& pod, NodeId firstNode)
{
    if (fitsNominatedNode(pod)) {
        m_passed = {*pod.nominatedNode};
        return {.node = pod.nominatedNode, .feasibleNodes = 1, .resumeAt = firstNode};
    }
    m_filters.prepareFor(pod);
    ScheduleResult decision;
    if (pod.slot.node) {
        m_examined = m_frame.nodes.size();
        m_passed.assign(m_filters.passes(*pod.slot.node) ? 1 : 0, *pod.slot.node);
    }
    decision.resumeAt = pod.slot.node ? firstNode : findFeasibleNodes(firstNode);
    decision.feasibleNodes = static_cast<int>(m_passed.size());
    if (m_passed.empty()) {
        decision.failure = m_filters.failure();
    } else if (m_passed.size() == 1) {
        decision.node = m_passed.front();
    } else {
        selectHost(decision);
    }
    return decision;
}

void Framework::observe(NodeId node)
{
    const NodeInfo& info = m_nodes.try_emplace(node, m_frame, node).first->second;
    m_filters.observe(info);
    for (const Scorer& scorer : m_scorers) {
        scorer.plugin->observe(info);
    }
}

NodeId Framework::findFeasibleNodes(NodeId firstNode)
{
    const std::size_t nodes = m_frame.nodes.size();
    const std::size_t enough = feasibleNodesToFind(nodes);
    std::size_t next = nodes == 0 ? 0 : indexOf(firstNode) % nodes;
    m_passed.clear();
    for (m_examined = 0; m_examined < nodes && m_passed.size() < enough; ++m_examined) {
        if (const auto node = static_cast<NodeId>(next); m_filters.passes(node)) {
            m_passed.push_back(node);
        }
        next = next + 1 == nodes ? 0 : next + 1;
    }
    return static_cast<NodeId>(next);
}

void Framework::selectHost(ScheduleResult& decision)
{
    m_totals.assign(m_passed.size(), 0);
    for (Scorer& scorer : m_scorers) {
        scorer.score(m_passed);
        int points = 0;
        for (std::size_t index = 0; index < m_passed.size(); ++index) {
            // Adjacent nodes often have the same raw score, so avoid normalizing it again.
            if (index == 0 || scorer.raws[index] != scorer.raws[index - 1]) {
                points = scorer.points(index);
            }
            m_totals[index] += points;
        }
    }

    // Kubernetes breaks ties at random. Taking the first in file order keeps runs repeatable.
    const int best = std::ranges::max(m_totals);
    for (std::size_t index = 0; index < m_passed.size(); ++index) {
        if (m_totals[index] == best) {
            decision.tieBroken = decision.node.has_value();
            decision.node = std::min(decision.node.value_or(m_passed[index]), m_passed[index]);
        }
    }
}

} // namespace rollscope::kubernetes
