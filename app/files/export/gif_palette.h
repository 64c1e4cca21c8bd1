#pragma once

#include "views/common/theme.h"

#include <QHash>
#include <QImage>
#include <QList>

namespace rollscope::app {

/// Chooses the one table of colours that all the frames of a GIF share.
class GifPalette {
public:
    /// Counts the colours of a typical frame, which is in Format_RGB32.
    void sample(const QImage& frame);

    /// The theme's own colours, and then whichever would otherwise be the most wrong over the most
    /// pixels: first the flat tints, then the shades at the edges of letters.
    QList<QRgb> colours(const Theme& theme) const;

private:
    QHash<QRgb, qint64> m_pixels;
};

} // namespace rollscope::app
