#pragma once

#include "views/cluster/cluster_picture.h"

namespace rollscope::views {

/// A Pod at one moment of a movement.
struct MovingPod {
    QRectF rect;
    double opacity = 1;
    bool isTravelling = false; ///< it is drawn over the other Pods
    /// Its look changes from `before` to `after`. A null `before` is a Pod that has no node yet.
    const PicturePod* before = nullptr;
    const PicturePod* after = nullptr;
    double change = 1;
    double progress = 0;
};

/// Where a Pod is on its way between two pictures, however many events lie between them. It is
/// null in a picture that does not have it. A new Pod comes out of its revision, passes through the
/// scheduler's queue, and flies to its node.
MovingPod podInMotion(const PicturePod* before, const PicturePod* after, double share);

/// The share of the stretch from `begin` to `end` that has passed, from 0 to 1.
double shareWithin(double share, double begin, double end);

} // namespace rollscope::views
