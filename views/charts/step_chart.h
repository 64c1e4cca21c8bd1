#pragma once

#include "views/common/bands.h"

#include <QImage>

#include <vector>

namespace rollscope::views {

/// A value that lasts until the next point, or forever if it is the last.
struct ChartPoint {
    Time at = 0s;
    double value = 0;
};

/// A step function, sorted by time. It is 0 before its first point.
using ChartSteps = std::vector<ChartPoint>;

struct ChartArea {
    ChartSteps lower;
    ChartSteps upper;
    QColor fill;
    QPen outline = QPen(Qt::NoPen); ///< not drawn where the area has zero height
    QColor hatching{};              ///< none, if invalid
    QStringList wordings{};         ///< its label, longest first

    bool isSolid() const { return outline.style() == Qt::NoPen && !hatching.isValid(); }
};

struct ChartLine {
    ChartSteps steps;
    QPen pen;
};

/// Step areas and lines, plotted with Qt Charts. It is not a widget: a view keeps it as a member
/// and draws it in `paint`, between drawTicks and fadeFuture. On screen the image is cached until
/// the data, size, zoom or range changes.
class StepChart {
public:
    /// Later items are drawn on top, and lines on top of areas.
    void setData(std::vector<ChartArea> areas, std::vector<ChartLine> lines);

    /// Draws values from 0 to `top` into the axis's plot area, up to the horizon.
    void draw(const Canvas& canvas, const TimeAxis& axis, double top, bool hasLines = true) const;
    /// Dims one of the areas as it was last drawn on this axis, by a share from 0 to 1.
    void dim(const Canvas& canvas, const TimeAxis& axis, std::size_t area, double dimming) const;
    /// The box of an area at the playhead; empty if it has no height there.
    QRectF placeOf(const TimeAxis& axis, std::size_t area) const;
    /// Labels the areas as they were last drawn on this axis. Call it after fadeFuture.
    void drawLabels(const Canvas& canvas, const TimeAxis& axis, Time fadedFrom) const;

private:
    struct PlotSettings {
        Time from = 0s;
        Time to = 0s;
        double top = 0;
        QSizeF size;
        bool hasLines = true;
        double density = 1; ///< device pixels per design unit
        bool operator==(const PlotSettings&) const = default;
    };

    void plot(const Canvas& canvas, const PlotSettings& settings) const;

    std::vector<ChartArea> m_areas;
    std::vector<ChartLine> m_lines;
    mutable PlotSettings m_imageSettings;
    mutable QImage m_image;
    mutable std::vector<Band> m_bands; ///< one per area, relative to the plot's top left
};

/// The y coordinate of a value in a plot that ranges from 0 to `top`.
double chartY(const QRectF& plot, double top, double value);

/// A round step, at least `least`, that keeps grid lines at least `spacing` apart.
double gridStep(const QRectF& plot, double top, double spacing, double least);

} // namespace rollscope::views
