#pragma once

#include "views/common/emphasis.h"
#include "views/common/painted_view.h"
#include "views/common/pod_look.h"

#include <span>

namespace rollscope::views {

/// Equal slots in rows, from the left of an area and centred in its height.
struct SlotGrid {
    QPointF origin;
    QSizeF slot;
    double gap = 0;
    int columns = 1;

    QRectF rect(int index) const;
};

/// Fits `count` slots into an area as cards, else chips, else dots. Returns nothing if even dots
/// would be too small.
std::optional<SlotGrid> fitSlots(const QRectF& area, int count);

/// A laid-out set of Pods: one glyph per Pod if they fit, otherwise one band with a count per
/// style.
struct PodGroup {
    struct Glyph {
        PodId pod{};
        QRectF rect;
        PodLook look;
    };
    struct Band {
        PodStyle style;
        int count = 0;
        QRectF rect;
    };

    std::vector<Glyph> glyphs; ///< sorted by id
    std::vector<Band> bands;

    void addTargets(int track, std::vector<HitArea>& targets) const;
};

/// Reserves at least `room` slots, so that glyphs keep their size as Pods are added and removed.
PodGroup layOutPods(const Frame& frame, std::span<const PodId> pods, int room, const QRectF& area);

/// Draws the animation between two layouts, at `share` from 0 to 1.
void drawPods(const Canvas& canvas, const PodGroup& earlier, const PodGroup& later, double share,
              const PodEmphasis& marks);

} // namespace rollscope::views
