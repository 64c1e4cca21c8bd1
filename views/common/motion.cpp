#include "views/common/motion.h"

#include <cmath>
#include <tuple>

namespace rollscope::views {

Motion motionOf(const Scene& scene)
{
    if (!scene.from || scene.blend >= 1) {
        return {scene.now.get(), scene.now.get()};
    }
    if (scene.blend <= 0) {
        return {scene.from.get(), scene.from.get()};
    }
    // Rounded so that 1 - 0.7 equals 0.3 exactly, and both directions draw the same pixels.
    constexpr double grain = 4096;
    const double share = std::round(scene.blend * grain) / grain;
    const Position& from = scene.from->position;
    const Position& now = scene.now->position;
    if (std::tie(from.time, from.played) <= std::tie(now.time, now.played)) {
        return {scene.from.get(), scene.now.get(), share};
    }
    return {scene.now.get(), scene.from.get(), 1 - share};
}

QRectF between(const QRectF& from, const QRectF& to, double share)
{
    return {std::lerp(from.x(), to.x(), share), std::lerp(from.y(), to.y(), share),
            std::lerp(from.width(), to.width(), share),
            std::lerp(from.height(), to.height(), share)};
}

} // namespace rollscope::views
