#pragma once

#include "views/charts/step_chart.h"
#include "views/common/emphasis.h"
#include "views/traffic/plots.h"

namespace rollscope::views {

/// A plot's data and its chart, cached until the story, zoom or theme changes.
struct PlotChart {
    PlotChart(TrafficPlot numbers, const Theme& theme);

    TrafficPlot plot;
    StepChart chart;
};

/// The layout of one chart on a track's card.
struct PlotSlot {
    /// A chart's title. Where several share a slot, each is a tab.
    struct Tab {
        PlotKind kind = PlotKind::Requests;
        QString title;
        QRectF rect;
    };

    PlotKind kind = PlotKind::Requests;
    std::vector<Tab> tabs;
    QRectF legend;
    QRectF gutter;
    TimeAxis axis;
    Time runEnd = never; ///< where a track that ends before the others stops
};

inline constexpr double plotGutterWidth = 62;

/// Stacks as many charts as fit at a readable height. The others share the last slot as tabs, with
/// `chosen` selected, unless a chapter directs the view. Time labels go below `area`.
std::vector<PlotSlot> layOutPlots(const Scene& scene, const QRectF& area,
                                  const std::vector<PlotKind>& kinds, PlotKind chosen);

/// The top of the y axis: a round number slightly above the peak.
double plotAxisMaximum(PlotKind kind, double peak);

void drawPlot(const Canvas& canvas, const PlotSlot& slot, const PlotChart& picture, double top,
              const PodEmphasis& marks);

} // namespace rollscope::views
