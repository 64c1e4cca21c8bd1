#pragma once

#include "views/common/painted_view.h"

namespace rollscope::views {

/// One decision of a guard.
struct GuardMark {
    Time at = 0s;
    std::size_t step = 0;
    GuardDecision::Verdict verdict = GuardDecision::Verdict::Hold;
    Time until = 0s; ///< the end of a hold
    QString tip;     ///< its headline and its measurements
};

std::vector<GuardMark> guardMarksOf(const Story& story, int track);

/// A row above a track's charts that shows its guards' decisions on the same time axis.
struct GuardStrip {
    struct Marker {
        GuardMark mark;
        QRectF rect;
        QRectF hold;  ///< empty unless the verdict is Hold
        QRectF label; ///< empty where there is no room
    };

    GuardStrip() = default;
    GuardStrip(const Scene& scene, const QRectF& area, const std::vector<GuardMark>& marks);

    QRectF rect;
    TimeAxis axis;
    std::vector<Marker> markers;

    void draw(const Canvas& canvas, bool hasGuards) const;
};

} // namespace rollscope::views
