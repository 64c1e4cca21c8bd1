#pragma once

#include "views/common/bands.h"

#include <QImage>

#include <vector>

namespace rollscope::views {

/// A value that holds from its time until the next point's; the last holds for ever.
struct ChartPoint {
    Time at = 0s;
    double value = 0;
};

/// In order of time. It is 0 before its first point.
using ChartSteps = std::vector<ChartPoint>;

struct ChartArea {
    ChartSteps lower;
    ChartSteps upper;
    QColor fill;
    QPen outline = QPen(Qt::NoPen); ///< only where the area has some height
    QColor hatching{};              ///< none, if invalid
    QStringList wordings{};         ///< its label, longest first

    bool isSolid() const { return outline.style() == Qt::NoPen && !hatching.isValid(); }
};

struct ChartLine {
    ChartSteps steps;
    QPen pen;
};

/// Areas and lines of steps, plotted by Qt Charts. It is no widget: a view keeps it as a member
/// and draws it in `paint`, between drawTicks and veilFuture, on the screen or in a file.
/// On the screen it is plotted again only when its data, size, zoom or range changes.
class StepChart {
public:
    /// Later ones lie on top, and lines on areas.
    void setData(std::vector<ChartArea> areas, std::vector<ChartLine> lines);

    /// From 0 at the foot of the axis's plot to `top` at its head, and up to the horizon.
    void draw(const Canvas& canvas, const TimeAxis& axis, double top, bool hasLines = true) const;
    /// Names the areas as they were last drawn on this axis. It follows veilFuture.
    void drawLabels(const Canvas& canvas, const TimeAxis& axis, Time veiledFrom) const;

private:
    struct Framing {
        Time from = 0s;
        Time to = 0s;
        double top = 0;
        QSizeF size;
        bool hasLines = true;
        double density = 1; ///< device pixels in a design unit
        bool operator==(const Framing&) const = default;
    };

    void plot(const Canvas& canvas, const Framing& framing) const;

    std::vector<ChartArea> m_areas;
    std::vector<ChartLine> m_lines;
    mutable Framing m_pictured;
    mutable QImage m_picture;
    mutable std::vector<Band> m_bands; ///< beside the areas, from the corner of the plot
};

/// A value's height in a plot whose head is at `top`.
double chartY(const QRectF& plot, double top, double value);

/// A round distance between grid lines that are at least `spacing` apart; never under `least`.
double gridStep(const QRectF& plot, double top, double spacing, double least);

} // namespace rollscope::views
