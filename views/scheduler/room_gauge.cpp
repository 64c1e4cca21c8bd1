#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"
#include "views/scheduler/scheduler_picture.h"

#include <map>

namespace rollscope::views {

namespace {

/// The amount requested on a node, keyed by (is terminating, hue), so that terminating Pods are
/// drawn last, next to the free space.
std::map<std::pair<bool, int>, Amount> roomHeldOn(const Frame& frame, const NodeState& node,
                                                  std::string_view resource)
{
    std::map<std::pair<bool, int>, Amount> held;
    for (const PodId id : node.pods) {
        const Pod& pod = frame.pods[id];
        held[{!pod.isActive(), hueOf(frame, pod)}] += requestOf(*pod.podTemplate, resource);
    }
    return held;
}

} // namespace

QString gaugeLabel(const std::string& resource)
{
    if (resource == "ephemeral-storage") {
        return "storage";
    }
    return isExtendedResource(resource) ? qt(resourceNoun(resource)).remove(" slice")
                                        : qt(resource);
}

void paintRoomGauge(const Canvas& canvas, const SchedulerPicture& picture, NodeId nodeId,
                    const RoomGauge& gauge)
{
    const Theme& theme = canvas.theme;
    const Frame& frame = picture.board.frame;
    const NodeState& node = frame.nodes[nodeId];
    const Amount added = picture.board.requestOn(nodeId, gauge.resource);
    const Amount allocatable = node.object->allocatable.of(gauge.resource);
    const bool overflows = added > 0 && added > node.free(gauge.resource);

    const double size = gauge.label.height() >= 22 ? 15 : 13;
    drawFitted(canvas, gauge.label, gaugeLabel(gauge.resource), {textFont(size), theme.dim}, 10);
    drawFitted(canvas, gauge.sum, gauge.sumText,
               {monoFont(size), overflows ? theme.harm : theme.dim, Qt::AlignRight}, 10);

    const auto widthOf = [&](Amount amount) {
        return gauge.bar.width() * static_cast<double>(amount) /
               static_cast<double>(std::max<Amount>(allocatable, 1));
    };
    QRectF rest = gauge.reach;
    if (allocatable > 0) {
        fillRounded(canvas, gauge.bar, 4, theme.line);
    }
    for (const auto& [holder, amount] : roomHeldOn(frame, node, gauge.resource)) {
        const auto [isLeaving, hue] = holder;
        const QRectF part = cutLeft(rest, widthOf(amount));
        if (part.width() <= 0) {
            continue;
        }
        if (hue < 0 && !isLeaving) {
            fillRounded(canvas, part, 4, theme.tint(theme.dim, 0.62));
        } else {
            drawPodBar(canvas, part, {hue, isLeaving ? PodFill::Draining : PodFill::Ready}, 4);
        }
    }
    if (added == 0) {
        return;
    }
    const QRectF request = cutLeft(rest, std::max(widthOf(added), 4.0));
    if (overflows) {
        {
            const Faded seeThrough(canvas, 0.2);
            fillRounded(canvas, request, 4, theme.harm);
        }
        strokeRounded(canvas, request, 4, QPen(theme.harm, 1.5));
    } else {
        const bool isBound = picture.isBound() && picture.board.winner() == nodeId;
        const int hue = hueOf(frame, *picture.board.pod());
        drawPodBar(canvas, request, {hue, isBound ? PodFill::Starting : PodFill::Unbound}, 4);
    }
}

} // namespace rollscope::views
