#pragma once

#include "views/common/pod_look.h"
#include "views/common/text.h"

namespace rollscope::views {

/// The size at which a card is meant to be read; its type grows and shrinks with it.
inline constexpr QSizeF podCardSize{104, 64};

inline constexpr double thinnestWordedBar = 11;

/// What a rectangle has room to say about a Pod.
enum class PodForm {
    Card, ///< version, name and status
    Chip, ///< version and icon; the status too, if it is tall enough
    Dot,  ///< the fill, and a cross for harm
};

PodForm podFormFor(const QSizeF& size);
bool showsStatus(const QSizeF& size);

/// The corner radius of a glyph, for drawRing.
double podRadius(const QRectF& rect);

/// In the richest form that fits.
void drawPod(const Canvas& canvas, const QRectF& rect, const PodLook& look);

/// A dot, a gauge's cell, a legend's swatch, or one stretch of a timeline. Harm has a cross.
void drawPodBar(const Canvas& canvas, const QRectF& rect, const PodStyle& style, double radius = 3);

/// A bar with a word on it, if that fits: of several wordings, the longest that does.
void drawPodBand(const Canvas& canvas, const QRectF& rect, const PodStyle& style,
                 const QStringList& wordings);

/// A style as one colour, where there is no room for an outline or a pattern.
QColor flatColour(const Theme& theme, const PodStyle& style);

/// Shrinks to fit, and then loses its start: tags such as "v1.2.22" differ at the end.
void drawVersionLabel(const Canvas& canvas, const QRectF& box, const QString& version,
                      const TextStyle& style);

/// One word for a style, for a legend or a count: "ready", "failing".
QString styleWord(const PodStyle& style);

} // namespace rollscope::views
