#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/objection.h"
#include "model/kubernetes/scheduler/score_basis.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace rollscope::kubernetes {

/// The Pods of one template on one node.
struct LikePods {
    const PodTemplate* podTemplate = nullptr;
    PodId first{};
    int existing = 0; ///< terminating ones too
    int active = 0;
};

/// A node as plugins see it.
struct NodeInfo {
    NodeInfo(const Frame& frame, NodeId id);

    const NodeState& state;
    const Node& object;
    std::vector<LikePods> tenants;
};

/// A plugin is made for one template. It observes every node once, and again whenever the node's
/// Pods change, so that a cycle only looks up numbers.
class Plugin {
public:
    virtual ~Plugin() = default;
    virtual void observe(const NodeInfo& node) = 0;
};

class FilterPlugin : public Plugin {
public:
    /// Zero if the node passes. Nodes with equal keys fail for the same reasons.
    using Complaint = std::size_t;

    /// Called before each cycle (PreFilter).
    virtual void prepare() {}
    virtual Complaint complaint(NodeId node) const = 0;
    /// The details of the failure, or nullopt if the node passes. Slower than failureKey().
    virtual std::optional<Objection> objection(const NodeInfo& node) const = 0;
};

class ScorePlugin : public Plugin {
public:
    /// Writes the raw score of each feasible node to the same index of `raws`.
    virtual void rate(std::span<const NodeId> nodes, std::span<RawScore> raws) = 0;
    /// Between 0 and 100 (NormalizeScore).
    virtual RawScore scale(RawScore raw, RawRange range) const = 0;
    /// The inputs of a node's raw score. Call it after score().
    virtual ScoreBasis basis(const NodeInfo& node) const = 0;
};

using FilterPointer = std::unique_ptr<FilterPlugin>;
using ScorePointer = std::unique_ptr<ScorePlugin>;

/// Makes a filter plugin from a rule that depends on one node only.
FilterPointer nodeFilter(const Frame& frame,
                         std::function<std::optional<Objection>(const NodeInfo&)> rule);

enum class Scaling {
    None,
    MostIsBest, ///< DefaultNormalizeScore
    LeastIsBest,
};

struct NodeRating {
    template <typename Basis>
    NodeRating(Basis numbers) : raw(numbers.raw()), basis(std::move(numbers))
    {
    }

    RawScore raw;
    ScoreBasis basis;
};

/// Makes a score plugin from a rule that depends on one node only.
ScorePointer nodeScore(const Frame& frame, Scaling scaling,
                       std::function<NodeRating(const NodeInfo&)> rule);

} // namespace rollscope::kubernetes
