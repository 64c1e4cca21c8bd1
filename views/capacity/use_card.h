#pragma once

#include "model/wording/common_unit.h"
#include "views/capacity/track_use.h"
#include "views/common/segmented_control.h"

#include <span>

namespace rollscope {

/// The room for labels to the left of every plot, so that all share one time axis.
inline constexpr double capacityGutter = 196;

/// A figure at the playhead, beside a plot.
struct UseFigure {
    QString label;
    QString value;
    bool isHarm = false;
};

/// One track's chart.
struct UseStrip {
    const TrackUse* use = nullptr;
    CommonUnit unit; ///< the same for every figure of every track that shows the resource
    QRectF gutter;
    TimeAxis axis;
    double top = 1; ///< the amount at the head of the plot
    QString name;   ///< empty with one track
    bool isChosen = false;
    bool isInvented = false;
    std::vector<UseFigure> figures;
};

struct UseLegendEntry {
    PodStyle style;
    QString word;
};

/// What is held and wanted against what there is: a chart for each track, one under the other.
struct UseCard {
    QRectF rect;
    QRectF titleBox;
    QString title;
    SegmentedControl picker;
    QRectF legendBox;
    std::vector<UseLegendEntry> legend;
    std::vector<UseStrip> strips;

    /// The values at a point of a plot; empty anywhere else.
    QString readingAt(const QPointF& point) const;
};

/// `uses` has one for each track, and must outlive the card.
UseCard layOutUseCard(const Scene& scene, std::span<const TrackUse> uses,
                      const std::vector<std::string>& resources, const QRectF& rect);

void paintUseCard(const Canvas& canvas, const UseCard& card);

} // namespace rollscope
