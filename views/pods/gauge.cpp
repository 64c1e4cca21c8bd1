#include "views/pods/gauge.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <cmath>
#include <ranges>

namespace rollscope::views {

namespace {

constexpr double gaugeLabelGap = 10;

struct GaugeScale {
    QRectF bar;
    double unit = 1; ///< the width of one Pod

    double x(double pods) const { return bar.left() + pods * unit; }
};

struct GaugeLabel {
    QString text;
    TextStyle style;
    double left = 0;
    double width = 0;
};

void drawGaugeRuns(const Canvas& canvas, const GaugeScale& scale, const Gauge& gauge)
{
    const bool hasCells = scale.unit >= 9;
    const double gap = hasCells ? std::min(scale.unit * 0.1, 3.0) : 0;
    for (const Gauge::Run& run : gauge.runs) {
        const int size = hasCells ? 1 : run.count;
        for (int from = run.from; from < run.from + run.count; from += size) {
            const QRectF cell =
                inset(QRectF(scale.x(from), scale.bar.top(), size * scale.unit, scale.bar.height()),
                      gap, 0)
                    .intersected(scale.bar);
            if (cell.isEmpty()) {
                continue;
            }
            if (run.style) {
                drawPodBar(canvas, cell, *run.style, hasCells ? 5 : 2);
            } else {
                fillRounded(canvas, cell, hasCells ? 5 : 2, canvas.theme.soft);
            }
        }
    }
}

void drawGaugeCells(const Canvas& canvas, const GaugeScale& scale, const Gauge& earlier,
                    const Gauge& later, double share)
{
    if (share < 1) {
        drawGaugeRuns(canvas, scale, earlier);
    }
    // Fade in the later cells, and erase earlier cells beyond their end.
    const ScopedOpacity filling(canvas, share);
    QRectF beyond = inset(scale.bar, -1);
    cutLeft(beyond, later.runs.empty()
                        ? 0
                        : (later.runs.back().from + later.runs.back().count) * scale.unit + 1);
    canvas.painter.fillRect(beyond, canvas.theme.card);
    drawGaugeRuns(canvas, scale, later);
}

/// Moves each label as little as possible to keep it inside the row and clear of the others.
void drawGaugeLabels(const Canvas& canvas, const QRectF& row, std::vector<GaugeLabel> labels)
{
    double edge = row.left();
    for (GaugeLabel& label : labels) {
        label.left = std::max(label.left, edge);
        edge = label.left + label.width + gaugeLabelGap;
    }
    edge = row.right();
    for (const GaugeLabel& label : labels | std::views::reverse) {
        const double left = std::min(label.left, edge - label.width);
        drawText(canvas, {left, row.top(), label.width, row.height()}, label.text, label.style);
        edge = left - gaugeLabelGap;
    }
}

void drawGaugeBounds(const Canvas& canvas, const GaugeScale& scale, const QRectF& row,
                     const Gauge& gauge, double floorX, double ceilingX)
{
    const Theme& theme = canvas.theme;
    for (const double x : {floorX, ceilingX}) {
        drawLine(canvas, {x, scale.bar.top() - 4, x, scale.bar.bottom() + 5}, theme.ink, 2);
    }
    const double size = row.height() > 22 ? 15 : 12;
    const TextStyle bold{textFont(size, QFont::DemiBold), theme.ink};
    const TextStyle plain{textFont(size), theme.dim};
    const QString uncounted = "not counted";
    const double uncountedWidth = textWidth(uncounted, plain.font);
    const auto bound = [&](const char* pattern, int pods, double x) {
        const QString text = QString(pattern).arg(pods);
        const double width = textWidth(text, bold.font);
        return GaugeLabel{text, bold, x + 1 - width, width};
    };
    const int maximum = gauge.bounds->ceiling();
    std::vector<GaugeLabel> labels;
    // Always leave room for the third label, so that the wording stays the same when it appears.
    for (const auto& [lower, upper] :
         {std::pair<const char*, const char*>{"at least %1 available",
                                              maximum == 1 ? "at most %1 Pod" : "at most %1 Pods"},
          {"at least %1", "at most %1"},
          {"min %1", "max %1"}}) {
        labels = {bound(lower, gauge.bounds->floor(), floorX), bound(upper, maximum, ceilingX)};
        if (labels[0].width + labels[1].width + uncountedWidth + 2 * gaugeLabelGap <= row.width()) {
            break;
        }
    }
    if (gauge.uncountedFrom) {
        labels.push_back({uncounted, plain, scale.x(*gauge.uncountedFrom) + 4, uncountedWidth});
    }
    drawGaugeLabels(canvas, row, std::move(labels));
}

} // namespace

Gauge gaugeOf(const Frame& frame)
{
    const Workload& workload = frame.focused();
    std::map<PodStyle, int> counts;
    for (const Revision& revision : frame.revisions) {
        if (revision.owner == workload.id) {
            for (const PodId pod : revision.pods) {
                ++counts[styleOf(frame, frame.pods[pod])];
            }
        }
    }
    const Bounds bounds = workload.bounds();
    Gauge gauge{.available = workload.counts.available};
    if (workload.object->rollingUpdate()) {
        gauge.bounds = bounds;
    }
    int next = 0;
    const auto add = [&](int count, std::optional<PodStyle> style) {
        if (count > 0) {
            gauge.runs.push_back({next, count, style});
            next += count;
        }
    };
    for (const auto& [style, count] : counts) {
        if (gauge.bounds && style.fill == PodFill::Terminating && !gauge.uncountedFrom) {
            add(bounds.ceiling() - next, std::nullopt);
            gauge.uncountedFrom = next;
        }
        add(count, style);
    }
    add(bounds.ceiling() - next, std::nullopt);
    // Leave room for one batch of terminating Pods, so that the scale seldom changes.
    const int spare = gauge.bounds ? std::max(bounds.surge + bounds.unavailable, 1) : 0;
    gauge.length = std::max({next, bounds.ceiling() + std::min(spare, bounds.replicas), 1});
    return gauge;
}

void hideBounds(Gauge& gauge)
{
    if (!gauge.bounds) {
        return;
    }
    Gauge hidden{.areBoundsHidden = true, .available = gauge.available};
    int next = 0;
    for (const Gauge::Run& run : gauge.runs) {
        if (run.style) {
            hidden.runs.push_back({next, run.count, run.style});
            next += run.count;
        }
    }
    hidden.length = std::max(next, 1);
    gauge = std::move(hidden);
}

QString describeGauge(const Gauge& gauge)
{
    if (gauge.areBoundsHidden) {
        return "The bounds are hidden until the question is answered.";
    }
    if (!gauge.bounds) {
        return "Recreate has no bounds: all old Pods stop before a new one is created.";
    }
    const Bounds& bounds = *gauge.bounds;
    return QString("At least %3 available: replicas %1 − maxUnavailable %2.\n"
                   "At most %5 in total: replicas %1 + maxSurge %4.\n"
                   "Terminating Pods are not counted.")
        .arg(bounds.replicas)
        .arg(bounds.unavailable)
        .arg(bounds.floor())
        .arg(bounds.surge)
        .arg(bounds.ceiling());
}

void drawGauge(const Canvas& canvas, const QRectF& area, const Gauge& earlier, const Gauge& later,
               double share)
{
    const Gauge& gauge = share < 0.5 ? earlier : later;
    const bool isLarge = area.height() >= 70;
    QRectF rest = area;
    cutTop(rest, 4);
    QRectF row = cutBottom(rest, isLarge ? 28 : 21);
    cutTop(row, 5);
    if (area.width() >= 400) {
        const double width = area.width() >= 540 && !isLarge ? 155 : (isLarge ? 116 : 88);
        const double size = isLarge ? 17 : 14;
        drawText(canvas, cutLeft(rest, width), gauge.bounds ? "Bounds" : "Pods",
                 {textFont(size, QFont::DemiBold), canvas.theme.ink});
        drawFitted(canvas, cutLeft(row, width - 6), QString("%1 available").arg(gauge.available),
                   {textFont(size - 2), canvas.theme.dim}, 10);
        cutLeft(row, 6);
    }
    const double length = std::lerp(earlier.length, later.length, share);
    const GaugeScale scale{rest, std::min(rest.width() / length, 166.0)};
    drawGaugeCells(canvas, scale, earlier, later, share);
    if (!gauge.bounds) {
        drawText(canvas, row.adjusted(3, 0, 0, 0),
                 gauge.areBoundsHidden ? "at least ? · at most ?" : "Recreate has no bounds",
                 {textFont(isLarge ? 15 : 12), canvas.theme.dim});
        return;
    }
    const Bounds from = earlier.bounds.value_or(*gauge.bounds);
    const Bounds to = later.bounds.value_or(*gauge.bounds);
    drawGaugeBounds(canvas, scale, row, gauge, scale.x(std::lerp(from.floor(), to.floor(), share)),
                    scale.x(std::lerp(from.ceiling(), to.ceiling(), share)));
}

} // namespace rollscope::views
