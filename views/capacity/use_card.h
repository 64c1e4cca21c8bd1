#pragma once

#include "model/explanation/wording/words.h"
#include "views/capacity/track_use.h"
#include "views/common/segmented_control.h"

#include <span>

namespace rollscope::views {

struct UseLegendEntry {
    PodStyle style;
    QString word;
};

/// The versions with their hues, then the states with their fills.
using UsageLegend = std::vector<UseLegendEntry>;

double legendWidth(const UsageLegend& legend);

/// The width of the labels to the left of every plot, so that the time axes line up.
inline constexpr double capacityGutter = 216;

/// A figure at the playhead, beside a plot.
struct UsageReadout {
    QString label;
    QString value;
    bool isHarm = false;
};

/// One track's chart.
struct UsageChart {
    int track = 0;
    const TrackUsage* use = nullptr;
    CommonUnit unit; ///< the same for every figure of every track that shows the resource
    QRectF gutter;
    TimeAxis axis;
    double top = 1; ///< the amount at the top of the plot
    QString name;   ///< empty with one track
    bool isChosen = false;
    bool isGenerated = false;
    std::vector<UsageReadout> figures;
};

/// The card that compares a resource's usage and demand with the cluster's capacity, in one chart
/// per track. If the charts would be too low, it shows only the selected track's.
struct UsageCard {
    QRectF rect;
    QRectF titleBox;
    QString title;
    SegmentedControl picker;
    QRectF legendBox;
    UsageLegend legend;
    std::vector<UsageChart> strips;

    /// The values at a point of a plot; empty anywhere else.
    QString valuesTextAt(const QPointF& point) const;
};

/// The minimum height for a readable chart per track.
double useCardHeight(int tracks);

/// `uses` has one for each track, and must outlive the card.
UsageCard layOutUseCard(const Scene& scene, std::span<const TrackUsage> uses,
                        const std::vector<std::string>& resources, const QRectF& rect);

void paintUseCard(const Canvas& canvas, const UsageCard& card, const Scene& scene);

} // namespace rollscope::views
