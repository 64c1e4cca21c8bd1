#pragma once

#include "views/common/canvas.h"
#include "views/common/shaped_text.h"

#include <QString>
#include <QStringList>

#include <string_view>

namespace rollscope::views {

// All text is plain text, and stays within the width that it is given.

struct TextStyle {
    QFont font;
    QColor colour;
    Qt::Alignment align = Qt::AlignLeft; ///< across; a line is always centred in its box's height
};

QString qt(std::string_view text);

/// One line, elided if need be. Gives the width drawn.
double drawText(const Canvas& canvas, const QRectF& box, const QString& text,
                const TextStyle& style);

/// The same, but the type first shrinks, down to `smallest` pixels.
double drawFitted(const Canvas& canvas, const QRectF& box, const QString& text, TextStyle style,
                  int smallest);

/// For a name that differs from its like at the end.
QString elidedLeft(const QString& text, const QFont& font, double width);

/// Of several wordings, longest first, the first that fits; failing that, the last.
QString firstThatFits(const QStringList& wordings, const QFont& font, double width);

/// Breaks between words, and within one that is wider than a line.
QStringList wrapText(const QString& text, const QFont& font, double width);

/// From the top of the box; the last line that fits is elided. Gives the height drawn.
double drawWrapped(const Canvas& canvas, const QRectF& box, const QString& text,
                   const TextStyle& style);

/// What drawWrapped needs to show it all; 0 for no text.
double wrappedHeight(const QString& text, const QFont& font, double width);

/// The distance between the lines of drawWrapped.
double lineHeight(const QFont& font);

/// For QToolTip, which would otherwise take a user's text for HTML.
QString plainTip(const QString& text);

} // namespace rollscope::views
