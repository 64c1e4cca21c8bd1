#include "views/common/targets.h"

#include "model/base/overloaded.h"
#include "views/common/pod_look.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

const Target* Controls::targetAt(const QPointF& point) const
{
    const auto found = std::find_if(targets.rbegin(), targets.rend(), [&](const Target& target) {
        return target.rect.contains(point);
    });
    return found == targets.rend() ? nullptr : &*found;
}

const TimeAxis* Controls::axisAt(const QPointF& point) const
{
    const auto found = std::ranges::find_if(axes, [&](const TimeAxis& axis) {
        return axis.plot.adjusted(-4, -8, 4, tickLabelHeight).contains(point);
    });
    return found == axes.end() ? nullptr : &*found;
}

std::optional<int> Controls::nextFocus(std::optional<int> focus, int direction,
                                       bool leavesGroup) const
{
    const int count = static_cast<int>(targets.size());
    const auto at = [&](int index) -> const Target& {
        return targets[static_cast<std::size_t>(index)];
    };
    const int outside = direction > 0 ? -1 : count;
    for (int next = focus.value_or(outside) + direction; next >= 0 && next < count;
         next += direction) {
        const bool staysInGroup = focus && at(next).group == at(*focus).group;
        if (at(next).takesFocus && !(leavesGroup && staysInGroup)) {
            return next;
        }
    }
    return std::nullopt;
}

bool Controls::scrollByKey(std::optional<int> focus, int direction)
{
    const auto isIn = [&](const ScrollRegion& region, int index) {
        return index >= 0 && index < std::ssize(targets) &&
               targets[static_cast<std::size_t>(index)].takesFocus &&
               region.bounds().contains(targets[static_cast<std::size_t>(index)].rect.center());
    };
    for (ScrollRegion* region : regions) {
        const bool hasNoTargets = std::ranges::none_of(targets, [&](const Target& target) {
            return target.takesFocus && region->bounds().contains(target.rect.center());
        });
        const bool isAtEdge = focus && isIn(*region, *focus) && !isIn(*region, *focus + direction);
        const int first = region->first();
        if (hasNoTargets || isAtEdge) {
            region->scrollBy(direction);
        }
        if (region->first() != first) {
            return true;
        }
    }
    return false;
}

QString describeSelection(const Frame& frame, const Selection& selection)
{
    return std::visit(Overloaded{[&](PodId id) {
                                     return frame.pods.contains(id)
                                                ? describePod(frame, frame.pods[id])
                                                : QString();
                                 },
                                 [&](ReplicaSetId id) {
                                     return frame.replicaSets.contains(id)
                                                ? "ReplicaSet " + qt(frame.replicaSets[id].name)
                                                : QString();
                                 },
                                 [&](NodeId id) {
                                     return frame.nodes.contains(id)
                                                ? "Node " + qt(frame.nodes[id].name())
                                                : QString();
                                 }},
                      selection.object);
}

} // namespace rollscope::views
