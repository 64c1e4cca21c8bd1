#include "views/traffic/plot_paint.h"

#include "model/explanation/wording/words.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <ranges>

namespace rollscope::views {

namespace {

constexpr double minPlotHeight = 110;
constexpr double plotTitleHeight = 34;
constexpr double plotTabPadding = 8;

QFont plotTitleFont()
{
    return textFont(16, QFont::DemiBold);
}

/// The colours of a series, as an area without data.
ChartArea lookOfSeries(const PlotSeries& series, const Theme& theme)
{
    const QColor hue = series.measure == PlotMeasure::Unready ? theme.harm : theme.hue(series.hue);
    QColor wash = hue;
    wash.setAlphaF(0.18F);
    switch (series.measure) {
    case PlotMeasure::Served:
    case PlotMeasure::Active: return {.fill = hue};
    case PlotMeasure::Retried: return {.fill = theme.tint(hue, 0.3), .outline = QPen(hue, 1)};
    case PlotMeasure::Failed: return {.fill = theme.harm, .hatching = theme.tint(theme.harm, 0.3)};
    case PlotMeasure::Cut:
        return {.fill = theme.tint(theme.harm, 0.25),
                .outline = QPen(theme.harm, 1.5),
                .hatching = theme.harm};
    case PlotMeasure::Queued: return {.fill = theme.tint(theme.dim, 0.45)};
    case PlotMeasure::Delay:
    case PlotMeasure::Unready:
    case PlotMeasure::LoadTime: return {.fill = wash, .outline = QPen(hue, 1.5)};
    case PlotMeasure::ShutdownTime:
        return {.fill = wash, .outline = QPen(hue, 1.5), .hatching = hue};
    }
    return {};
}

bool isNamedByVersion(PlotMeasure measure)
{
    return measure == PlotMeasure::Served || measure == PlotMeasure::Active ||
           measure == PlotMeasure::Delay;
}

/// A series without a version gets no label; the legend names it.
QStringList wordingsOfSeries(const PlotSeries& series)
{
    if (series.version.isEmpty()) {
        return {};
    }
    if (isNamedByVersion(series.measure)) {
        return {series.version};
    }
    return {series.version + ' ' + measureLabel(series.measure), series.version};
}

ChartSteps stepsOfBins(const std::vector<double>& values, const TrafficPlot& plot)
{
    ChartSteps steps;
    Time at = 0s;
    for (const double value : values) {
        if (steps.empty() || steps.back().value != value) {
            steps.push_back({at, value});
        }
        at += plot.bin;
    }
    steps.push_back({plot.end, 0});
    return steps;
}

/// If even the short titles do not fit, the last tabs are dropped, but never the selected one.
std::vector<PlotSlot::Tab> layOutPlotTabs(QRectF& row, std::span<const PlotKind> sharing,
                                          PlotKind front)
{
    constexpr double leastPadding = 4;
    std::vector<PlotKind> kinds;
    const auto shortWidth = [](PlotKind kind) {
        return textWidth(plotTitles(kind).last(), plotTitleFont()) + 2 * leastPadding + 1;
    };
    double spare = row.width() - shortWidth(front);
    for (const PlotKind kind : sharing) {
        if (kind == front || shortWidth(kind) <= spare) {
            kinds.push_back(kind);
            spare -= kind == front ? 0 : shortWidth(kind);
        }
    }
    const double widest = leastPadding + spare / (2 * static_cast<double>(kinds.size()));
    const double padding = kinds.size() > 1 ? std::min(widest, plotTabPadding) : 0;
    double longWidth = 0;
    for (const PlotKind kind : kinds) {
        longWidth += textWidth(plotTitles(kind).first(), plotTitleFont()) + 2 * padding;
    }
    std::vector<PlotSlot::Tab> tabs;
    for (const PlotKind kind : kinds) {
        const QStringList titles = plotTitles(kind);
        const QString title = longWidth + 160 <= row.width() ? titles.first() : titles.last();
        tabs.push_back(
            {kind, title, cutLeft(row, textWidth(title, plotTitleFont()) + 2 * padding + 1)});
    }
    return tabs;
}

void drawPlotTabs(const Canvas& canvas, const PlotSlot& slot)
{
    for (const PlotSlot::Tab& tab : slot.tabs) {
        const bool isInFront = tab.kind == slot.kind;
        if (isInFront && slot.tabs.size() > 1) {
            fillRounded(canvas, tab.rect, 6, canvas.theme.soft);
            strokeRounded(canvas, tab.rect, 6, QPen(canvas.theme.line, 1));
        }
        drawText(canvas, tab.rect, tab.title,
                 {plotTitleFont(), isInFront ? canvas.theme.ink : canvas.theme.accent,
                  Qt::AlignHCenter});
    }
}

bool hasBegun(const PlotSeries& series, const TrafficPlot& plot, Time horizon)
{
    const auto first = std::ranges::find_if(series.values, [](double value) { return value > 0; });
    return plot.bin * (first - series.values.begin()) < horizon;
}

/// Draws from the right, so that if space runs out, versions are dropped before failures.
void drawPlotLegend(const Canvas& canvas, const PlotSlot& slot, const TrafficPlot& plot)
{
    std::vector<const PlotSeries*> entries;
    for (const PlotSeries& series : plot.series) {
        if (hasBegun(series, plot, slot.axis.horizon)) {
            entries.push_back(&series);
        }
    }
    std::ranges::stable_sort(entries, {}, &PlotSeries::measure);
    const QFont font = textFont(16);
    QRectF rest = slot.legend;
    QStringList labels;
    for (const PlotSeries* entry : std::views::reverse(entries)) {
        const PlotMeasure measure = entry->measure;
        const bool namesVersion = isNamedByVersion(measure);
        const QString word = namesVersion ? entry->version : measureLabel(measure);
        const double width = textWidth(word, font) + 1;
        if (labels.contains(word) || width + 27 > rest.width()) {
            continue;
        }
        labels << word;
        drawText(canvas, cutRight(rest, width), word, {font, canvas.theme.dim});
        const QRectF swatch = centred(cutRight(rest, 19).adjusted(0, 0, -5, 0), 14, 14);
        // An entry that covers several versions is grey.
        const bool isShared =
            !namesVersion && std::ranges::count(entries, measure, &PlotSeries::measure) > 1;
        const ChartArea look = lookOfSeries({measure, isShared ? -1 : entry->hue}, canvas.theme);
        fillRounded(canvas, swatch, 2, look.fill);
        if (look.hatching.isValid()) {
            drawHatching(canvas, swatch, 2, look.hatching);
        }
        strokeRounded(canvas, swatch, 2, look.outline);
        cutRight(rest, 8);
    }
}

void drawPlotGrid(const Canvas& canvas, const PlotSlot& slot, double top)
{
    const QRectF& plot = slot.axis.plot;
    const int parts = plot.height() >= 70 ? 2 : 1;
    for (int line = 0; line <= parts; ++line) {
        const double value = top * line / parts;
        const double y = chartY(plot, top, value);
        drawLine(canvas, {plot.left(), y, slot.axis.scale.x(slot.axis.horizon), y},
                 canvas.theme.line);
        drawText(canvas, {slot.gutter.left() - 8, y - 7, slot.gutter.width() + 2, 14},
                 line == 0 ? "0" : plotValueText(slot.kind, value),
                 {textFont(16), canvas.theme.dim, Qt::AlignRight});
    }
}

/// Covers the time after a track's run, which would otherwise look like a fall to zero.
void drawEndOfRun(const Canvas& canvas, const PlotSlot& slot)
{
    const QRectF& plot = slot.axis.plot;
    const QRectF after = slot.axis.stretch({slot.runEnd, never}, plot.top() - 1, plot.height() + 2);
    if (!after.isEmpty()) {
        fillRounded(canvas, after, 0, canvas.theme.soft);
        drawIfFits(canvas, inset(after, 4, 0), {"this run has ended", "ended"},
                   {textFont(16), canvas.theme.dim, Qt::AlignHCenter});
    }
}

} // namespace

PlotChart::PlotChart(TrafficPlot numbers, const Theme& theme) : plot(std::move(numbers))
{
    std::vector<ChartArea> areas;
    std::vector<double> heights;
    for (const PlotSeries& series : plot.series) {
        ChartArea& area = areas.emplace_back(lookOfSeries(series, theme));
        area.wordings = wordingsOfSeries(series);
        if (!plot.isStacked()) {
            heights.clear();
        }
        area.lower = stepsOfBins(heights, plot);
        heights.resize(series.values.size());
        std::ranges::transform(heights, series.values, heights.begin(), std::plus<>());
        area.upper = stepsOfBins(heights, plot);
    }
    chart.setData(std::move(areas), {});
}

std::vector<PlotSlot> layOutPlots(const Scene& scene, const QRectF& area,
                                  const std::vector<PlotKind>& kinds, PlotKind chosen)
{
    assert(!kinds.empty());
    const std::size_t count = std::clamp(
        static_cast<std::size_t>(area.height() / (scene.nearestDisplay() ? 76 : minPlotHeight)),
        std::size_t{1}, kinds.size());
    // The first chart is the most important, so it is slightly taller.
    constexpr double firstExtra = 0.3;
    const double height = area.height() / (static_cast<double>(count) + firstExtra);
    std::vector<PlotSlot> plots;
    QRectF rest = area;
    for (std::size_t index = 0; index < count; ++index) {
        const bool hasTabs = index + 1 == count && !scene.nearestDisplay();
        const auto sharing = std::span(kinds).subspan(index, hasTabs ? std::dynamic_extent : 1);
        QRectF box = cutTop(rest, height * (index == 0 ? 1 + firstExtra : 1));
        cutTop(box, 7);
        QRectF row = cutTop(box, plotTitleHeight).adjusted(0, 0, 0, -10);
        PlotSlot& slot = plots.emplace_back();
        slot.kind = std::ranges::count(sharing, chosen) > 0 ? chosen : sharing.front();
        slot.tabs = layOutPlotTabs(row, sharing, slot.kind);
        slot.legend = row;
        slot.gutter = cutLeft(box, plotGutterWidth);
        slot.axis = TimeAxis(scene, plotBesideLabels(scene, box));
    }
    return plots;
}

double plotAxisMaximum(PlotKind kind, double peak)
{
    if (peak <= 0) {
        return 1;
    }
    if (kind != PlotKind::Requests && kind != PlotKind::Load &&
        peak * 1.05 > toSeconds(longDuration)) {
        // This makes the middle grid line a whole number of minutes or hours too.
        const double unit = toSeconds(peak * 1.05 > toSeconds(1h) ? Duration(2h) : Duration(2min));
        return std::ceil(peak * 1.05 / unit) * unit;
    }
    const double decade = std::pow(10, std::floor(std::log10(peak)));
    for (const double multiple : {1.2, 1.6, 2.0, 2.4, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0}) {
        if (decade * multiple >= peak * 1.05) {
            return decade * multiple;
        }
    }
    return decade * 12;
}

void drawPlot(const Canvas& canvas, const PlotSlot& slot, const PlotChart& picture, double top,
              const PodEmphasis& marks)
{
    drawPlotTabs(canvas, slot);
    drawPlotLegend(canvas, slot, picture.plot);
    if (std::ranges::none_of(picture.plot.series, [&](const PlotSeries& series) {
            return hasBegun(series, picture.plot, slot.axis.horizon);
        })) {
        const QRectF box = slot.gutter.united(slot.axis.plot);
        drawPanel(canvas, box);
        drawIfFits(canvas, inset(box, 6, 0), {emptyPlotText(slot.kind), "None so far"},
                   {textFont(16), canvas.theme.dim, Qt::AlignHCenter});
        return;
    }
    drawPlotGrid(canvas, slot, top);
    picture.chart.draw(canvas, slot.axis, top);
    for (std::size_t index = 0; const PlotSeries& series : picture.plot.series) {
        picture.chart.dim(canvas, slot.axis, index++, marks.dimmingOfHue(series.hue));
    }
    fadeFuture(canvas, slot.axis);
    drawEndOfRun(canvas, slot);
    picture.chart.drawLabels(canvas, slot.axis, slot.axis.playhead);
    if (slot.axis.scale.shows(slot.axis.playhead)) {
        const double x = slot.axis.scale.x(slot.axis.playhead);
        drawLine(canvas, {x, slot.axis.plot.top(), x, slot.axis.plot.bottom()}, canvas.theme.ink,
                 2);
    }
}

} // namespace rollscope::views
