#pragma once

#include "views/common/time_axis.h"

#include <QImage>

#include <vector>

namespace rollscope {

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
    void draw(const Canvas& canvas, const TimeAxis& axis, double top) const;

private:
    struct Framing {
        Time from = 0s;
        Time to = 0s;
        double top = 0;
        QSizeF size;
        double density = 1; ///< device pixels in a design unit
        bool operator==(const Framing&) const = default;
    };

    void plot(const Canvas& canvas, const Framing& framing) const;

    std::vector<ChartArea> m_areas;
    std::vector<ChartLine> m_lines;
    mutable Framing m_pictured;
    mutable QImage m_picture;
};

/// A value's height in a plot whose head is at `top`.
double chartY(const QRectF& plot, double top, double value);

/// A round distance between grid lines that are at least `spacing` apart; never under `least`.
double gridStep(const QRectF& plot, double top, double spacing, double least);

} // namespace rollscope
