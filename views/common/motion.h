#pragma once

#include "views/common/scene.h"

#include <QRectF>

namespace rollscope {

/// A scene's two snapshots in the order of the story, so that a move looks the same backwards.
/// In a still scene both are `now`.
struct Motion {
    const Snapshot* earlier = nullptr;
    const Snapshot* later = nullptr;
    double share = 1; ///< of the way from earlier to later

    bool isStill() const { return earlier == later; }
    /// For what cannot be blended, such as words.
    const Snapshot& nearest() const { return share < 0.5 ? *earlier : *later; }
};

Motion motionOf(const Scene& scene);

QRectF between(const QRectF& from, const QRectF& to, double share);

/// A rectangle shrunk about its centre to a share of its size.
QRectF shrunk(const QRectF& rect, double share);

} // namespace rollscope
