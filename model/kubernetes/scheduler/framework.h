#pragma once

#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/scheduler/scheduler.h"

#include <set>
#include <span>
#include <vector>

namespace rollscope::kubernetes {

/// The filters that concern one template, in order.
class FilterChain {
public:
    FilterChain(const Frame& frame, const PodTemplate& podTemplate);

    void observe(const NodeInfo& node);
    void prepare();

    bool passes(NodeId node) const;
    std::optional<FilterFailure> filterFailure(NodeId node) const;
    /// The reasons of all the nodes that fail, counted.
    FitFailure failure() const;

private:
    const Frame& m_frame;
    std::vector<FilterPointer> m_plugins;
};

/// A score plugin, with its raw scores for the feasible nodes of the last cycle.
struct Scorer {
    const ScoreEntry* entry = nullptr;
    ScorePointer plugin;
    std::vector<RawScore> raws;
    RawRange range;

    void score(std::span<const NodeId> nodes);
    int points(std::size_t index) const;
};

/// Runs scheduling cycles for the Pods of one template (schedulePod).
class Framework {
public:
    Framework(const Frame& frame, const Pod& pod);

    bool serves(const Pod& pod) const { return pod.podTemplate == m_template; }
    void markChanged(NodeId node) { m_changed.insert(node); }
    Decision runCycle(NodeId firstNode);

    // Of the last cycle:
    std::size_t examinedNodes() const { return m_examined; }
    std::span<const NodeId> passedNodes() const { return m_passed; }
    const FilterChain& filters() const { return m_filters; }
    std::span<const Scorer> scorers() const { return m_scorers; }

private:
    void observe(NodeId node);
    NodeId findFeasibleNodes(NodeId firstNode);
    void selectHost(Decision& decision);

    const Frame& m_frame;
    std::shared_ptr<const PodTemplate> m_template;
    FilterChain m_filters;
    std::vector<Scorer> m_scorers;
    std::set<NodeId> m_changed;
    std::size_t m_examined = 0;
    std::vector<NodeId> m_passed;
    std::vector<int> m_totals;
};

} // namespace rollscope::kubernetes
