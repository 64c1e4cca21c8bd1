#pragma once

#include "model/explanation/story/story.h"

#include <QString>

#include <vector>

namespace rollscope::views {

enum class PlotKind { Requests, Load, Latency, FirstToken, TokenGap, Ages };

enum class PlotMeasure {
    Served,
    Retried,
    Failed,
    Cut,
    Active,
    Queued,
    Delay,
    LoadTime,
    Unready,
    ShutdownTime
};

/// One measure of one version, with a value for each bin of its plot.
struct PlotSeries {
    PlotMeasure measure = PlotMeasure::Served;
    int hue = -1;
    QString version; ///< empty for requests that reached no Pod
    std::vector<double> values;
};

/// The data of one chart of one track.
struct TrafficPlot {
    PlotKind kind = PlotKind::Requests;
    Duration bin = 1s;
    Time end = 0s;
    std::vector<PlotSeries> series; ///< bottom to top, omitting those that are always 0

    bool isStacked() const { return kind == PlotKind::Requests || kind == PlotKind::Load; }
    double peakUntil(Time horizon) const;
    /// The values at a time, as a tooltip.
    QString valuesTextAt(Time time) const;
};

/// The charts that any track of a story has, the most important first.
std::vector<PlotKind> plotKindsOf(const Story& story);

/// Computes a chart's data up to the horizon, in bins as close to `finest` as the traffic log
/// allows.
TrafficPlot plotOf(const PlayedTrack& track, PlotKind kind, Duration finest, Time horizon = never);

/// Longest wording first.
QStringList plotTitles(PlotKind kind);
/// The message for a chart that has no data yet.
QString emptyPlotText(PlotKind kind);
QString measureLabel(PlotMeasure measure);
/// A value with its unit: "20/s", "0.5 s", "48 ms".
QString plotValueText(PlotKind kind, double value);

} // namespace rollscope::views
