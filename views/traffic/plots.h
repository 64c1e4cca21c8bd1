#pragma once

#include "model/explanation/story/story.h"

#include <QString>

#include <vector>

namespace rollscope::views {

enum class PlotKind { Requests, Load, Latency, FirstToken, TokenGap, Ages };

enum class Measure {
    Served,
    Retried,
    Failed,
    Cut,
    Active,
    Queued,
    Delay,
    LoadTime,
    Unready,
    DrainAge
};

/// One measure of one version, with a value for each bin of its plot.
struct PlotSeries {
    Measure measure = Measure::Served;
    int hue = -1;
    QString version; ///< empty for what belongs to no Pod
    std::vector<double> values;
};

/// The numbers of one chart of one track.
struct TrafficPlot {
    PlotKind kind = PlotKind::Requests;
    Duration bin = 1s;
    Time end = 0s;
    std::vector<PlotSeries> series; ///< from the bottom up, and none that is 0 throughout

    bool isStacked() const { return kind == PlotKind::Requests || kind == PlotKind::Load; }
    double peakUntil(Time horizon) const;
    /// A few lines for a tooltip.
    QString readingAt(Time time) const;
};

/// The charts that a story's tracks have between them, the most telling first.
std::vector<PlotKind> plotKindsOf(const Story& story);

/// Bins are as near to `finest` as the track's counts allow. None holds anything from after
/// the horizon.
TrafficPlot plotOf(const PlayedTrack& track, PlotKind kind, Duration finest, Time horizon = never);

/// Longest wording first.
QStringList plotTitles(PlotKind kind);
/// What a chart says while it has nothing to draw.
QString emptyPlotText(PlotKind kind);
QString measureWord(Measure measure);
/// With its unit: "20/s", "0.5 s", "48 ms".
QString plotValueText(PlotKind kind, double value);

} // namespace rollscope::views
