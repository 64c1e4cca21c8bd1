#pragma once

#include "views/common/pod_group.h"
#include "views/history/undo_path.h"

namespace rollscope::views {

/// The parts of a revision's card, from top to bottom.
struct RevisionAreas {
    explicit RevisionAreas(const QRectF& card);

    double fontSize = 20;
    QRectF head;
    QRectF image;
    QRectF pods;
    QRectF verdict;
    QRectF detail;
};

struct RevisionCard {
    HistoryEntry revision;
    QRectF rect;
    PodGroup pods;
};

/// A change of revision, drawn as an arrow between adjacent cards or as an arc above them.
struct ChangeArrow {
    RevisionChange change;
    QPointF start;
    QPointF end;
    double top = 0; ///< of an arc; an end whose card is scrolled away stays at this height
    QRectF label;
    bool isLatest = false;
};

struct HistoryLayout {
    std::vector<RevisionCard> cards; ///< those in view
    std::vector<ChangeArrow> arrows;
    QRectF placeholder;             ///< space reserved for a second card, if there is only one
    bool isRevisionPending = false; ///< the template has changed, and has no revision yet
};

/// The minimum height for all arcs and for cards with their Pods.
double minHistoryHeight(const RevisionHistory& path);

/// If the cards do not all fit, `region` determines which are visible.
HistoryLayout layOutHistory(const RevisionHistory& path, const TrackSnapshot& state,
                            const QRectF& area, ScrollRegion& region);

/// Draws the animation between two layouts, at `share` from 0 to 1.
void drawHistory(const Canvas& canvas, const HistoryLayout& earlier, const HistoryLayout& later,
                 double share, const Scene& scene);

/// Draws each of a chapter's labels in a strip, under the card that it is about.
void drawHistoryLabels(const Canvas& canvas, const HistoryLayout& layout, const QRectF& strip,
                       const Scene& scene);

} // namespace rollscope::views
