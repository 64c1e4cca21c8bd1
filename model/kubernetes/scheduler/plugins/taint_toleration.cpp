#include "model/kubernetes/scheduler/default_plugins.h"

namespace rollscope::kubernetes {

const Taint* forbiddingTaint(const Placement& placement, const Node& node)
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
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<Objection> {
        if (const Taint* taint = forbiddingTaint(pod.placement, node.object)) {
            return UntoleratedTaint{*taint};
        }
        return std::nullopt;
    });
}

FilterPointer noExecuteTaintFilter(const Frame& frame, const PodTemplate& pod)
{
    return nodeFilter(frame, [&pod](const NodeInfo& node) -> std::optional<Objection> {
        for (const Taint& taint : node.object.taints) {
            if (taint.effect == TaintEffect::NoExecute && !pod.placement.tolerates(taint)) {
                return UntoleratedTaint{taint};
            }
        }
        return std::nullopt;
    });
}

RawScore SoftTaints::raw() const
{
    return std::ssize(untolerated);
}

ScorePointer taintScore(const Frame& frame, const Pod& pod)
{
    const Placement& placement = pod.podTemplate->placement;
    return nodeScore(frame, Scaling::LeastIsBest, [&placement](const NodeInfo& node) {
        SoftTaints soft;
        for (const Taint& taint : node.object.taints) {
            if (taint.effect == TaintEffect::PreferNoSchedule && !placement.tolerates(taint)) {
                soft.untolerated.push_back(taint);
            }
        }
        return soft;
    });
}

} // namespace rollscope::kubernetes
