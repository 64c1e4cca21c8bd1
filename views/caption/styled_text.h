#pragma once

#include "model/explanation/story/caption.h"
#include "views/common/canvas.h"

#include <QFont>
#include <QRectF>
#include <QString>

#include <vector>

namespace rollscope::views {

/// Text with bold and code, wrapped to a width.
struct StyledLines {
    /// Part of one line, in one style.
    struct Piece {
        QString text;
        TextRun::Style style = TextRun::Style::Plain;
        QFont font;
        QRectF box;
    };

    std::vector<Piece> pieces;
    int lineCount = 0;
    int size = 0;       ///< of the font
    double pitch = 0;   ///< the distance between lines
    bool isCut = false; ///< the last line ends in an ellipsis

    double height() const { return pitch * lineCount; }
    void moveBy(const QPointF& offset);
};

/// Wraps text from (0, 0) on. What does not fit in `mostLines` is elided.
StyledLines wrapStyled(const StyledText& text, int size, QFont::Weight weight, double width,
                       int mostLines);

/// Like wrapStyled, in the largest size that needs no eliding, or else in the smallest.
StyledLines fitStyled(const StyledText& text, int largest, int smallest, QFont::Weight weight,
                      double width, int mostLines);

/// Bold and code are drawn in `strong`.
void drawStyled(const Canvas& canvas, const StyledLines& lines, const QColor& plain,
                const QColor& strong);

} // namespace rollscope::views
