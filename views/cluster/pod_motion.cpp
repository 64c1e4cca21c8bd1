#include "views/cluster/pod_motion.h"

#include "views/common/boxes.h"
#include "views/common/scene.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {
namespace {

/// When a Pod that flies to its node has landed.
constexpr double landing = 0.85;

/// A point on a curve that leaves and arrives vertically. Between places at about the same height,
/// it passes below them.
QRectF alongCurve(const QRectF& from, const QRectF& to, double share)
{
    const QPointF start = from.center();
    const QPointF end = to.center();
    const double sag = end.y() > start.y() + 20 ? 0 : std::min(std::abs(end.x() - start.x()), 80.0);
    const double middle = sag > 0 ? std::max(start.y(), end.y()) + sag : (start.y() + end.y()) / 2;
    const double rest = 1 - share;
    QRectF rect = between(from, to, share);
    rect.moveCenter(
        start * (rest * rest * rest) + QPointF(start.x(), middle) * (3 * rest * rest * share) +
        QPointF(end.x(), middle) * (3 * rest * share * share) + end * (share * share * share));
    return rect;
}

/// A new Pod has its full size for most of its way to the queue.
QRectF onWayToQueue(const PicturePod& pod, double share)
{
    const QSizeF size = pod.queued.size() * shareWithin(share, 0, 0.25);
    return centred(alongCurve(pod.origin, pod.queued, share), size.width(), size.height());
}

double progressOf(const PicturePod& before, const PicturePod& after, double share)
{
    if (before.style.fill == after.style.fill) {
        return std::lerp(before.progress, after.progress, share);
    }
    return std::lerp(before.progress, 1.0, shareWithin(share, 0, 0.7));
}

} // namespace

double shareWithin(double share, double begin, double end)
{
    return std::clamp((share - begin) / (end - begin), 0.0, 1.0);
}

MovingPod podInMotion(const PicturePod* before, const PicturePod* after, double share)
{
    if (!after) {
        const double gone = shareWithin(share, 0.1, 0.7);
        const QSizeF size = before->rect.size() * (1 - 0.25 * gone);
        return {.rect = centred(before->rect, size.width(), size.height()),
                .opacity = 1 - gone,
                .before = before,
                .after = before,
                .progress = before->progress};
    }
    if (before && before->isBound == after->isBound) {
        const bool finishesStart = before->style.fill == PodFill::Starting;
        return {.rect = between(before->rect, after->rect, share),
                .before = before,
                .after = after,
                .change =
                    finishesStart ? shareWithin(share, 0.6, 0.9) : shareWithin(share, 0.3, 0.7),
                .progress = progressOf(*before, *after, share)};
    }
    MovingPod moving{.isTravelling = true, .after = after};
    if (!after->isBound) {
        moving.rect = before ? alongCurve(before->rect, after->rect, share)
                             : onWayToQueue(*after, shareWithin(share, 0.15, 1));
        moving.before = after;
        return moving;
    }
    const double departure = before ? 0 : 0.35;
    moving.rect = share < departure ? onWayToQueue(*after, share / departure)
                                    : alongCurve(before ? before->rect : after->queued, after->rect,
                                                 shareWithin(share, departure, landing));
    moving.change = shareWithin(share, landing - 0.1, 1);
    moving.progress = after->progress * moving.change;
    return moving;
}

} // namespace rollscope::views
