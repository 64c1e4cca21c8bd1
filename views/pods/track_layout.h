#pragma once

#include "views/pods/figure_row.h"
#include "views/pods/gauge.h"
#include "views/pods/lane_layout.h"
#include "views/pods/track_header.h"

namespace rollscope::views {

/// Where the parts of a track's card go. A tall card stacks them; a wide one has the present on
/// the left and the whole run on the right.
struct TrackAreas {
    QRectF card;
    QRectF header;
    QRectF lanes;
    QRectF gauge;
    QLineF divider;
    QRectF timeline;
    QRectF figures;
};

/// One track at one snapshot: all but the timeline, which moves with the playhead.
struct TrackLayout {
    TrackAreas areas;
    TrackHeader header;
    LaneStack lanes;
    Gauge gauge;
    FigureRow figures;
};

/// Every track, with like parts at like heights.
std::vector<TrackLayout> layOutTracks(const Story& story, const Snapshot& snapshot,
                                      const QRectF& area, bool hideFuture);

TrackAreas between(const TrackAreas& from, const TrackAreas& to, double share);

} // namespace rollscope::views
