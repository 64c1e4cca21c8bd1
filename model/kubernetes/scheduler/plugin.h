#pragma once

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/scheduler/filter_failure.h"
#include "model/kubernetes/scheduler/score_basis.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// The Pods of one template on one node.
struct NodePodGroup {
    const PodTemplate* podTemplate = nullptr;
    PodId first{};
    int existing = 0; ///< terminating ones too
    int active = 0;
    std::size_t revision = 0; ///< std::hash of its pod-template-hash, to rule it out quickly
};

/// A node as plugins see it: as it is in the frame, or with Pods added or taken away.
struct NodeInfo {
    NodeInfo(const Frame& frame, NodeId node,
             const std::function<bool(const Pod&)>& isRemoved = {});

    /// Adds Pods that are not on the node. A failure that they cause names `first`.
    void add(const PodTemplate& podTemplate, PodId first, int pods, bool areActive = true);
    Amount used(std::string_view resource) const { return requested.of(resource); }

    NodeId id;
    const Node& object;
    std::vector<NodePodGroup> podGroups;

    // Totals, so that most plugins need not look at every Pod for every template.
    Resources requested;      ///< with "pods"
    Resources scoredRequests; ///< with a default for an unset request (NonZeroRequested)
    bool hasAffinity = false; ///< one of its Pods has a Pod affinity or anti-affinity

private:
    NodePodGroup& groupOf(const PodTemplate& podTemplate, PodId first);
    void addToTotals(const PodTemplate& podTemplate, int pods);
};

/// The nodes whose Pods have not changed since they were looked at.
using NodeInfoCache = std::map<NodeId, NodeInfo>;

bool hasPodAffinity(const PodTemplate& pod);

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
    using FailureKey = std::size_t;

    virtual FailureKey failureKey(NodeId node) const = 0;
    /// The details of the failure, or nullopt if the node passes. Slower than failureKey().
    virtual std::optional<FilterFailure> filterFailure(const NodeInfo& node) const = 0;
};

class ScorePlugin : public Plugin {
public:
    /// Writes the raw score of each feasible node to the same index of `raws`.
    virtual void score(std::span<const NodeId> nodes, std::span<RawScore> raws) = 0;
    /// Between 0 and 100 (NormalizeScore).
    virtual RawScore scale(RawScore raw, RawRange range) const = 0;
    /// The inputs of a node's raw score. Call it after score().
    virtual ScoreInputs basis(const NodeInfo& node) const = 0;
};

using FilterPointer = std::unique_ptr<FilterPlugin>;
using ScorePointer = std::unique_ptr<ScorePlugin>;

/// Makes a filter plugin from a rule that depends on one node only.
FilterPointer nodeFilter(const Frame& frame,
                         std::function<std::optional<FilterFailure>(const NodeInfo&)> rule);

enum class Scaling {
    MostIsBest, ///< DefaultNormalizeScore
    LeastIsBest,
};

struct NodeScore {
    template <typename Basis>
    NodeScore(Basis numbers) : raw(numbers.raw()), basis(std::move(numbers))
    {
    }

    RawScore raw;
    ScoreInputs basis;
};

/// Makes a score plugin from a rule that depends on one node only.
ScorePointer nodeScore(const Frame& frame, Scaling scaling,
                       std::function<NodeScore(const NodeInfo&)> rule);

/// A number for each node, summed over each topology domain: the nodes that share a label's value.
class TopologyCounts {
public:
    TopologyCounts(const Frame& frame, std::string topologyKey);

    /// A node without the label adds to no domain.
    void set(NodeId node, std::int64_t number);

    const std::string& topologyKey() const { return m_key; }
    /// Domains are numbered from 1. The nodes without the label are 0, whose sum stays 0.
    std::size_t domainOf(NodeId node) const { return m_domains[indexOf(node)]; }
    bool hasLabel(NodeId node) const { return domainOf(node) != 0; }
    std::size_t lastDomain() const { return m_sums.size() - 1; }

    std::int64_t domainSumOf(NodeId node) const { return m_sums[domainOf(node)]; }
    std::int64_t total() const { return m_total; }
    /// A node with a non-zero number in this node's domain. This node, if it has one or if none
    /// has.
    NodeId nonZeroNodeInDomain(NodeId node) const;

private:
    std::string m_key;
    std::vector<std::size_t> m_domains;  ///< by node
    std::vector<std::int64_t> m_numbers; ///< by node
    std::vector<std::int64_t> m_sums;    ///< by domain
    std::int64_t m_total = 0;
};

} // namespace rollscope::kubernetes
