#pragma once

#include "model/explanation/story/story.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "views/common/shapes.h"

#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace rollscope::views {

struct LoggedAttempt {
    PodId pod{};
    std::optional<EventId> event; ///< nothing for a Pod that was Pending before t = 0
    Time at = 0s;
    std::optional<NodeId> node;
    NodeId firstNode{};
    bool preempts = false;

    /// The number of events played when this attempt has been made.
    std::size_t played() const { return event ? indexOf(*event) + 1 : 0; }
};

/// The scheduling attempts recorded in one track, in order.
class AttemptLog {
public:
    AttemptLog() = default;
    explicit AttemptLog(const Trace& trace);

    std::size_t size() const { return m_attempts.size(); }
    const LoggedAttempt& operator[](std::size_t index) const { return m_attempts[index]; }

    /// The number of attempts made after `played` events.
    std::size_t countAfterEvents(std::size_t played) const;
    /// The index of a Pod's latest attempt among the first `made`.
    std::optional<std::size_t> latestOf(PodId pod, std::size_t made) const;
    /// The index of the attempt that is a step's subject, or else of the step's first attempt.
    std::optional<std::size_t> mainAttemptInStep(const Story& story, std::size_t step,
                                                 int track) const;

private:
    std::vector<LoggedAttempt> m_attempts;
};

std::size_t stepOfAttempt(const Story& story, int track, const LoggedAttempt& attempt);

/// Consecutive nodes in `byVerdict` that have the same verdict.
struct VerdictGroup {
    QString title; ///< "fit", "Insufficient cpu"
    Tone tone = Tone::Plain;
    int first = 0;
    int nodes = 0;
};

/// The Scheduler view's data, independent of its size: the result of one attempt for each node or,
/// without an attempt, the current state of the nodes.
struct NodeTable {
    explicit NodeTable(Frame current);
    NodeTable(const Trace& trace, const LoggedAttempt& logged);

    Frame frame; ///< from before the attempt
    std::optional<Attempt> attempt;
    std::vector<std::string> resources; ///< those that get a gauge
    std::vector<CommonUnit> units;      ///< one per resource, shared by all nodes
    std::vector<NodeId> byVerdict;      ///< the best score first
    std::vector<VerdictGroup> groups;
    std::vector<std::size_t> stack; ///< the score columns that have points

    /// Null without an attempt.
    const Pod* pod() const;
    const NodeVerdict* verdictOn(NodeId node) const;
    std::optional<NodeId> winner() const;
    /// The node and the victims that the attempt chooses; null if it does not preempt.
    const PreemptionCandidate* preemption() const;
    /// Null if preemption would not help on that node.
    const PreemptionCandidate* candidateOn(NodeId node) const;
    /// The scheduler's message for a failed attempt, and how priority bears on it.
    QString noFitText() const;
    /// What the attempt's Pod would add to a node.
    Amount requestFor(std::string_view resource) const;
    /// The same, but nothing on a node that was not tried.
    Amount requestOn(NodeId node, std::string_view resource) const;
    /// "1800 + 500 of 2000m"
    QString usageText(NodeId id, std::size_t gauge) const;
};

} // namespace rollscope::views
