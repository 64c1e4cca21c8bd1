#pragma once

#include "views/charts/step_chart.h"
#include "views/traffic/plots.h"

namespace rollscope::views {

/// A plot's numbers with their picture, which is kept while the story, zoom and theme last.
struct PlotPicture {
    PlotPicture(TrafficPlot numbers, const Theme& theme);

    TrafficPlot plot;
    StepChart chart;
};

/// Where one chart stands on a track's card.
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
};

inline constexpr double plotGutterWidth = 52;

/// As many charts as can be read, one above the other. The rest share the last slot with the
/// chosen one in front. Clock times go under the area.
std::vector<PlotSlot> layOutPlots(const Scene& scene, const QRectF& area,
                                  const std::vector<PlotKind>& kinds, PlotKind chosen);

/// A round number a little over the peak.
double plotCeiling(PlotKind kind, double peak);

void drawPlot(const Canvas& canvas, const PlotSlot& slot, const PlotPicture& picture, double top);

} // namespace rollscope::views
