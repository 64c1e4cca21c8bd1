#pragma once

#include "views/common/emphasis.h"
#include "views/common/pod_look.h"
#include "views/common/shapes.h"
#include "views/common/time_axis.h"

#include <span>
#include <vector>

namespace rollscope::views {

/// The lowest row that has room for a bar.
inline constexpr double minBarPitch = thinnestBar + 2;

/// A period in which one Pod has one state.
struct LifeBar {
    PodId pod{};
    QRectF rect;
    PodStyle style;
    QStringList wordings;   ///< longest first
    bool isCurrent = false; ///< it is the Pod's state at the playhead
};

/// The part of a row that its bars cover.
QRectF lifeBarBand(const QRectF& row);

/// The states of a Pod that the scene may reveal.
std::span<const PodSpan> knownSpans(const Scene& scene, int track, PodId pod);

/// The bars of consecutive states of a Pod, in a row. If the future is hidden, a state that has
/// only just begun gets a short bar before the playhead, so that it can be seen.
std::vector<LifeBar> lifeBarsOf(const Scene& scene, int track, PodId id,
                                std::span<const PodSpan> spans, const TimeAxis& axis,
                                const QRectF& row);

/// Draws the bars with their words, and fades the future.
void drawLifeBars(const Canvas& canvas, std::span<const LifeBar> bars, const TimeAxis& axis,
                  const PodEmphasis& marks);

/// The current bar of each Pod that an object is or has, united; empty if there is none.
QRectF currentBarsRect(std::span<const LifeBar> bars, const Frame& frame,
                       const PictureObject& object);

} // namespace rollscope::views
