#pragma once

#include "model/explanation/story/story.h"
#include "model/kubernetes/trace/trace.h"
#include "views/common/shapes.h"
#include "views/pods/figure_row.h"
#include "views/pods/gauge.h"
#include "views/pods/lanes.h"

#include <QStringList>

namespace rollscope::views {

/// The top of a track's card. Lists of wordings have the longest first.
struct TrackHeader {
    QString name;
    QStringList settings;
    QStringList serving;
    Tone servingTone = Tone::Plain;
    QString alert; ///< "Stalled" or "Paused"
    Tone alertTone = Tone::Plain;
};

/// Shows maxSurge and maxUnavailable as written, without converting percentages to Pods.
void hideBounds(TrackHeader& header, const WorkloadObject& workload);

/// If the area is at least 48 units high, the settings get their own line.
void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header);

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

/// Removes the pause and the images, either of which may be the cause in a challenge.
void hideCause(TrackLayout& track);

} // namespace rollscope::views
