#include "views/common/pod_group.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

constexpr int maxGlyphs = 320;

/// The range of sizes for one form of glyph.
struct SlotShape {
    QSizeF smallest;
    QSizeF largest;
    double narrowest = 1; ///< width over height
    double widest = 1;
    double gap = 0;
};

constexpr std::array<SlotShape, 5> slotShapes{{
    {podCardSize, {180, 108}, 1.5, 1.9, 10},
    {{84, 42}, {124, 63}, 1.6, 2.6, 9},
    {{42, 22}, {79, 41}, 1.3, 2.4, 6},
    {{14, 14}, {30, 30}, 1, 1, 5},
    {{thinnestBar, thinnestBar}, {14, 14}, 1, 1, 2},
}};

std::optional<SlotGrid> fitShape(const QRectF& area, int count, const SlotShape& shape)
{
    std::optional<SlotGrid> best;
    for (int rows = 1; rows <= count; ++rows) {
        const int columns = (count + rows - 1) / rows;
        double width =
            std::min((area.width() + shape.gap) / columns - shape.gap, shape.largest.width());
        double height =
            std::min((area.height() + shape.gap) / rows - shape.gap, shape.largest.height());
        if (height < shape.smallest.height()) {
            break;
        }
        height = std::min(height, width / shape.narrowest);
        width = std::min(width, height * shape.widest);
        const bool fits = width >= shape.smallest.width() && height >= shape.smallest.height();
        // Add a row only if it makes the glyphs clearly larger.
        if (fits && (!best || height > best->slot.height() * 1.12)) {
            const double top = area.center().y() - (rows * (height + shape.gap) - shape.gap) / 2;
            best = SlotGrid{{area.left(), top}, {width, height}, shape.gap, columns};
        }
    }
    return best;
}

std::vector<PodGroup::Band> layOutBands(const Frame& frame, std::span<const PodId> pods, int room,
                                        const QRectF& area)
{
    std::map<PodStyle, int> counts;
    for (const PodId pod : pods) {
        ++counts[styleOf(frame, frame.pods[pod])];
    }
    // Each band gets enough width for its label; the rest is divided by Pod count.
    const auto kinds = static_cast<double>(counts.size());
    const double least = std::min(120.0, area.width() / std::max(kinds, 3.0));
    const double perPod = (area.width() - least * kinds) / room;
    QRectF rest = centred(area, area.width(), std::min(area.height(), 56.0));
    std::vector<PodGroup::Band> bands;
    for (const auto& [style, count] : counts) {
        QRectF rect = cutLeft(rest, least + perPod * count);
        cutRight(rect, 3);
        bands.push_back({style, count, rect});
    }
    return bands;
}

QString bandWords(const PodGroup::Band& band)
{
    return QString("%1 %2").arg(band.count).arg(podStateLabel(band.style));
}

void drawBands(const Canvas& canvas, const PodGroup& earlier, const PodGroup& later, double share)
{
    for (const auto& [before, after, opacity] :
         matchItems(earlier.bands, later.bands, share, &PodGroup::Band::style)) {
        const ScopedOpacity faded(canvas, opacity);
        const PodGroup::Band& band = share < 0.5 ? *before : *after;
        drawPodBand(canvas, between(before->rect, after->rect, share), band.style,
                    {bandWords(band), QString::number(band.count)});
    }
}

void drawPodMarks(const Canvas& canvas, const QRectF& rect, PodId pod, const PodEmphasis& marks)
{
    if (const double dimming = marks.dimming(pod); dimming > 0) {
        const ScopedOpacity veil(canvas, dimming * (1 - dimmedOpacity));
        fillRounded(canvas, rect, podRadius(rect), canvas.theme.soft);
    }
    if (marks.isSelected(pod)) {
        drawRing(canvas, rect, podRadius(rect), Ring::Selection);
    } else if (marks.stepRingOpacity(pod) > 0 &&
               rect.width() > 14) { // a ring would hide a small dot
        const ScopedOpacity faded(canvas, marks.stepRingOpacity(pod));
        drawRing(canvas, rect, podRadius(rect), Ring::StepHighlight);
    }
}

void drawChanging(const Canvas& canvas, const QRectF& rect, const PodLook& before,
                  const PodLook& after, double share)
{
    if (before.style != after.style) {
        drawPod(canvas, rect, before);
        const ScopedOpacity filling(canvas, share);
        drawPod(canvas, rect, after);
        return;
    }
    PodLook look = share < 0.5 ? before : after;
    if (before.progress && after.progress) {
        look.progress = std::lerp(*before.progress, *after.progress, share);
    }
    drawPod(canvas, rect, look);
}

} // namespace

QRectF SlotGrid::rect(int index) const
{
    const int row = index / columns;
    return {origin + QPointF((index % columns) * (slot.width() + gap), row * (slot.height() + gap)),
            slot};
}

std::optional<SlotGrid> fitSlots(const QRectF& area, int count)
{
    if (count > maxGlyphs) {
        return std::nullopt;
    }
    for (const SlotShape& shape : slotShapes) {
        if (const auto grid = fitShape(area, std::max(count, 1), shape)) {
            return grid;
        }
    }
    return std::nullopt;
}

void PodGroup::addTargets(int track, std::vector<HitArea>& targets) const
{
    for (const Glyph& glyph : glyphs) {
        targets.push_back(
            {.rect = glyph.rect, .selection = Selection{track, glyph.pod}, .group = track});
    }
    for (const Band& band : bands) {
        targets.push_back({.rect = band.rect, .tip = bandWords(band), .group = track});
    }
}

PodGroup layOutPods(const Frame& frame, std::span<const PodId> pods, int room, const QRectF& area)
{
    const int count = std::max({room, static_cast<int>(pods.size()), 1});
    const std::optional<SlotGrid> grid = fitSlots(area, count);
    if (!grid) {
        return {.bands = layOutBands(frame, pods, count, area)};
    }
    std::vector<PodId> ordered(pods.begin(), pods.end());
    std::ranges::sort(ordered);
    PodGroup group;
    for (int index = 0; const PodId pod : ordered) {
        group.glyphs.push_back(
            {pod, grid->rect(index++), lookOf(frame, frame.pods[pod], frame.now)});
    }
    return group;
}

void drawPods(const Canvas& canvas, const PodGroup& earlier, const PodGroup& later, double share,
              const PodEmphasis& marks)
{
    drawBands(canvas, earlier, later, share);
    for (const auto& [before, after, opacity] :
         matchItems(earlier.glyphs, later.glyphs, share, &PodGroup::Glyph::pod)) {
        const ScopedOpacity faded(canvas, opacity);
        const QRectF rect = between(before->rect, after->rect, share);
        drawChanging(canvas, rect, before->look, after->look, share);
        drawPodMarks(canvas, rect, after->pod, marks);
    }
}

} // namespace rollscope::views
