#include "views/charts/step_chart.h"

#include "views/common/device_pixels.h"
#include "views/common/emphasis.h"
#include "views/common/shapes.h"

#include <QChart>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainterPath>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

/// The margin of the cached image, for the half of a line that lies outside the plot.
constexpr double imageMargin = 2;

/// The visible steps, with x in design units. Steps within one unit are reduced to the highest, so
/// a long run draws as fast as a short one and keeps its peaks.
QList<QPointF> visibleSteps(const ChartSteps& steps, const TimeScale& scale)
{
    auto point = std::ranges::upper_bound(steps, scale.window.from, {}, &ChartPoint::at);
    QList<QPointF> kept{{0, point == steps.begin() ? 0 : std::prev(point)->value}};
    while (point != steps.end() && point->at <= scale.window.to) {
        const double x = scale.x(point->at);
        double highest = point->value;
        double last = highest;
        for (; point != steps.end() && point->at <= scale.window.to &&
               std::floor(scale.x(point->at)) == std::floor(x);
             ++point) {
            last = point->value;
            highest = std::max(highest, last);
        }
        kept.append({x, highest});
        if (last != highest) {
            kept.append({std::min(std::floor(x) + 1, scale.right), last});
        }
    }
    return kept;
}

/// Qt Charts has no step series, so each change is two points.
QLineSeries* stepSeries(const QList<QPointF>& steps, double right)
{
    QList<QPointF> corners;
    for (const QPointF& step : steps) {
        if (!corners.empty()) {
            corners.append({step.x(), corners.back().y()});
        }
        corners.append(step);
    }
    corners.append({right, corners.back().y()});
    auto* series = new QLineSeries;
    series->replace(corners);
    return series;
}

/// Splits an area into rectangles, omitting those of zero height.
std::vector<QRectF> columnsBetween(const QList<QPointF>& lower, const QList<QPointF>& upper,
                                   const QRectF& plot, double top)
{
    const auto endOf = [&](const QList<QPointF>& steps, qsizetype index) {
        return index + 1 < steps.size() ? steps[index + 1].x() : plot.right();
    };
    std::vector<QRectF> columns;
    double left = 0;
    for (qsizetype low = 0, high = 0; low < lower.size() && high < upper.size();) {
        const double right = std::min(endOf(lower, low), endOf(upper, high));
        const QRectF column(QPointF(left, chartY(plot, top, upper[high].y())),
                            QPointF(right, chartY(plot, top, lower[low].y())));
        if (column.isValid()) {
            columns.push_back(column);
        }
        left = right;
        low += endOf(lower, low) == right ? 1 : 0;
        high += endOf(upper, high) == right ? 1 : 0;
    }
    return columns;
}

/// Joins adjacent columns that are too thin to hatch, keeping the height that they have in common.
std::vector<QRectF> stripsToHatch(const std::vector<QRectF>& columns)
{
    constexpr double thin = 4;
    std::vector<QRectF> strips;
    for (const QRectF& column : columns) {
        if (strips.empty() || strips.back().width() >= thin || column.width() >= thin ||
            !columnsTouch(strips.back(), column)) {
            strips.push_back(column);
            continue;
        }
        QRectF& strip = strips.back();
        strip.setCoords(strip.left(), std::max(strip.top(), column.top()), column.right(),
                        std::min(strip.bottom(), column.bottom()));
    }
    return strips;
}

/// One closed shape for each run of columns that touch.
QPainterPath outlineOf(const std::vector<QRectF>& columns)
{
    QPainterPath path;
    QPolygonF shape;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const QRectF& column = columns[index];
        shape << column.topLeft() << column.topRight();
        shape.prepend(column.bottomLeft());
        shape.prepend(column.bottomRight());
        if (index + 1 == columns.size() || !columnsTouch(column, columns[index + 1])) {
            path.addPolygon(std::exchange(shape, {}));
            path.closeSubpath();
        }
    }
    return path;
}

/// Renders series without axes or margins. The views draw the axes, so that they line up with other
/// plots.
void renderSeries(QPainter& painter, const std::vector<QAbstractSeries*>& all, const QRectF& plot,
                  double top)
{
    if (all.empty()) {
        return;
    }
    QGraphicsScene scene;
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    auto* xAxis = new QValueAxis;
    auto* yAxis = new QValueAxis;
    chart->addAxis(xAxis, Qt::AlignBottom);
    chart->addAxis(yAxis, Qt::AlignLeft);
    for (QAbstractSeries* series : all) {
        chart->addSeries(series);
        series->attachAxis(xAxis);
        series->attachAxis(yAxis);
    }
    xAxis->setRange(0, plot.right());
    yAxis->setRange(0, top);
    xAxis->hide();
    yAxis->hide();
    chart->resize(plot.size());
    chart->setPlotArea(plot);
    scene.render(&painter, plot, plot, Qt::IgnoreAspectRatio);
}

} // namespace

void StepChart::setData(std::vector<ChartArea> areas, std::vector<ChartLine> lines)
{
    m_areas = std::move(areas);
    m_lines = std::move(lines);
    m_image = {};
}

