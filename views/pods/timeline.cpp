#include "views/pods/timeline.h"

#include "model/kubernetes/cluster/health.h"
#include "views/common/bands.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rollscope::views {

namespace {

constexpr double maxRowHeight = 130;
constexpr double outageStrip = 20;

/// How many Pods had one style at each of a number of evenly spaced times.
using StyleCounts = std::map<PodStyle, std::vector<int>>;

bool takesTraffic(const Frame& frame, const Workload& workload)
{
    return frame.track().traffic && std::ranges::any_of(workload.revisions, [&](RevisionId id) {
               const std::vector<PodId>& pods = frame.revisions[id].pods;
               return !pods.empty() && isTrafficTarget(frame, frame.pods[pods.front()]);
           });
}

/// The workloads to show: all of them in a small cluster, otherwise the focus and those that
/// receive traffic or have changed since `start`.
std::vector<WorkloadId> shownWorkloads(const Frame& frame, const Frame& start)
{
    constexpr std::size_t smallCluster = 3;
    std::vector<WorkloadId> shown{frame.focus};
    for (const Workload& workload : frame.workloads) {
        const bool isChanged = !start.workloads.contains(workload.id) ||
                               start.workloads[workload.id].object != workload.object;
        if (workload.id != frame.focus && (frame.workloads.size() <= smallCluster || isChanged ||
                                           takesTraffic(frame, workload))) {
            shown.push_back(workload.id);
        }
    }
    return shown;
}

/// The rows of a frame's Pods with their whole lives, but without rectangles.
std::vector<Timeline::Row> timelineRows(const PlayedTrack& track, const Frame& frame)
{
    const std::vector<WorkloadId> shown = shownWorkloads(frame, track.trace.firstFrame());
    std::vector<Timeline::Row> rows;
    for (const Pod& pod : frame.pods) {
        const Revision* owner = pod.owner ? &frame.revisions[*pod.owner] : nullptr;
        if (!owner || std::ranges::count(shown, owner->owner) == 0) {
            continue;
        }
        const std::vector<PodSpan>& spans = track.lives[pod.id].spans;
        if (!spans.empty()) {
            rows.push_back({pod.id, owner->version.hue, spans});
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
            const std::size_t first = span.played == 0 ? 0 : columnFrom(span.from);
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
                if (stretch.width() >= 4 && stretch.height() >= thinnestBar) {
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
        if (lastY - y >= 20) {
            drawText(canvas, {timeline.gutter.left(), y - 12, timeline.gutter.width() - 8, 18},
                     count == 0 ? "Pods" : QString::number(count),
                     {textFont(16), canvas.theme.dim, Qt::AlignRight});
            lastY = y;
        }
    }
}

void drawPodNames(const Canvas& canvas, const Timeline& timeline, const Frame& names,
                  const PodEmphasis& marks)
{
    for (const Timeline::Row& row : timeline.rows) {
        if (row.rect.height() >= timeline.pitch * 0.9 && !row.spans.empty()) {
            drawText(
                canvas,
                {timeline.gutter.left(), row.rect.top(), timeline.gutter.width() - 6,
                 row.rect.height()},
                qt(names.pods[row.pod].shortName()),
                {monoFont(16), marks.isSelected(row.pod) ? canvas.theme.accent : canvas.theme.dim});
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
        if (box.height() >= 17) {
            const Version& version = names.ownerOf(names.pods[rows[first].pod])->version;
            drawVersionLabel(canvas, box, qt(version.label),
                             {textFont(16, QFont::DemiBold), canvas.theme.hue(version.hue)});
        }
        first = end;
    }
}

void drawOutageLabels(const Canvas& canvas, const Timeline& timeline)
{
    const QRectF& plot = timeline.axis.plot;
    const TextStyle style{textFont(16, QFont::DemiBold), canvas.theme.onAccent, Qt::AlignHCenter};
    double edge = plot.left();
    for (const Interval& outage : timeline.outages) {
        const QRectF band = timeline.axis.stretch(outage, plot.top() - 1, outageStrip);
        const double width = textWidth("down", style.font) + 12;
        const double last = timeline.axis.scale.x(timeline.axis.horizon);
        const double left = std::min(band.left(), last - width);
        if (!band.isEmpty() && left >= edge) {
            const QRectF box(left, band.top(), width, band.height());
            fillRounded(canvas, box, 4, canvas.theme.harm);
            drawText(canvas, box, "down", style);
            edge = box.right();
        }
    }
}

void drawOutages(const Canvas& canvas, const Timeline& timeline)
{
    const QRectF& plot = timeline.axis.plot;
    for (const Interval& outage : timeline.outages) {
        fillRounded(canvas, timeline.axis.stretch(outage, plot.top(), plot.height()), 4,
                    canvas.theme.tint(canvas.theme.harm, 0.17));
    }
}

/// Dims the bands of the styles that no lit Pod has now.
void dimBands(const Canvas& canvas, const StackedCounts& stack, const Frame& frame,
              const PodEmphasis& marks)
{
    std::map<PodStyle, double> dimmings;
    double most = 0;
    for (const Pod& pod : frame.pods) {
        if (const double dimming = marks.dimming(pod.id); !pod.gone) {
            double& least = dimmings.try_emplace(styleOf(frame, pod), dimming).first->second;
            least = std::min(least, dimming);
            most = std::max(most, dimming);
        }
    }
    for (const auto& [style, columns] : stack.columns) {
        const double dimming = dimmings.try_emplace(style, most).first->second;
        if (dimming > 0) {
            const ScopedOpacity veil(canvas, dimming * (1 - dimmedOpacity));
            fillBand(canvas.painter, columns, canvas.theme.card);
        }
    }
}

/// The latest part of the band that a Pod is counted in.
QRectF placeInStack(const StackedCounts& stack, const Frame& frame, const PictureObject& object)
{
    const PodId* pod = std::get_if<PodId>(&object.object);
    const auto band = pod && frame.pods.contains(*pod)
                          ? stack.columns.find(styleOf(frame, frame.pods[*pod]))
                          : stack.columns.end();
    return band == stack.columns.end() || band->second.empty() ? QRectF() : band->second.back();
}

} // namespace

Timeline layOutTimeline(const Scene& scene, int track, const QRectF& area)
{
    const PlayedTrack& played = scene.story->track(track);
    const Motion motion = motionOf(scene);
    Timeline timeline;
    timeline.replicas = played.trace.firstFrame().focused().desired();
    timeline.rows = timelineRows(played, scene.hideFuture ? motion.later->frames[track]
                                                          : played.trace.lastFrame());
    auto rowCount = static_cast<double>(timeline.rows.size());
    if (scene.hideFuture && !motion.isStatic()) {
        const auto before =
            static_cast<double>(timelineRows(played, motion.earlier->frames[track]).size());
        rowCount = std::lerp(before, rowCount, motion.share);
    }

    QRectF rest = area;
    cutTop(rest, 8);
    cutBottom(rest, tickLabelHeight);
    timeline.gutter = cutLeft(rest, 60);
    timeline.axis = TimeAxis(scene, plotBesideLabels(scene, rest));
    timeline.labelColumn = labelColumnOf(timeline.axis, area.right());
    timeline.rowsArea = timeline.axis.plot.adjusted(0, outageStrip, 0, 0);
    layOutRows(timeline, rowCount);
    // The Pods of one rollout count from the start, so that the form does not change during it.
    const double expected = std::max(rowCount, scene.hideFuture ? 2.0 * timeline.replicas : 0);
    timeline.isStacked = expected * minBarPitch > timeline.rowsArea.height();
    for (Timeline::Row& row : timeline.rows) {
        row.spans = knownSpans(scene, track, row.pod);
        if (!timeline.isStacked && row.rect.height() >= minBarPitch - 0.01) {
            std::ranges::move(lifeBarsOf(scene, track, row.pod, row.spans, timeline.axis, row.rect),
                              std::back_inserter(timeline.bars));
        }
    }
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
    drawOutages(canvas, timeline);
    const Frame& frame = motionOf(scene).nearest().frames[track];
    const PodEmphasis marks(scene, track);
    StackedCounts stack;
    if (timeline.isStacked) {
        stack = drawStackedCounts(canvas, timeline);
        if (scene.highlightShare() > 0) {
            dimBands(canvas, stack, frame, marks);
        }
        fadeFuture(canvas, timeline.axis);
        drawCountScale(canvas, timeline, stack.top);
        drawStackLabels(canvas, timeline, stack, names);
    } else {
        drawLifeBars(canvas, timeline.bars, timeline.axis, marks);
        if (timeline.hasNames()) {
            drawPodNames(canvas, timeline, names, marks);
        } else {
            drawVersionNames(canvas, timeline, names);
        }
    }
    drawLabelColumn(canvas, labelsOfTrack(scene, track), timeline.labelColumn,
                    [&](const PictureObject& object) {
                        return currentBarsRect(timeline.bars, frame, object) |
                               placeInStack(stack, frame, object);
                    });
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
        Timeline timeline{.rowsArea = cutLeft(area, width),
                          .rows = timelineRows(played, played.trace.lastFrame()),
                          .outages = played.summary.outages};
        cutLeft(area, gap);
        timeline.axis.plot = timeline.rowsArea;
        timeline.axis.scale = {
            {0s, end + end / 8}, timeline.rowsArea.left(), timeline.rowsArea.right()};
        layOutRows(timeline, static_cast<double>(timeline.rows.size()));
        drawOutages({painter, theme}, timeline);
        if (timeline.pitch < 3) {
            drawStackedCounts({painter, theme}, timeline);
            continue;
        }
        for (const Timeline::Row& row : timeline.rows) {
            const QRectF band = inset(row.rect, 0, timeline.pitch * 0.12);
            for (const PodSpan& span : row.spans) {
                drawPodBar({painter, theme},
                           timeline.axis.stretch({span.from, span.to}, band.top(), band.height()),
                           styleOf(span, row.hue), std::min(timeline.pitch * 0.14, 4.0));
            }
        }
    }
    painter.restore();
}

} // namespace rollscope::views
