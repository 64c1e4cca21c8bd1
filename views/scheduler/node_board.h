#pragma once

#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "views/common/shapes.h"
#include "views/scheduler/attempt_log.h"

#include <QString>

namespace rollscope::views {

/// A run of nodes in NodeBoard::byVerdict that share a verdict.
struct VerdictGroup {
    QString title; ///< "fit", "Insufficient cpu"
    Tone tone = Tone::Plain;
    int first = 0;
    int nodes = 0;
};

/// What the Scheduler view says of the nodes, whatever its size: one attempt, or with none, the
/// nodes as they stand.
struct NodeBoard {
    explicit NodeBoard(Frame standing);
    NodeBoard(const Trace& trace, const LoggedAttempt& logged);

    Frame frame; ///< from before the attempt
    std::optional<Attempt> attempt;
    std::vector<std::string> resources; ///< those that get a gauge
    std::vector<CommonUnit> units;      ///< beside them, and the same for every node
    std::vector<NodeId> byVerdict;      ///< the best score first
    std::vector<VerdictGroup> groups;
    std::vector<std::size_t> stack; ///< the columns that give points; those equal everywhere first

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