void StepChart::plot(const Canvas& canvas, const PlotSettings& settings) const
{
    const QRectF box(QPointF(), settings.size);
    const TimeScale scale{{settings.from, settings.to}, 0, box.right()};
    m_bands.clear();
    for (const ChartArea& area : m_areas) {
        const QList<QPointF> lower = visibleSteps(area.lower, scale);
        const QList<QPointF> upper = visibleSteps(area.upper, scale);
        m_bands.push_back({columnsBetween(lower, upper, box, settings.top), area.wordings,
                           area.isSolid(), area.hatching.isValid()});
        // Not a QAreaSeries, which spans the plot even where its height is zero, and so is slow.
        canvas.painter.fillPath(outlineOf(m_bands.back().columns), area.fill);
    }

    for (std::size_t index = 0; index < m_areas.size(); ++index) {
        const ChartArea& area = m_areas[index];
        const std::vector<QRectF>& columns = m_bands[index].columns;
        if (index > 0 && area.isSolid() && !area.wordings.empty()) {
            drawBandSeparator(canvas, columns, box.bottom());
        }
        if (area.hatching.isValid()) {
            for (const QRectF& strip : stripsToHatch(columns)) {
                // Widened, because drawHatching leaves a margin and these strips must join.
                drawHatching(canvas, strip.adjusted(-1, 0, 1, 0), 0, area.hatching);
            }
        }
        canvas.painter.strokePath(outlineOf(columns), area.outline);
    }
    if (!settings.hasLines) {
        return;
    }

    std::vector<QAbstractSeries*> strokes;
    for (const ChartLine& line : m_lines) {
        QLineSeries* series = stepSeries(visibleSteps(line.steps, scale), box.right());
        series->setPen(line.pen);
        strokes.push_back(series);
    }
    renderSeries(canvas.painter, strokes, box, settings.top);
}

void StepChart::draw(const Canvas& canvas, const TimeAxis& axis, double top, bool hasLines) const
{
    const Interval window = axis.scale.window;
    const QRectF shown = axis.stretch(window, axis.plot.top(), axis.plot.height());
    if (shown.isEmpty() || top <= 0) {
        return;
    }
    QPainter& painter = canvas.painter;
    if (!canUseImages(painter)) {
        painter.save();
        painter.translate(shown.topLeft());
        plot(canvas, {window.from, std::min(window.to, axis.horizon), top, shown.size(), hasLines});
        m_image = {};
        painter.restore();
        return;
    }

    const double density = painter.deviceTransform().m11();
    const PlotSettings settings{window.from, window.to, top, axis.plot.size(), hasLines, density};
    if (m_image.isNull() || settings != m_imageSettings) {
        const QSizeF size = settings.size.grownBy({0, imageMargin, 0, imageMargin}) * density;
        m_image = QImage(size.toSize() + QSize(1, 1), QImage::Format_ARGB32_Premultiplied);
        m_image.fill(Qt::transparent);
        QPainter picture(&m_image);
        picture.setRenderHint(QPainter::Antialiasing);
        picture.scale(density, density);
        picture.translate(0, imageMargin);
        plot({picture, canvas.theme}, settings);
        m_imageSettings = settings;
    }
    const QRectF target = shown.adjusted(0, -imageMargin, 0, imageMargin);
    const ScopedDevicePixels pixels(painter);
    painter.drawImage(pixels.map(target.topLeft()), m_image,
                      QRect(QPoint(), (target.size() * density).toSize()));
}

void StepChart::dim(const Canvas& canvas, const TimeAxis& axis, std::size_t area,
                    double dimming) const
{
    if (dimming > 0 && area < m_bands.size()) {
        const ScopedOpacity veil(canvas, dimming * (1 - dimmedOpacity));
        canvas.painter.fillPath(outlineOf(m_bands[area].columns).translated(axis.plot.topLeft()),
                                canvas.theme.card);
    }
}

QRectF StepChart::placeOf(const TimeAxis& axis, std::size_t area) const
{
    if (area >= m_bands.size()) {
        return {};
    }
    const double x = axis.future().left() - axis.plot.left();
    const auto found = std::ranges::find_if(m_bands[area].columns, [x](const QRectF& column) {
        return column.left() <= x + 0.5 && x - 0.5 <= column.right();
    });
    return found == m_bands[area].columns.end() ? QRectF() : found->translated(axis.plot.topLeft());
}

void StepChart::drawLabels(const Canvas& canvas, const TimeAxis& axis, Time fadedFrom) const
{
    TimeAxis own = axis;
    own.plot.moveTopLeft({});
    own.scale = {axis.scale.window, 0, own.plot.right()};
    canvas.painter.translate(axis.plot.topLeft());
    drawBandLabels(canvas, m_bands, own, own.scale.x(fadedFrom));
    canvas.painter.translate(-axis.plot.topLeft());
}

double chartY(const QRectF& plot, double top, double value)
{
    return plot.bottom() - plot.height() * std::min(value / top, 1.0);
}

double gridStep(const QRectF& plot, double top, double spacing, double least)
{
    const double wanted = std::max(top * spacing / std::max(plot.height(), 1.0), least);
    const double decade = std::pow(10, std::floor(std::log10(wanted)));
    for (const double multiple : {1, 2, 5}) {
        if (decade * multiple >= wanted) {
            return decade * multiple;
        }
    }
    return decade * 10;
}

} // namespace rollscope::views
