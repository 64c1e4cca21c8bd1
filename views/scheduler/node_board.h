#pragma once

#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "views/common/shapes.h"
#include "views/scheduler/attempt_log.h"

#include <QString>

namespace rollscope::views {

/// Consecutive nodes in `byVerdict` that have the same verdict.
struct VerdictGroup {
    QString title; ///< "fit", "Insufficient cpu"
    Tone tone = Tone::Plain;
    int first = 0;
    int nodes = 0;
};

/// The Scheduler view's data, independent of its size: the result of one attempt for each node or,
/// without an attempt, the current state of the nodes.
struct NodeBoard {
    explicit NodeBoard(Frame standing);
    NodeBoard(const Trace& trace, const LoggedAttempt& logged);

    Frame frame; ///< from before the attempt
    std::optional<Attempt> attempt;
    std::vector<std::string> resources; ///< those that get a gauge
    std::vector<CommonUnit> units;      ///< one per resource, shared by all nodes
    std::vector<NodeId> byVerdict;      ///< the best score first
    std::vector<VerdictGroup> groups;
    std::vector<std::size_t> stack; ///< score columns with points; those equal on all nodes first

    /// Null without an attempt.
    const Pod* pod() const;
    const NodeVerdict* verdictOn(NodeId node) const;
    std::optional<NodeId> winner() const;
    /// What the attempt's Pod would add to a node.
    Amount requestFor(std::string_view resource) const;
    /// The same, but nothing on a node that was not tried.
    Amount requestOn(NodeId node, std::string_view resource) const;
    /// "1800 + 500 of 2000m"
    QString roomSum(NodeId id, std::size_t gauge) const;
};

} // namespace rollscope::views
