#pragma once

#include "model/base/table.h"
#include "model/kubernetes/scheduler/filter_failure.h"
#include "model/kubernetes/scheduler/preemption.h"
#include "model/kubernetes/scheduler/scheduler.h"
#include "model/kubernetes/scheduler/score_basis.h"

#include <optional>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

/// One plugin that took part in scoring.
struct ScoreColumn {
    std::string_view name;  ///< upstream's: "NodeResourcesFit"
    std::string_view title; ///< "Room left"
    int weight = 1;
    RawRange range;
    bool isEqualEverywhere = false;
};

struct ScorePart {
    int points = 0; ///< times the weight
    RawScore raw = 0;
    ScoreInputs basis;
};

struct NodeVerdict {
    NodeId node{};
    bool examined = false; ///< in a large cluster, filtering stops once enough nodes have passed
    std::optional<FilterFailure> filterFailure;
    bool isReserved = false;      ///< it fails only because of the Pods that are nominated to it
    std::vector<ScorePart> parts; ///< parallel to the columns; empty if it was not scored
    int total = 0;

    bool passed() const { return examined && !filterFailure; }
};

/// One scheduling cycle, with every node's filter result and scores.
struct Attempt {
    PodId pod{};
    ScheduleResult decision;
    Table<NodeId, NodeVerdict> verdicts;
    std::vector<ScoreColumn> columns; ///< empty unless two or more nodes passed
    std::optional<NodeId> runnerUp;
    std::optional<std::size_t> decidingColumn; ///< the column with the winner's largest lead
    bool awaitsVictims = false;                ///< it has preempted already
    PreemptionPlan preemption;                 ///< if no node passed
};

/// Repeats a scheduling cycle and records its details. Pass the frame from before the attempt.
Attempt explainAttempt(const Frame& frame, const Pod& pod, NodeId firstNode);

/// Why a Pod that names this node cannot run there, if it cannot (predicateAdmitHandler).
std::optional<FitFailure> checkNamedNode(const Frame& frame, const PodTemplate& podTemplate,
                                         const NodeState& node);

} // namespace rollscope::kubernetes
