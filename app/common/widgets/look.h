#pragma once

#include "views/common/theme.h"

#include <QMargins>
#include <QSize>
#include <QString>

namespace rollscope::app {

/// The colours and the size of everything in a window or a picture.
struct Look {
    const Theme* theme = &Theme::light();
    double scale = 1;

    /// From design units, the pixels of a 1440 x 900 window.
    int px(double units) const { return qRound(units * scale); }
    QMargins margins(double across, double down) const
    {
        return {px(across), px(down), px(across), px(down)};
    }
    bool operator==(const Look&) const = default;
};

/// It grows in twentieths, so that resizing a window seldom restyles it.
double scaleFor(const QSize& size);

/// Styles the ordinary widgets. A widget picks a variant with its `role` property.
QString styleSheetFor(const Look& look);

} // namespace rollscope::app
