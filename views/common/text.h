#pragma once

#include "model/base/layers.h"
#include "views/common/canvas.h"

#include <QFont>
#include <QPainter>
#include <QString>
#include <QStringList>

#include <string_view>

namespace rollscope::views {

// These functions draw plain text only, and never exceed the width that they are given.

/// Views draw no smaller text, so that it can be read from the back of a room.
inline constexpr int minFontPixelSize = 16;

struct TextStyle {
    QFont font;
    QColor colour;
    Qt::Alignment align = Qt::AlignLeft; ///< horizontal; a line is always centred vertically
};

QString qt(std::string_view text);

/// Draws one line, elided if necessary, and returns its width.
double drawText(const Canvas& canvas, const QRectF& box, const QString& text,
                const TextStyle& style);

/// Like drawText, but first shrinks the font, down to `smallest` pixels.
double drawFitted(const Canvas& canvas, const QRectF& box, const QString& text, TextStyle style,
                  int smallest = minFontPixelSize);

/// Draws the first of `wordings` that fits whole, if one does, and returns its width.
double drawIfFits(const Canvas& canvas, const QRectF& box, const QStringList& wordings,
                  const TextStyle& style);

/// Elides the start of a text, for names that differ at the end.
QString elidedLeft(const QString& text, const QFont& font, double width);

/// Returns the first of `wordings` (longest first) that fits, or else the last.
QString firstThatFits(const QStringList& wordings, const QFont& font, double width);

/// Splits text into lines between words, or inside a word that is wider than a line.
QStringList wrapText(const QString& text, const QFont& font, double width);

/// Draws wrapped text from the top of the box and returns its height. If there are too many lines,
/// the last one that fits is elided.
double drawWrapped(const Canvas& canvas, const QRectF& box, const QString& text,
                   const TextStyle& style);

/// The height that drawWrapped needs for the whole text; 0 for empty text.
double wrappedHeight(const QString& text, const QFont& font, double width);

/// The distance between the lines of drawWrapped.
double lineHeight(const QFont& font);

/// Escapes text for QToolTip, which would otherwise interpret it as HTML.
QString plainTip(const QString& text);

// Shaping text would take half of the painting time, and most text is the same in every frame, so
// these functions cache it. Call them only from the GUI thread.

double textWidth(const QString& text, const QFont& font);

/// Like QPainter::drawText, with the painter's pen.
void drawShaped(QPainter& painter, const QPointF& baseline, const QString& text, const QFont& font);

void clearTextCache();

} // namespace rollscope::views
