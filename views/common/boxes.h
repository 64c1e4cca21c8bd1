#pragma once

#include "model/base/layers.h"

#include <QRectF>

#include <algorithm>

namespace rollscope::views {

// Layout helpers. Each cut function removes a strip from one side of `rest` and returns it. The
// strip is never larger than `rest`.

inline QRectF cutTop(QRectF& rest, double height)
{
    const QRectF strip(rest.x(), rest.y(), rest.width(), std::min(height, rest.height()));
    rest.setTop(strip.bottom());
    return strip;
}

inline QRectF cutBottom(QRectF& rest, double height)
{
    const double taken = std::min(height, rest.height());
    rest.setHeight(rest.height() - taken);
    return {rest.x(), rest.bottom(), rest.width(), taken};
}

inline QRectF cutLeft(QRectF& rest, double width)
{
    const QRectF strip(rest.x(), rest.y(), std::min(width, rest.width()), rest.height());
    rest.setLeft(strip.right());
    return strip;
}

inline QRectF cutRight(QRectF& rest, double width)
{
    const double taken = std::min(width, rest.width());
    rest.setWidth(rest.width() - taken);
    return {rest.right(), rest.y(), taken, rest.height()};
}

/// Shrinks a rectangle by a margin on each side, down to zero size. A negative margin grows it.
inline QRectF inset(const QRectF& rect, double horizontal, double vertical)
{
    const double x = std::min(horizontal, rect.width() / 2);
    const double y = std::min(vertical, rect.height() / 2);
    return rect.adjusted(x, y, -x, -y);
}

inline QRectF inset(const QRectF& rect, double margin)
{
    return inset(rect, margin, margin);
}

inline QRectF centred(const QRectF& within, double width, double height)
{
    return {within.center().x() - width / 2, within.center().y() - height / 2, width, height};
}

} // namespace rollscope::views
