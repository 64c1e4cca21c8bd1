#pragma once

#include "views/common/canvas.h"

#include <QString>

namespace rollscope::views {

inline constexpr double cardGap = 14;     ///< between cards
inline constexpr double cardPadding = 22; ///< from a card's side to its text
inline constexpr double pillHeight = 26;

void fillRounded(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour);
/// The line lies inside the rectangle.
void strokeRounded(const Canvas& canvas, const QRectF& rect, double radius, const QPen& pen);
void drawLine(const Canvas& canvas, const QLineF& line, const QColor& colour, double width = 1);

/// A surface on the window's background.
void drawCard(const Canvas& canvas, const QRectF& rect);
/// A soft surface on a card.
void drawPanel(const Canvas& canvas, const QRectF& rect);
/// A card's heading. Gives the width drawn.
double drawTitle(const Canvas& canvas, const QRectF& box, const QString& title);

/// Diagonal lines within a rounded rectangle. Those of neighbouring rectangles line up.
void drawHatching(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour);

enum class Tone { Plain, Good, Harm, Accent };

QColor colourOf(const Theme& theme, Tone tone);

double pillWidth(const QString& text);
void drawPill(const Canvas& canvas, const QRectF& rect, const QString& text, Tone tone);

enum class Icon { Tick, Cross, Warning };

/// Fills a square box.
void drawIcon(const Canvas& canvas, const QRectF& box, Icon icon, const QColor& colour);
void drawProgressRing(const Canvas& canvas, const QRectF& box, double share, const QColor& colour);
/// A head whose point is at the end of `direction`.
void drawArrowHead(const Canvas& canvas, const QLineF& direction, double size,
                   const QColor& colour);

enum class Ring {
    Spotlight, ///< what the step is about
    Selection,
    Focus, ///< where the keyboard is
};

/// Just outside a shape that has this corner radius.
void drawRing(const Canvas& canvas, const QRectF& rect, double radius, Ring ring);

/// In the middle of a box that has nothing to show: what is missing, and why.
void drawNotice(const Canvas& canvas, const QRectF& box, const QString& headline,
                const QString& why);

} // namespace rollscope::views
