#pragma once

#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/kubernetes/scheduler/scheduler.h"

#include <map>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// Decides whether a Pod of one template fits a node, by the filters that concern it, in order.
/// Each node counts as it was last observed, so Pods added to one also affect its neighbours.
class FilterChain {
public:
    FilterChain(const Frame& frame, const PodTemplate& podTemplate);

    void observe(const NodeInfo& node);
    /// Observes every node as it is in the frame.
    void observeAll();

    /// Observes the node, and looks for one kind of failure, even behind an earlier one.
    template <typename Kind>
    std::optional<Kind> failureOn(const NodeInfo& node)
    {
        observe(node);
        for (const FilterPointer& plugin : m_plugins) {
            if (const auto found = plugin->filterFailure(node);
                found && std::holds_alternative<Kind>(*found)) {
                return std::get<Kind>(*found);
            }
        }
        return std::nullopt;
    }

    /// Observes a node, and tells whether the Pod fits it, both with and without the Pods that are
    /// nominated to it and may not be passed over (RunFilterPluginsWithNominatedPods).
    bool fits(const NodeInfo& node, const Pod& pod);
    /// From now on, the nodes fail that have no room for this Pod beside such nominated Pods, and
    /// all but its own if it is tied to one.
    void prepareFor(const Pod& pod);
    /// Whether the node fails only because of them.
    bool isReserved(NodeId node) const;

    bool passes(NodeId node) const;
    /// The first failure of a node that was observed as it is in the frame.
    std::optional<FilterFailure> filterFailure(NodeId node) const;
    /// The reasons of all the nodes that fail, counted.
    FitFailure failure() const;

private:
    /// The plugin that rejects a node as it was last observed, or null.
    const FilterPlugin* firstFailing(NodeId node) const;
    std::optional<FilterFailure> failureWithNominatedPods(const NodeInfo& node, const Pod& pod);

    const Frame& m_frame;
    std::vector<FilterPointer> m_plugins;
    std::map<NodeId, FilterFailure> m_besideNominated;
    std::optional<NodeId> m_onlyNode;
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
    Framework(const Frame& frame, const Pod& pod, NodeInfoCache& nodes);

    bool serves(const Pod& pod) const { return pod.podTemplate == m_template; }
    void markChanged(NodeId node);
    ScheduleResult runCycle(const Pod& pod, NodeId firstNode);
    bool fitsNominatedNode(const Pod& pod);
    FilterChain& filters();

    // Of the last cycle:
    std::size_t examinedNodes() const { return m_examined; }
    std::span<const NodeId> passedNodes() const { return m_passed; }
    std::span<const Scorer> scorers() const { return m_scorers; }

private:
    void observe(NodeId node);
    void observeChanges();
    NodeId findFeasibleNodes(NodeId firstNode);
    void selectHost(ScheduleResult& decision);

    const Frame& m_frame;
    NodeInfoCache& m_nodes;
    std::shared_ptr<const PodTemplate> m_template;
    FilterChain m_filters;
    std::vector<Scorer> m_scorers;
    std::vector<NodeId> m_changed; ///< since the last cycle
    std::vector<bool> m_isChanged; ///< by node
    std::size_t m_examined = 0;
    std::vector<NodeId> m_passed;
    std::vector<int> m_totals;
};

} // namespace rollscope::kubernetes
