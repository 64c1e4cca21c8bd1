#pragma once

#include "model/base/layers.h"
#include "views/common/canvas.h"

#include <QRectF>
#include <QString>

#include <vector>

namespace rollscope::views {

inline constexpr double cardGap = 14;     ///< between cards
inline constexpr double cardPadding = 22; ///< from a card's side to its text
inline constexpr double pillHeight = 26;
inline constexpr double thinnestBar = 10;

void fillRounded(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour);
/// The line lies inside the rectangle.
void strokeRounded(const Canvas& canvas, const QRectF& rect, double radius, const QPen& pen);
void drawLine(const Canvas& canvas, const QLineF& line, const QColor& colour, double width = 1);

/// Draws a card: a bordered box on the window's background.
void drawCard(const Canvas& canvas, const QRectF& rect);
/// Draws a panel: a shaded box inside a card.
void drawPanel(const Canvas& canvas, const QRectF& rect);
/// Draws a card's heading and returns its width.
double drawTitle(const Canvas& canvas, const QRectF& box, const QString& title);

/// Draws diagonal lines inside a rounded rectangle. The lines of adjacent rectangles line up.
void drawHatching(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour);

enum class Tone { Plain, Good, Harm, Accent };

QColor colourOf(const Theme& theme, Tone tone);

double pillWidth(const QString& text);
void drawPill(const Canvas& canvas, const QRectF& rect, const QString& text, Tone tone);

/// Draws a pill at the right of `rest` and takes its room from it. The wording is the first that
/// is at most `widest`, or else the last.
void drawPillAtRight(const Canvas& canvas, QRectF& rest, const QStringList& wordings, Tone tone,
                     double widest);

enum class Icon { Tick, Cross, Warning, Disk };

/// `box` must be square.
void drawIcon(const Canvas& canvas, const QRectF& box, Icon icon, const QColor& colour);
void drawProgressRing(const Canvas& canvas, const QRectF& box, double share, const QColor& colour);
/// Draws an arrowhead with its tip at the end of `direction`.
void drawArrowHead(const Canvas& canvas, const QLineF& direction, double size,
                   const QColor& colour);

enum class Ring {
    StepHighlight, ///< what the step is about
    Selection,
    Focus, ///< keyboard focus
};

/// Draws a ring just outside a rectangle that has this corner radius.
void drawRing(const Canvas& canvas, const QRectF& rect, double radius, Ring ring);

/// Draws a centred message in an empty box: what is missing, and why.
void drawNotice(const Canvas& canvas, const QRectF& box, const QString& headline,
                const QString& why);

/// Divides an area into equal cards, one per track, side by side. If that makes them narrower than
/// `narrowest`, they are stacked in a tall area, and otherwise four cards form two rows.
std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest = 440);

} // namespace rollscope::views
