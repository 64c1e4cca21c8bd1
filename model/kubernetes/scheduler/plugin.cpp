#include "model/kubernetes/scheduler/plugin.h"

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

class NodeRuleFilter : public FilterPlugin {
public:
    using Rule = std::function<std::optional<Objection>(const NodeInfo&)>;

    NodeRuleFilter(std::size_t nodes, Rule rule) : m_rule(std::move(rule)), m_complaints(nodes) {}

    void observe(const NodeInfo& node) override
    {
        const std::optional<Objection> found = m_rule(node);
        m_complaints[indexOf(node.state.id)] = found ? complaintFor(reasonsOf(*found)) : 0;
    }

    Complaint complaint(NodeId node) const override { return m_complaints[indexOf(node)]; }
    std::optional<Objection> objection(const NodeInfo& node) const override { return m_rule(node); }

private:
    Complaint complaintFor(const std::vector<FitFailure::Reason>& reasons)
    {
        auto known = std::ranges::find(m_reasonsSeen, reasons);
        if (known == m_reasonsSeen.end()) {
            known = m_reasonsSeen.insert(known, reasons);
        }
        return static_cast<Complaint>(known - m_reasonsSeen.begin()) + 1;
    }

    Rule m_rule;
    std::vector<Complaint> m_complaints;
    std::vector<std::vector<FitFailure::Reason>> m_reasonsSeen;
};

class NodeRuleScore : public ScorePlugin {
public:
    using Rule = std::function<NodeRating(const NodeInfo&)>;

    NodeRuleScore(std::size_t nodes, Scaling scaling, Rule rule)
        : m_rule(std::move(rule)), m_scaling(scaling), m_raws(nodes)
    {
    }

    void observe(const NodeInfo& node) override
    {
        m_raws[indexOf(node.state.id)] = m_rule(node).raw;
    }

    void rate(std::span<const NodeId> nodes, std::span<RawScore> raws) override
    {
        std::ranges::transform(nodes, raws.begin(),
                               [this](NodeId node) { return m_raws[indexOf(node)]; });
    }

    RawScore scale(RawScore raw, RawRange range) const override
    {
        if (m_scaling == Scaling::None) {
            return raw;
        }
        const RawScore share = range.highest == 0 ? 0 : fullScore * raw / range.highest;
        return m_scaling == Scaling::MostIsBest ? share : fullScore - share;
    }

    ScoreBasis basis(const NodeInfo& node) const override { return m_rule(node).basis; }

private:
    Rule m_rule;
    Scaling m_scaling;
    std::vector<RawScore> m_raws;
};

} // namespace

NodeInfo::NodeInfo(const Frame& frame, NodeId id) : state(frame.nodes[id]), object(*state.object)
{
    for (const PodId podId : state.pods) {
        const Pod& pod = frame.pods[podId];
        auto like = std::ranges::find(tenants, pod.podTemplate.get(), &LikePods::podTemplate);
        if (like == tenants.end()) {
            like = tenants.insert(like, {pod.podTemplate.get(), podId, 0, 0});
        }
        ++like->existing;
        like->active += pod.isActive() ? 1 : 0;
    }
}

FilterPointer nodeFilter(const Frame& frame,
                         std::function<std::optional<Objection>(const NodeInfo&)> rule)
{
    return std::make_unique<NodeRuleFilter>(frame.nodes.size(), std::move(rule));
}

ScorePointer nodeScore(const Frame& frame, Scaling scaling,
                       std::function<NodeRating(const NodeInfo&)> rule)
{
    return std::make_unique<NodeRuleScore>(frame.nodes.size(), scaling, std::move(rule));
}

} // namespace rollscope::kubernetes
