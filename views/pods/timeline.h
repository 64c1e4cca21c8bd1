#pragma once

#include "model/explanation/story/story.h"
#include "views/common/life_bars.h"
#include "views/common/theme.h"
#include "views/common/time_axis.h"

#include <QPainter>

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
    std::vector<LifeBar> bars; ///< none if it is stacked
    std::vector<Interval> outages;
    QRectF labelColumn;
    double pitch = 0;
    int replicas = 0;
    bool isStacked = false;

    bool hasNames() const { return pitch >= 17; }
};

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area);

/// Draws the whole timeline: ticks, bars, labels, the faded future and the playhead.
void drawTimeline(const Canvas& canvas, const Timeline& timeline, const Scene& scene, int track);

/// Draws each track's Pod timeline without text or background, for the gallery.
void paintThumbnail(QPainter& painter, QRectF area, const Story& story, const Theme& theme);

} // namespace rollscope::views
