#pragma once

#include "views/common/pod_look.h"
#include "views/common/time_axis.h"

namespace rollscope::views {

/// The Pods of one track on a time axis: one row per Pod, or a stacked chart of counts if there are
/// too many.
struct Timeline {
    struct Row {
        PodId pod{};
        int hue = -1;
        std::span<const PodSpan> spans; ///< only those that the scene may reveal
        QRectF rect;                    ///< full plot width, including row spacing
    };

    TimeAxis axis;
    QRectF gutter;   ///< left of the plot, for Pod names or the count scale
    QRectF rowsArea; ///< the plot without the strip for outage labels
    std::vector<Row> rows;
    std::vector<Interval> outages;
    double pitch = 0;
    int replicas = 0;

    bool isStacked() const { return pitch < 3; }
    bool hasNames() const { return pitch >= 14; }
};

/// A track's rows after `played` events, without their rectangles.
std::vector<Timeline::Row> timelineRows(const PlayedTrack& track, const Frame& frame,
                                        std::size_t played);

/// Divides the rows' area into `rowCount` equal rows and assigns them.
void placeRows(Timeline& timeline, double places);

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area);

/// How many Pods had one style at each of a number of evenly spaced times.
using StyleCounts = std::map<PodStyle, std::vector<int>>;

/// Counts the Pods of each style at the middle of each of `columns` equal parts of the time window.
/// Columns after the horizon are zero.
StyleCounts countByStyle(const Timeline& timeline, int columns);

} // namespace rollscope::views
