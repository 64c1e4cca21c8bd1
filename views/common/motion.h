#pragma once

#include "views/common/scene.h"

#include <QRectF>

#include <algorithm>
#include <functional>

namespace rollscope::views {

/// The two snapshots of an animated scene in time order, so that an animation looks the same when
/// played backwards. Without an animation both are Scene::now.
struct Motion {
    const Snapshot* earlier = nullptr;
    const Snapshot* later = nullptr;
    double share = 1; ///< progress from `earlier` (0) to `later` (1)

    bool isStill() const { return earlier == later; }
    /// The closer snapshot, for things that cannot be interpolated, such as text.
    const Snapshot& nearest() const { return share < 0.5 ? *earlier : *later; }
};

Motion motionOf(const Scene& scene);

QRectF between(const QRectF& from, const QRectF& to, double share);

/// An item before and after an animation. If it appears or disappears, both pointers are the same
/// and `opacity` fades it.
template <typename Item>
struct Paired {
    const Item* before = nullptr;
    const Item* after = nullptr;
    double opacity = 1;
};

/// Matches the items of two layouts by key. Disappearing items come first, so that they are drawn
/// underneath.
template <typename Item, typename KeyOf>
std::vector<Paired<Item>> pairUp(const std::vector<Item>& earlier, const std::vector<Item>& later,
                                 double share, KeyOf keyOf)
{
    const auto find = [&](const std::vector<Item>& items, const Item& like) -> const Item* {
        const auto found = std::ranges::find(items, std::invoke(keyOf, like), keyOf);
        return found == items.end() ? nullptr : &*found;
    };
    std::vector<Paired<Item>> pairs;
    for (const Item& item : earlier) {
        if (!find(later, item)) {
            pairs.push_back({&item, &item, 1 - share});
        }
    }
    for (const Item& item : later) {
        const Item* before = find(earlier, item);
        pairs.push_back({before ? before : &item, &item, before ? 1 : share});
    }
    return pairs;
}

} // namespace rollscope::views
