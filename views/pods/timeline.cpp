#include "views/pods/timeline.h"

#include "views/common/bands.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/pod_group.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/pods/lanes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rollscope::views {

namespace {

constexpr double maxRowHeight = 170;
constexpr double outageStrip = 15;

/// How many Pods had one style at each of a number of evenly spaced times.
using StyleCounts = std::map<PodStyle, std::vector<int>>;

/// A track's rows after `played` events, without their rectangles.
std::vector<Timeline::Row> timelineRows(const PlayedTrack& track, const Frame& frame,
                                        std::size_t played)
{
    const std::vector<WorkloadId> shown = shownWorkloads(frame, track.trace.firstFrame());
    std::vector<Timeline::Row> rows;
    for (const Pod& pod : frame.pods) {
        const Revision* owner = pod.owner ? &frame.revisions[*pod.owner] : nullptr;
        if (!owner || std::ranges::count(shown, owner->owner) == 0) {
            continue;
        }
        const std::vector<PodSpan>& spans = track.lives[pod.id].spans;
        const auto end = std::ranges::upper_bound(spans, played, {}, &PodSpan::played);
        if (end != spans.begin()) {
            rows.push_back({pod.id, owner->version.hue, {spans.begin(), end}});
        }
    }
    return rows;
}

/// Divides the rows' area into `rowCount` equal rows and assigns them.
void layOutRows(Timeline& timeline, double rowCount)
{
    const QRectF& area = timeline.rowsArea;
    timeline.pitch = std::min(area.height() / std::max(rowCount, 1.0), maxRowHeight);
    QRectF rest = centred(area, area.width(), timeline.pitch * rowCount);
    for (Timeline::Row& row : timeline.rows) {
        row.rect = cutTop(rest, timeline.pitch);
    }
}

/// Counts the Pods of each style at the middle of each of `columns` equal parts of the time window.
/// Columns after the horizon are zero.
StyleCounts countByStyle(const Timeline& timeline, int columns)
{
    const TimeScale scale{timeline.axis.scale.window, 0, static_cast<double>(columns)};
    const auto columnFrom = [&](Time time) {
        return static_cast<std::size_t>(
            std::lround(scale.x(std::min(time, timeline.axis.horizon))));
    };
    StyleCounts counts;
    for (const Timeline::Row& row : timeline.rows) {
        for (const PodSpan& span : row.spans) {
            const std::size_t first = columnFrom(span.from);
            const std::size_t end = columnFrom(span.to);
            if (first < end) {
                std::vector<int>& changes = counts[styleOf(span, row.hue)];
                changes.resize(static_cast<std::size_t>(columns) + 1);
                ++changes[first];
                --changes[end];
            }
        }
    }
    for (auto& [style, changes] : counts) {
        changes.pop_back();
        std::partial_sum(changes.begin(), changes.end(), changes.begin());
    }
    return counts;
}

QRectF barOf(const Timeline& timeline, const Timeline::Row& row, Interval interval)
{
    const double height = row.rect.height() * (timeline.pitch < 12 ? 0.8 : 0.7);
    return timeline.axis.stretch(interval, row.rect.center().y() - height / 2, height);
}

/// Fills each contiguous part of a band as one polygon, so that no seams show between its columns.
/// Its edges are all upright or level, so antialiasing would only be slower.
void fillBand(QPainter& painter, std::span<const QRectF> columns, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    const bool wasAntialiased = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, false);
    QPolygonF outline;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const QRectF& column = columns[index];
        outline << column.topLeft() << column.topRight();
        outline.prepend(column.bottomLeft());
        outline.prepend(column.bottomRight());
        if (index + 1 == columns.size() || !columnsTouch(column, columns[index + 1])) {
            painter.drawPolygon(outline);
            outline.clear();
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, wasAntialiased);
}

