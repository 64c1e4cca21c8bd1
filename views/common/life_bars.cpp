#include "views/common/life_bars.h"

#include "model/base/overloaded.h"
#include "model/explanation/wording/words.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr double shortestCurrentBar = 16;

/// What a failing Pod's bar says at the playhead.
QStringList failureWordings(const Frame& frame, const Pod& pod)
{
    if (pod.node && frame.isDown(*pod.node)) {
        return {"node lost"};
    }
    return lookOf(frame, pod, frame.now).status;
}

/// Writes before the playhead, or after it if that part is too short.
void drawBarWords(const Canvas& canvas, const LifeBar& bar, double playhead, bool isDimmed)
{
    const Theme& theme = canvas.theme;
    const QFont font = textFont(minFontPixelSize, QFont::DemiBold);
    const bool isHatched = bar.style.fill == PodFill::Terminating;
    // The words leave a cross, and some of the hatching, to be seen.
    const double indent = bar.style.isHarm ? 25 : 10;
    const double spare = isHatched ? 50 : 4;
    QRectF past = bar.rect;
    const QRectF future = cutRight(past, std::max(bar.rect.right() - playhead, 0.0));
    const bool isPast =
        past.width() >=
        std::min(future.width(), textWidth(bar.wordings.first(), font) + indent + spare);
    const QRectF box = (isPast ? past : future).adjusted(indent, 0, -spare, 0);
    const QString words = firstThatFits(bar.wordings, font, box.width());
    const double width = textWidth(words, font);
    if (width > box.width()) {
        return;
    }
    if (isHatched) {
        const QRectF plate(box.left() - 4, box.top(), width + 8, box.height());
        fillRounded(canvas, centred(plate, plate.width(), std::min(plate.height() - 3, 22.0)), 3,
                    theme.card);
    }
    const bool isSolid =
        isPast && bar.style == PodStyle{bar.style.hue} && (theme.isDark || !isDimmed);
    const QColor quiet = isDimmed && bar.style.fill != PodFill::Ready ? theme.dim : theme.ink;
    drawText(canvas, box, words,
             {font, isSolid ? theme.onAccent : (bar.style.isHarm && isPast ? theme.harm : quiet)});
}

} // namespace

QRectF lifeBarBand(const QRectF& row)
{
    return inset(row, 0, std::clamp((row.height() - 16) * 0.16, 1.0, 8.0));
}

std::span<const PodSpan> knownSpans(const Scene& scene, int track, PodId pod)
{
    const std::vector<PodSpan>& spans = scene.story->track(track).lives[pod].spans;
    if (!scene.hideFuture) {
        return spans;
    }
    const Time playhead = scene.playhead();
    const std::size_t played = motionOf(scene).nearest().position.played[track];
    return {spans.begin(), std::ranges::partition_point(spans, [&](const PodSpan& span) {
                return span.from < playhead || (span.from == playhead && span.played <= played);
            })};
}

std::vector<LifeBar> lifeBarsOf(const Scene& scene, int track, PodId id,
                                std::span<const PodSpan> spans, const TimeAxis& axis,
                                const QRectF& row)
{
    const Frame& names = scene.story->track(track).trace.lastFrame();
    const Frame& frame = motionOf(scene).nearest().frames[track];
    const Pod& pod = names.pods[id];
    const bool exists = frame.pods.contains(id) && !frame.pods[id].gone;
    QString version = qt(pod.name);
    if (pod.owner) {
        // A challenge renames the versions in its frames, which lack those that are still to come.
        const Frame& later = motionOf(scene).later->frames[track];
        if (later.revisions.contains(*pod.owner)) {
            version = qt(versionOf(later, pod));
        } else {
            version = scene.hideCause ? "new" : qt(versionOf(names, pod));
        }
    }
    const std::span<const PodSpan> known = knownSpans(scene, track, id);
    const QRectF band = lifeBarBand(row);
    std::vector<LifeBar> bars;
    for (const PodSpan& span : spans) {
        const Time from =
            span.played == 0 ? std::min(span.from, axis.scale.window.from) : span.from;
        LifeBar bar{id, axis.stretch({from, span.to}, band.top(), band.height()),
                    styleOf(span, hueOf(names, pod))};
        bar.isCurrent = span.from <= axis.playhead && axis.playhead < span.to;
        if (scene.hideFuture) {
            bar.isCurrent =
                &span == &known.back() && (bar.isCurrent || (exists && span.to == axis.playhead));
        }
        if (scene.hideFuture && bar.isCurrent && axis.scale.shows(axis.playhead)) {
            const double width = std::max(bar.rect.width(), shortestCurrentBar);
            bar.rect = {axis.scale.x(axis.horizon) - width, band.top(), width, band.height()};
        }
        const QString state = podStateLabel(bar.style);
        bar.wordings = {version + ' ' + state,
                        bar.style.fill == PodFill::Ready && !bar.style.isHarm ? version : state};
        if (bar.isCurrent && bar.style.isHarm && exists && styleOf(frame, frame.pods[id]).isHarm) {
            bar.wordings = failureWordings(frame, frame.pods[id]);
            bar.wordings.prepend(version + ": " + bar.wordings.first());
        }
        if (!bar.rect.isEmpty()) {
            bars.push_back(std::move(bar));
        }
    }
    return bars;
}

void drawLifeBars(const Canvas& canvas, std::span<const LifeBar> bars, const TimeAxis& axis,
                  const PodEmphasis& marks)
{
    // On a light card the words of a dimmed bar turn dark, so it can be paler.
    const double palest = canvas.theme.isDark ? dimmedOpacity : 0.5;
    for (const LifeBar& bar : bars) {
        drawPodBar(canvas, bar.rect, bar.style, 4);
        if (const double dimming = marks.dimming(bar.pod); dimming > 0) {
            const ScopedOpacity veil(canvas, dimming * (1 - palest));
            fillRounded(canvas, bar.rect, 4, canvas.theme.card);
        }
    }
    fadeFuture(canvas, axis);
    const double playhead = axis.horizon == never ? axis.future().left() : axis.plot.right();
    for (const LifeBar& bar : bars) {
        if (bar.rect.height() >= minLabelledBarHeight) {
            drawBarWords(canvas, bar, playhead, marks.dimming(bar.pod) > 0.5);
        }
        if (marks.isSelected(bar.pod)) {
            drawRing(canvas, bar.rect, 4, Ring::Selection);
        } else if (bar.isCurrent && marks.stepRingOpacity(bar.pod) > 0) {
            const ScopedOpacity faded(canvas, marks.stepRingOpacity(bar.pod));
            strokeRounded(canvas, inset(bar.rect, -1), 5, QPen(canvas.theme.ink, 2));
        }
    }
}

QRectF currentBarsRect(std::span<const LifeBar> bars, const Frame& frame,
                       const PictureObject& object)
{
    QRectF place;
    for (const LifeBar& bar : bars) {
        if (!bar.isCurrent || !frame.pods.contains(bar.pod)) {
            continue;
        }
        const Pod& pod = frame.pods[bar.pod];
        if (std::visit(Overloaded{[&](PodId id) { return pod.id == id; },
                                  [&](RevisionId id) { return pod.owner == id; },
                                  [&](NodeId id) { return pod.node == id; },
                                  [](SingletonObject) { return false; }},
                       object.object)) {
            place |= bar.rect;
        }
    }
    return place;
}

} // namespace rollscope::views
