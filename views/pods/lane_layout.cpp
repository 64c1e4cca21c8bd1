#include "views/pods/lane_layout.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

constexpr double narrowLane = 560; ///< under this, the label goes above the Pods if it can
constexpr double laneHeadHeight = 16;
constexpr double laneGap = 8;
constexpr double collapsedLaneHeight = 24;

int fullLaneCount(std::span<const Lane> lanes)
{
    return static_cast<int>(std::ranges::count(lanes, false, &Lane::isCollapsed));
}

int roomIn(const Lane& lane)
{
    return std::max(lane.room, static_cast<int>(lane.pods.size()));
}

/// Title, name and size on one line.
void placeLabelInLine(LaneLayout& layout, QRectF line)
{
    const double size = layout.typeSize;
    const QFont font = textFont(size, QFont::DemiBold);
    const double wants = textWidth(layout.lane.wants.first(), font);
    layout.title =
        cutLeft(line, std::min(textWidth(layout.lane.title.first(), font), line.width() * 0.55));
    cutLeft(line, size * 0.7);
    layout.wants = cutLeft(line, wants);
    cutLeft(line, size);
    const double name = textWidth(layout.lane.name, monoFont(size * 0.8));
    if (name <= line.width()) {
        layout.name = cutRight(line, name);
    }
}

void placeLabelInColumn(LaneLayout& layout, const QRectF& column)
{
    const bool hasName = column.height() >= 54;
    const double line = std::min(column.height() / (hasName ? 3 : 2), layout.typeSize * 1.4);
    QRectF rest = centred(column, column.width(), line * (hasName ? 3 : 2));
    layout.title = cutTop(rest, line);
    layout.wants = cutBottom(rest, line);
    if (hasName) {
        layout.name = rest;
    }
}

LaneLayout layOutLane(const Frame& frame, Lane lane, const QRectF& rect)
{
    LaneLayout layout{.lane = std::move(lane), .rect = rect};
    const double height = rect.height();
    const bool isNarrow = rect.width() < narrowLane;
    QRectF rest = inset(rect, isNarrow ? 10 : 14, std::clamp(height * 0.1, 3.0, 10.0));
    if (height < 38) {
        layout.typeSize = 13;
        placeLabelInLine(layout, cutLeft(rest, std::clamp(rect.width() * 0.5, 136.0, 180.0)));
        cutLeft(rest, 4);
    } else if (height >= 150 || (isNarrow && height >= 66)) {
        layout.typeSize = std::clamp(height * 0.1, 14.0, 20.0);
        rest.setTop(rect.top() + height * 0.03);
        placeLabelInLine(layout, cutTop(rest, layout.typeSize * 1.8));
        cutTop(rest, height >= 150 ? 4 : 0);
        rest.translate(0, 2); // keeps a Pod's ring off the label
    } else {
        layout.typeSize = isNarrow || height < 60 ? 14 : 15;
        placeLabelInColumn(layout, cutLeft(rest, isNarrow ? 100 : 142));
        cutLeft(rest, 8);
    }
    layout.podArea = rest;
    layout.pods = layOutPods(frame, layout.lane.pods, layout.lane.room, rest);
    return layout;
}

} // namespace

int mostLanes(double height)
{
    return std::max(2, static_cast<int>((height - collapsedLaneHeight) / (26 + laneGap)));
}

double wantedHeight(std::span<const Lane> lanes, int leastLanes, double width)
{
    int room = 1;
    for (const Lane& lane : lanes) {
        room = std::max(room, roomIn(lane));
    }
    const bool isNarrow = width < narrowLane;
    const double across = width - (isNarrow ? 20 : 178);
    const double head = isNarrow ? laneHeadHeight : 0;
    double lane = head + 108; // large cards for one or two Pods; several rows for many
    if (room > 2 && room * 94 - 10 <= across) {
        lane = head + 84;
    } else if (room > 2 && room * 79 - 7 <= across) {
        lane = head + 68;
    }
    const int full = std::max(fullLaneCount(lanes), leastLanes);
    const bool hasCollapsed = !lanes.empty() && lanes.front().isCollapsed;
    return full * (lane + laneGap) - laneGap + (hasCollapsed ? collapsedLaneHeight + laneGap : 0);
}

LaneStack layOutLanes(const TrackMoment& moment, std::vector<Lane> lanes, int leastLanes,
                      const QRectF& area)
{
    LaneStack stack{.spotlight = moment.spotlight.pods};
    const int full = fullLaneCount(lanes);
    const int places = std::max(full, leastLanes);
    const double gap = area.height() < 170 ? 5 : laneGap;
    const double collapsed = full < std::ssize(lanes) ? collapsedLaneHeight + gap : 0;
    const double height = (area.height() - collapsed + gap) / places - gap;
    QRectF rest = area;
    for (Lane& lane : lanes) {
        const QRectF rect = cutTop(rest, lane.isCollapsed ? collapsedLaneHeight : height);
        cutTop(rest, gap);
        stack.lanes.push_back(layOutLane(moment.frame, std::move(lane), rect));
    }
    if (full < places) {
        stack.vacancy = rest;
        stack.hasLostHistory = std::ranges::any_of(moment.frame.replicaSets, &ReplicaSet::deleted);
    }
    return stack;
}

} // namespace rollscope::views
