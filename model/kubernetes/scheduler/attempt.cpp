#include "model/kubernetes/scheduler/attempt.h"

#include "model/kubernetes/scheduler/framework.h"

#include <fmt/format.h>

namespace rollscope::kubernetes {

namespace {

void addScoreColumn(Attempt& attempt, const Frame& frame, const Scorer& scorer,
                    std::span<const NodeId> passed)
{
    const ScoreEntry& entry = *scorer.entry;
    ScoreColumn column{entry.name, entry.title, entry.weight, scorer.range, true};
    for (std::size_t index = 0; index < passed.size(); ++index) {
        NodeVerdict& verdict = attempt.verdicts[passed[index]];
        const int points = scorer.points(index);
        verdict.parts.push_back(
            {points, scorer.raws[index], scorer.plugin->basis(NodeInfo(frame, verdict.node))});
        verdict.total += points;
        column.isEqualEverywhere = column.isEqualEverywhere && points == scorer.points(0);
    }
    attempt.columns.push_back(column);
}

void findDecider(Attempt& attempt, const NodeVerdict& winner)
{
    const NodeVerdict* second = nullptr;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.passed() && &verdict != &winner && (!second || verdict.total > second->total)) {
            second = &verdict;
        }
    }
    if (!second) {
        return;
    }
    attempt.runnerUp = second->node;
    int widestLead = 0;
    for (std::size_t column = 0; column < attempt.columns.size(); ++column) {
        const int lead = winner.parts[column].points - second->parts[column].points;
        if (lead > widestLead && winner.total > second->total) {
            widestLead = lead;
            attempt.decidingColumn = column;
        }
    }
}

} // namespace

Attempt explainAttempt(const Frame& frame, const Pod& pod, NodeId firstNode)
{
    NodeInfoCache cache;
    Framework framework(frame, pod, cache);
    Attempt attempt;
    attempt.pod = pod.id;
    attempt.decision = framework.runCycle(pod, firstNode);
    // The nominated node is tried first, and alone.
    const bool isNominated = pod.nominatedNode && attempt.decision.node == pod.nominatedNode;

    const std::size_t nodes = frame.nodes.size();
    for (const NodeState& node : frame.nodes) {
        NodeVerdict verdict;
        verdict.node = node.id;
        const std::size_t turn = (indexOf(node.id) + nodes - indexOf(firstNode) % nodes) % nodes;
        verdict.examined =
            isNominated ? node.id == pod.nominatedNode : turn < framework.examinedNodes();
        if (verdict.examined) {
            verdict.filterFailure = framework.filters().filterFailure(node.id);
            verdict.isReserved = framework.filters().isReserved(node.id);
        }
        attempt.verdicts.add(std::move(verdict));
    }
    if (!attempt.decision.node) {
        attempt.awaitsVictims = awaitsVictims(frame, pod, framework.filters());
        if (!attempt.awaitsVictims) {
            attempt.preemption = planPreemption(frame, pod, framework.filters());
        }
    }
    if (attempt.decision.node && attempt.decision.feasibleNodes > 1) {
        for (const Scorer& scorer : framework.scorers()) {
            addScoreColumn(attempt, frame, scorer, framework.passedNodes());
        }
        findDecider(attempt, attempt.verdicts[*attempt.decision.node]);
    }
    return attempt;
}

std::optional<FitFailure> checkNamedNode(const Frame& frame, const PodTemplate& podTemplate,
                                         const NodeState& node)
{
    FilterChain filters(frame, podTemplate);
    filters.observe(NodeInfo(frame, node.id));
    const std::optional<FilterFailure> filterFailure = filters.filterFailure(node.id);
    if (!filterFailure) {
        return std::nullopt;
    }
    FitFailure failure{.nodes = 1, .reasons = reasonsOf(*filterFailure)};
    // A failed node's kubelet cannot reject the Pod, so it stays Pending.
    if (frame.isDown(node.id)) {
        return failure;
    }
    if (const auto* room = std::get_if<InsufficientResources>(&*filterFailure)) {
        const InsufficientResources::Shortage& lack = room->lacks.front();
        failure.rejection = "OutOf" + lack.resource;
        failure.rejectionMessage =
            fmt::format("Pod was rejected: Node didn't have enough resource: {}, requested: {}, "
                        "used: {}, capacity: {}",
                        lack.resource, lack.needed, node.used(lack.resource),
                        node.object->allocatable.of(lack.resource));
        return failure;
    }
    failure.rejection = std::holds_alternative<HostPortTaken>(*filterFailure) ? "NodePorts"
                        : std::holds_alternative<UntoleratedTaint>(*filterFailure)
                            ? "TaintToleration"
                            : "NodeAffinity";
    failure.rejectionMessage = fmt::format("Pod was rejected: Predicate {} failed: {}",
                                           failure.rejection, failure.reasons.front().text);
    return failure;
}

} // namespace rollscope::kubernetes
