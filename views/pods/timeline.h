#pragma once

#include "views/common/pod_look.h"
#include "views/common/time_axis.h"

namespace rollscope::views {

/// Every Pod's life along the time axis: a row each, or where they are too many, their numbers.
struct Timeline {
    struct Row {
        PodId pod{};
        int hue = -1;
        std::span<const PodSpan> spans; ///< those that may be seen
        QRectF rect;                    ///< across the plot, with the space round its bars
    };

    TimeAxis axis;
    QRectF gutter;   ///< left of the plot, for names or numbers
    QRectF rowsArea; ///< the plot, less the strip where outages are named
    std::vector<Row> rows;
    std::vector<Interval> outages;
    double pitch = 0;
    int replicas = 0;

    bool isStacked() const { return pitch < 3; }
    bool hasNames() const { return pitch >= 14; }
};

/// The rows of a track, not yet placed, as far as so many events reveal them.
std::vector<Timeline::Row> timelineRows(const PlayedTrack& track, const Frame& frame,
                                        std::size_t played);

/// Shares the rows' area equally among `places` rows.
void placeRows(Timeline& timeline, double places);

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area);

/// How many Pods had one style at each of a number of evenly spaced times.
using StyleCounts = std::map<PodStyle, std::vector<int>>;

/// Column i stands for the middle of the ith of `columns` equal parts of the window. Those past
/// the horizon are zero.
StyleCounts countByStyle(const Timeline& timeline, int columns);

} // namespace rollscope::views