/// Splits a band into rectangles of constant height.
std::vector<QRectF> bandRects(const QRectF& area, std::span<const int> below,
                              std::span<const int> above, double perPod)
{
    const double width = area.width() / static_cast<double>(below.size());
    std::vector<QRectF> stretches;
    for (std::size_t first = 0, end = 1; end <= below.size(); ++end) {
        if (end < below.size() && below[end] == below[first] && above[end] == above[first]) {
            continue;
        }
        if (above[first] > below[first]) {
            stretches.emplace_back(area.left() + width * static_cast<double>(first),
                                   area.bottom() - above[first] * perPod,
                                   width * static_cast<double>(end - first),
                                   (above[first] - below[first]) * perPod);
        }
        first = end;
    }
    return stretches;
}

/// The geometry of the stacked chart, for labelling it afterwards.
struct StackedCounts {
    int top = 0; ///< the count at the top of the chart
    std::map<PodStyle, std::vector<QRectF>> columns;
};

StackedCounts drawStackedCounts(const Canvas& canvas, const Timeline& timeline)
{
    const QRectF& area = timeline.rowsArea;
    const int columns = std::max(static_cast<int>(area.width()), 1);
    const StyleCounts counts = countByStyle(timeline, columns);
    std::vector<std::vector<int>> levels{std::vector<int>(static_cast<std::size_t>(columns))};
    for (const auto& [style, count] : counts) {
        std::vector<int> level = levels.back();
        std::ranges::transform(level, count, level.begin(), std::plus());
        levels.push_back(std::move(level));
    }
    StackedCounts stack{std::max({std::ranges::max(levels.back()), timeline.replicas, 1})};
    const double perPod = area.height() / stack.top;
    for (std::size_t index = 0; const auto& [style, count] : counts) {
        const std::vector<QRectF>& stretches = stack.columns[style] =
            bandRects(area, levels[index], levels[index + 1], perPod);
        fillBand(canvas.painter, stretches, flatColour(canvas.theme, style));
        if (style.fill != PodFill::Ready) {
            // Rectangles that are large enough get the style's outline or hatching.
            for (const QRectF& stretch : stretches) {
                if (stretch.width() >= 4 && stretch.height() >= 4) {
                    drawPodBar(canvas, stretch, style, 0);
                }
            }
        } else if (index > 0) {
            drawBandSeparator(canvas, stretches, area.bottom());
        }
        ++index;
    }
    return stack;
}

void drawStackLabels(const Canvas& canvas, const Timeline& timeline, const StackedCounts& stack,
                     const Frame& names)
{
    std::vector<Band> bands;
    for (const auto& [style, columns] : stack.columns) {
        const auto row = std::ranges::find(timeline.rows, style.hue, &Timeline::Row::hue);
        if (row == timeline.rows.end()) {
            continue;
        }
        const QString version = qt(names.ownerOf(names.pods[row->pod])->version.label);
        const bool isSolid = style.fill == PodFill::Ready && !style.isHarm;
        bands.push_back({columns,
                         {version + ' ' + podStateLabel(style), version},
                         isSolid,
                         style.fill == PodFill::Terminating || style.isHarm});
    }
    drawBandLabels(canvas, bands, timeline.axis, timeline.axis.future().left());
}

void drawCountScale(const Canvas& canvas, const Timeline& timeline, int top)
{
    const QRectF& area = timeline.rowsArea;
    double lastY = area.bottom() + 100;
    for (const int count : {0, timeline.replicas, top}) {
        const double y = area.bottom() - area.height() * count / top;
        if (lastY - y >= 14) {
            drawFitted(canvas, {timeline.gutter.left(), y - 9, timeline.gutter.width() - 8, 14},
                       count == 0 ? "Pods" : QString::number(count),
                       {textFont(12), canvas.theme.dim, Qt::AlignRight}, 10);
            lastY = y;
        }
    }
}

/// Labels each bar of a tall row: before the playhead, or after it if that part is too short.
void drawSpanLabels(const Canvas& canvas, const Timeline& timeline, const Timeline::Row& row,
                    const QString& version)
{
    const Time playhead = timeline.axis.playhead;
    for (const PodSpan& span : row.spans) {
        const PodStyle style = styleOf(span, row.hue);
        const QStringList wordings{version + ' ' + podStateLabel(style), podStateLabel(style)};
        const QRectF past = barOf(timeline, row, {span.from, std::min(span.to, playhead)});
        const QRectF rest = barOf(timeline, row, {std::max(span.from, playhead), span.to});
        if (!past.isEmpty() && past.width() >= std::min(rest.width(), 130.0)) {
            drawPodBand(canvas, past, style, wordings);
            continue;
        }
        const QFont font = textFont(std::clamp(rest.height() * 0.45, 11.0, 15.0));
        const QString words = firstThatFits(wordings, font, rest.width() - 10);
        if (textWidth(words, font) <= rest.width() - 10) {
            drawText(canvas, rest, words, {font, canvas.theme.ink, Qt::AlignHCenter});
        }
    }
}

