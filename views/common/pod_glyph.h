#pragma once

#include "views/common/pod_look.h"
#include "views/common/text.h"

namespace rollscope::views {

/// The smallest size of a Pod card.
inline constexpr QSizeF podCardSize{108, 64};

inline constexpr double minLabelledBarHeight = 17;

/// How much detail is drawn for a Pod, depending on the size of its rectangle.
enum class PodForm {
    Card, ///< version, name and status
    Chip, ///< version and icon; the status too, if it is tall enough
    Dot,  ///< only the fill, with a cross if it is failing
};

PodForm podFormFor(const QSizeF& size);
bool showsStatus(const QSizeF& size);

/// The corner radius of a glyph, for drawRing.
double podRadius(const QRectF& rect);

/// Draws a Pod in the most detailed form that fits.
void drawPod(const Canvas& canvas, const QRectF& rect, const PodLook& look);

/// Draws a Pod without text: a dot, a gauge cell, a legend swatch or a timeline segment. A failing
/// Pod gets a cross.
void drawPodBar(const Canvas& canvas, const QRectF& rect, const PodStyle& style, double radius = 3);

/// Like drawPodBar, labelled with the longest of `wordings` that fits, if any does.
void drawPodBand(const Canvas& canvas, const QRectF& rect, const PodStyle& style,
                 const QStringList& wordings);

/// A single colour for a style, for shapes too small for an outline or hatching.
QColor flatColour(const Theme& theme, const PodStyle& style);

/// Elides on the left, because tags such as "v1.2.22" differ at the end. Draws nothing if too
/// little would be left to recognise.
void drawVersionLabel(const Canvas& canvas, const QRectF& box, const QString& version,
                      const TextStyle& style);

/// One word for a style, for a legend or a count: "ready", "failing".
QString podStateLabel(const PodStyle& style);

} // namespace rollscope::views
