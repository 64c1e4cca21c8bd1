#pragma once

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

/// The largest cards that fit, or else chips, or else dots. Nothing if even dots would be specks.
std::optional<SlotGrid> fitSlots(const QRectF& area, int count);

/// Pods side by side: a glyph each while they fit, and past that a counted band for each state.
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

    std::vector<Glyph> glyphs; ///< by rising id
    std::vector<Band> bands;

    /// Whether a spotlight on these Pods shows here.
    bool ringsAnyOf(std::span<const PodId> pods) const;
    void addTargets(int track, std::vector<Target>& targets) const;
};

/// With room for at least `room` Pods, so that glyphs keep their size as Pods come and go.
PodGroup layOutPods(const Frame& frame, std::span<const PodId> pods, int room, const QRectF& area);

/// The Pods to ring.
struct PodMarks {
    std::span<const PodId> earlier; ///< the spotlight, at either end of the move
    std::span<const PodId> later;
    std::optional<PodId> selected;
};

/// Part of the way from one layout to another: Pods grow in, fill, fade and slide.
void drawPods(const Canvas& canvas, const PodGroup& earlier, const PodGroup& later, double share,
              const PodMarks& marks);

} // namespace rollscope::views