void drawRowLabels(const Canvas& canvas, const Timeline& timeline, const Frame& names,
                   std::optional<PodId> selected)
{
    const double size = timeline.pitch >= 40 ? 15 : std::min(timeline.pitch - 1, 12.0);
    for (const Timeline::Row& row : timeline.rows) {
        const Pod& pod = names.pods[row.pod];
        const bool isSelected = row.pod == selected;
        const QRectF box(timeline.gutter.left(), row.rect.top(), timeline.gutter.width() - 6,
                         row.rect.height());
        if (timeline.hasNames() && box.height() >= timeline.pitch * 0.9) {
            drawText(canvas, box, qt(pod.shortName()),
                     {monoFont(size, isSelected ? QFont::Bold : QFont::Normal),
                      isSelected ? canvas.theme.accent : canvas.theme.dim});
        }
        if (timeline.pitch >= 30) {
            drawSpanLabels(canvas, timeline, row, qt(names.revisions[*pod.owner].version.label));
        }
        if (isSelected) {
            strokeRounded(canvas, box.united(row.rect).adjusted(-5, 0, 4, 0), 5,
                          QPen(canvas.theme.accent, 1.5));
        }
    }
}

/// For rows too thin for Pod names: labels each group of rows with its version.
void drawVersionNames(const Canvas& canvas, const Timeline& timeline, const Frame& names)
{
    const auto& rows = timeline.rows;
    for (std::size_t first = 0, end = 1; end <= rows.size(); ++end) {
        if (end < rows.size() && rows[end].hue == rows[first].hue) {
            continue;
        }
        const QRectF box(QPointF(timeline.gutter.left(), rows[first].rect.top()),
                         QPointF(timeline.gutter.right() - 6, rows[end - 1].rect.bottom()));
        if (box.height() >= 13) {
            const Version& version = names.ownerOf(names.pods[rows[first].pod])->version;
            drawVersionLabel(canvas, box, qt(version.label),
                             {textFont(13, QFont::DemiBold), canvas.theme.hue(version.hue)});
        }
        first = end;
    }
}

void drawOutageLabels(const Canvas& canvas, const Timeline& timeline)
{
    const QRectF& plot = timeline.axis.plot;
    const TextStyle style{textFont(12, QFont::DemiBold), canvas.theme.onAccent, Qt::AlignHCenter};
    double edge = plot.left();
    for (const Interval& outage : timeline.outages) {
        const QRectF band = timeline.axis.stretch(outage, plot.top() - 1, 15);
        const double width = textWidth("down", style.font) + 8;
        const double left = std::min(band.left(), plot.right() - width);
        if (!band.isEmpty() && left >= edge) {
            const QRectF box(left, band.top(), width, band.height());
            fillRounded(canvas, box, 4, canvas.theme.harm);
            drawText(canvas, box, "down", style);
            edge = box.right();
        }
    }
}

