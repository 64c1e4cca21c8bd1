#pragma once

#include "views/common/pod_group.h"
#include "views/history/undo_path.h"

namespace rollscope::views {

/// The parts of a revision's card, from top to bottom.
struct RevisionAreas {
    explicit RevisionAreas(const QRectF& card);

    double typeSize = 19;
    QRectF head;
    QRectF image;
    QRectF pods;
    QRectF verdict;
    QRectF detail;
};

struct RevisionCard {
    Revision revision;
    QRectF rect;
    PodGroup pods;
};

/// A passage as an arrow between neighbouring cards, or as an arc over them.
struct PassageArrow {
    Passage passage;
    QPointF start;
    QPointF end;
    double top = 0; ///< of an arc; an end whose card is scrolled away stays at this height
    QRectF label;
    bool isLatest = false;
};

struct PathLayout {
    std::vector<RevisionCard> cards; ///< those in view
    std::vector<PassageArrow> arrows;
    QRectF vacancy;              ///< beside a lone card, the place that a second will take
    bool awaitsRevision = false; ///< the template has changed, and has no ReplicaSet yet
    std::vector<PodId> spotlight;
};

QFont arcLabelFont();

/// The least height that shows every arc, and cards with their Pods.
double leastPathHeight(const UndoPath& path);

/// Where the cards do not all fit, `region` says which are in view.
PathLayout layOutPath(const UndoPath& path, const TrackMoment& moment, const QRectF& area,
                      ScrollRegion& region);

} // namespace rollscope::views
