#pragma once

#include "views/pods/figure_row.h"
#include "views/pods/gauge.h"
#include "views/pods/lane_layout.h"
#include "views/pods/track_header.h"

namespace rollscope::views {

/// The areas of a track's card. A tall card stacks them; a wide one has the current state on the
/// left and the whole run on the right.
struct TrackAreas {
    QRectF card;
    QRectF header;
    QRectF lanes;
    QRectF gauge;
    QLineF divider;
    QRectF timeline;
    QRectF figures;
};

/// The layout of one track at one snapshot, except for the timeline, which depends on the playhead.
struct TrackLayout {
    TrackAreas areas;
    TrackHeader header;
    LaneStack lanes;
    Gauge gauge;
    FigureRow figures;
};

/// Lays out all tracks, with corresponding parts at the same height.
std::vector<TrackLayout> layOutTracks(const Story& story, const Snapshot& snapshot,
                                      const QRectF& area, bool hideFuture);

TrackAreas between(const TrackAreas& from, const TrackAreas& to, double share);

} // namespace rollscope::views