StackedCounts drawOutagesAndPods(const Canvas& canvas, const Timeline& timeline)
{
    const QRectF& plot = timeline.axis.plot;
    for (const Interval& outage : timeline.outages) {
        fillRounded(canvas, timeline.axis.stretch(outage, plot.top(), plot.height()), 4,
                    canvas.theme.tint(canvas.theme.harm, 0.17));
    }
    if (timeline.isStacked()) {
        return drawStackedCounts(canvas, timeline);
    }
    for (const Timeline::Row& row : timeline.rows) {
        for (const PodSpan& span : row.spans) {
            const QRectF bar = barOf(timeline, row, {span.from, span.to});
            if (!bar.isEmpty()) {
                drawPodBar(canvas, bar, styleOf(span, row.hue),
                           std::min(timeline.pitch * 0.14, 4.0));
            }
        }
    }
    return {};
}

} // namespace

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area)
{
    const PlayedTrack& played = scene.story->track(track);
    const auto index = static_cast<std::size_t>(track);
    const Motion motion = motionOf(scene);
    Timeline timeline;
    timeline.replicas = played.trace.firstFrame().focused().desired();
    double rowCount = 0;
    if (scene.hideFuture) {
        const auto rowsAt = [&](const Snapshot& snapshot) {
            return timelineRows(played, snapshot.frames[index], snapshot.position.played[index]);
        };
        // Always leave room for one rollout, so that the rows seldom move.
        const auto rowCountFor = [&](const std::vector<Timeline::Row>& rows) {
            return std::max(static_cast<double>(rows.size()), 2.0 * timeline.replicas);
        };
        timeline.rows = rowsAt(*motion.later);
        rowCount = rowCountFor(timeline.rows);
        if (!motion.isStatic()) {
            rowCount = std::lerp(rowCountFor(rowsAt(*motion.earlier)), rowCount, motion.share);
        }
    } else {
        timeline.rows =
            timelineRows(played, played.trace.lastFrame(), played.trace.events().size());
        rowCount = static_cast<double>(timeline.rows.size());
    }

    QRectF rest = area;
    cutTop(rest, 8);
    cutBottom(rest, tickLabelHeight);
    const bool isRoomy = rest.height() / std::max(rowCount, 1.0) >= 40;
    timeline.gutter = cutLeft(rest, isRoomy ? 64 : 48);
    timeline.axis = TimeAxis(scene, rest);
    cutTop(rest, outageStrip);
    timeline.rowsArea = rest;
    layOutRows(timeline, rowCount);
    std::vector<Interval> outages = played.summary.outages;
    if (played.summary.figures.downAtEnd) {
        // The axis goes on after this track's last event, and so does the outage.
        outages.back().to = std::max(outages.back().to, scene.timeWindow().to);
    }
    for (const Interval& outage : outages) {
        if (outage.from < timeline.axis.horizon) {
            timeline.outages.push_back({outage.from, std::min(outage.to, timeline.axis.horizon)});
        }
    }
    return timeline;
}

void drawTimeline(const Canvas& canvas, const Timeline& timeline, const Scene& scene, int track)
{
    const Frame& last = scene.story->track(track).trace.lastFrame();
    const auto hidden = scene.hideCause ? std::optional(withoutCauses(last)) : std::nullopt;
    const Frame& names = hidden ? *hidden : last;
    drawTicks(canvas, timeline.axis);
    const StackedCounts stack = drawOutagesAndPods(canvas, timeline);
    fadeFuture(canvas, timeline.axis);
    if (timeline.isStacked()) {
        drawCountScale(canvas, timeline, stack.top);
        drawStackLabels(canvas, timeline, stack, names);
    } else {
        drawRowLabels(canvas, timeline, names, selectedIn<PodId>(scene, track));
        if (!timeline.hasNames()) {
            drawVersionNames(canvas, timeline, names);
        }
    }
    drawPlayhead(canvas, timeline.axis);
    drawOutageLabels(canvas, timeline);
}

void paintThumbnail(QPainter& painter, QRectF area, const Story& story, const Theme& theme)
{
    constexpr double gap = 10;
    const int tracks = story.trackCount();
    const double width = (area.width() + gap) / tracks - gap;
    const Time end = std::max<Time>(story.end(), 10s);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (int track = 0; track < tracks; ++track) {
        const PlayedTrack& played = story.track(track);
        Timeline timeline{
            .rowsArea = cutLeft(area, width),
            .rows = timelineRows(played, played.trace.lastFrame(), played.trace.events().size()),
            .outages = played.summary.outages};
        cutLeft(area, gap);
        timeline.axis.plot = timeline.rowsArea;
        timeline.axis.scale = {
            {0s, end + end / 8}, timeline.rowsArea.left(), timeline.rowsArea.right()};
        layOutRows(timeline, static_cast<double>(timeline.rows.size()));
        drawOutagesAndPods({painter, theme}, timeline);
    }
    painter.restore();
}

} // namespace rollscope::views
