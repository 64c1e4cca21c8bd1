#pragma once

#include "views/common/scene.h"

#include <QRectF>

#include <algorithm>
#include <functional>

namespace rollscope::views {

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

/// An item at both ends of a move. For one that comes or goes, both are the same, and it fades.
template <typename Item>
struct Paired {
    const Item* before = nullptr;
    const Item* after = nullptr;
    double opacity = 1;
};

/// Matches the items of two layouts by a key. Those that go come first, to be drawn underneath.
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
