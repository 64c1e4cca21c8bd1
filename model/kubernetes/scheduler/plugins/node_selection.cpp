#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <numeric>

namespace rollscope::kubernetes {

namespace {

std::optional<WrongNodeLabels> firstUnmet(const Selector& selector, const Labels& labels)
{
    for (const Requirement& requirement : selector.requirements) {
        if (!requirement.matches(labels)) {
            const auto label = labels.find(requirement.key);
            return WrongNodeLabels{
                requirement, label == labels.end() ? std::nullopt : std::optional(label->second)};
        }
    }
    return std::nullopt;
}

std::optional<WrongNodeLabels> firstUnmet(const NodeSelectorTerm& term, const Node& node)
{
    if (auto unmet = firstUnmet(term.labels, node.meta.labels)) {
        return unmet;
    }
    if (!term.fields.requirements.empty()) {
        return firstUnmet(term.fields, {{"metadata.name", node.meta.name}});
    }
    return term.labels.requirements.empty() ? std::optional(WrongNodeLabels{}) : std::nullopt;
}

} // namespace

/// A Pod that sets nodeName bypasses the scheduler. This filter matters if that node does not
/// exist.
FilterPointer nodeNameFilter(const Frame& frame, const PodTemplate& pod)
{
    const std::string& wanted = pod.placement.nodeName;
    if (wanted.empty()) {
        return nullptr;
    }
    return nodeFilter(frame, [&wanted](const NodeInfo& node) -> std::optional<FilterFailure> {
        if (node.object.meta.name != wanted) {
            return OtherNodeNamed{wanted};
        }
        return std::nullopt;
    });
}

bool isBlockedByCordon(const Placement& placement, const Node& node)
{
    return node.unschedulable &&
           !placement.tolerates({cordonTaintKey, {}, TaintEffect::NoSchedule});
}

FilterPointer cordonFilter(const Frame& frame, const PodTemplate& pod)
{
    if (std::ranges::none_of(frame.nodes,
                             [](const NodeState& node) { return node.object->unschedulable; })) {
        return nullptr;
    }
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<FilterFailure> {
        if (isBlockedByCordon(pod.placement, node.object)) {
            return NodeCordoned{};
        }
        return std::nullopt;
    });
}

const Taint* untoleratedTaint(const Placement& placement, const Node& node)
{
    for (const Taint& taint : node.taints) {
        if (taint.effect != TaintEffect::PreferNoSchedule && !placement.tolerates(taint)) {
            return &taint;
        }
    }
    return nullptr;
}

FilterPointer taintFilter(const Frame& frame, const PodTemplate& pod)
{
    if (std::ranges::all_of(frame.nodes,
                            [](const NodeState& node) { return node.object->taints.empty(); })) {
        return nullptr;
    }
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<FilterFailure> {
        if (const Taint* taint = untoleratedTaint(pod.placement, node.object)) {
            return UntoleratedTaint{*taint};
        }
        return std::nullopt;
    });
}

FilterPointer noExecuteTaintFilter(const Frame& frame, const PodTemplate& pod)
{
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<FilterFailure> {
        for (const Taint& taint : node.object.taints) {
            if (taint.effect == TaintEffect::NoExecute && !pod.placement.tolerates(taint)) {
                return UntoleratedTaint{taint};
            }
        }
        return std::nullopt;
    });
}

RawScore UntoleratedTaints::raw() const
{
    return std::ssize(untolerated);
}

ScorePointer taintScore(const Frame& frame, const Pod& pod)
{
    const Placement& placement = pod.podTemplate->placement;
    return nodeScore(frame, Scaling::LeastIsBest, [&placement](const NodeInfo& node) {
        UntoleratedTaints soft;
        for (const Taint& taint : node.object.taints) {
            if (taint.effect == TaintEffect::PreferNoSchedule && !placement.tolerates(taint)) {
                soft.untolerated.push_back(taint);
            }
        }
        return soft;
    });
}

std::optional<WrongNodeLabels> unmetNodeRequirement(const Placement& placement, const Node& node)
{
    if (placement.nodeSelector.empty() && placement.nodeAffinity.required.empty()) {
        return std::nullopt;
    }
    if (auto unmet = firstUnmet(Selector::of(placement.nodeSelector), node.meta.labels)) {
        return unmet;
    }
    return unmetNodeTerms(placement.nodeAffinity.required, node);
}

std::optional<WrongNodeLabels> unmetNodeTerms(std::span<const NodeSelectorTerm> terms,
                                              const Node& node)
{
    for (const NodeSelectorTerm& term : terms) {
        if (!firstUnmet(term, node)) {
            return std::nullopt;
        }
    }
    return terms.empty() ? std::nullopt : firstUnmet(terms.front(), node);
}

FilterPointer nodeAffinityFilter(const Frame& frame, const PodTemplate& pod)
{
    if (pod.placement.nodeSelector.empty() && pod.placement.nodeAffinity.required.empty()) {
        return nullptr;
    }
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<FilterFailure> {
        return unmetNodeRequirement(pod.placement, node.object);
    });
}

RawScore PreferredLabels::raw() const
{
    return std::accumulate(weights.begin(), weights.end(), RawScore{0});
}

ScorePointer nodeAffinityScore(const Frame& frame, const Pod& pod)
{
    const auto& preferences = pod.podTemplate->placement.nodeAffinity.preferred;
    if (preferences.empty()) {
        return nullptr;
    }
    return nodeScore(frame, Scaling::MostIsBest, [&preferences](const NodeInfo& node) {
        PreferredLabels matched;
        for (const auto& preference : preferences) {
            if (!firstUnmet(preference.term, node.object)) {
                matched.weights.push_back(preference.weight);
            }
        }
        return matched;
    });
}

} // namespace rollscope::kubernetes
