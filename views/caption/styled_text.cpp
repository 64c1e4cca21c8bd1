#include "views/caption/styled_text.h"

#include "views/common/text.h"

#include <QTextBoundaryFinder>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::views {
namespace {

QFont fontOfRun(TextRun::Style style, int size, QFont::Weight weight)
{
    switch (style) {
    case TextRun::Style::Bold: return textFont(size, QFont::Bold);
    case TextRun::Style::Code: return monoFont(size, weight);
    case TextRun::Style::Plain: break;
    }
    return textFont(size, weight);
}

/// Splits text where a line may break. A number stays with its unit.
QStringList breakableParts(const QString& text)
{
    QStringList parts;
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, text);
    for (qsizetype start = 0; breaks.toNextBoundary() > 0; start = breaks.position()) {
        const QString part = text.mid(start, breaks.position() - start);
        const bool isUnit = start > 1 && text[start - 2].isDigit() && part.startsWith('s') &&
                            (part.size() == 1 || !part[1].isLetter());
        if (isUnit) {
            parts.back() += part;
        } else {
            parts << part;
        }
    }
    return parts;
}

} // namespace

void StyledLines::moveBy(const QPointF& offset)
{
    for (Piece& piece : pieces) {
        piece.box.translate(offset);
    }
}

StyledLines wrapStyled(const StyledText& text, int size, QFont::Weight weight, double width,
                       int mostLines)
{
    StyledLines lines{.size = size, .pitch = std::round(size * 1.25)};
    QPointF pen;
    for (const TextRun& run : text) {
        const QFont font = fontOfRun(run.style, size, weight);
        bool startsPiece = true;
        for (const QString& part : breakableParts(qt(run.text).replace('\n', ' '))) {
            lines.lineCount = std::max(lines.lineCount, 1);
            const bool overflows = pen.x() + textWidth(part.trimmed(), font) > width;
            if (overflows && pen.x() > 0 && lines.lineCount < mostLines) {
                ++lines.lineCount;
                pen = {0, pen.y() + lines.pitch};
                startsPiece = true;
            } else if (overflows) {
                lines.isCut = true;
            }
            if (std::exchange(startsPiece, false)) {
                lines.pieces.push_back({{}, run.style, font, {pen, QSizeF(0, lines.pitch)}});
            }
            StyledLines::Piece& piece = lines.pieces.back();
            piece.text += part;
            pen.setX(piece.box.left() + textWidth(piece.text, font));
            piece.box.setRight(pen.x());
            if (lines.isCut) {
                piece.box.setRight(std::max(width, piece.box.left()));
                return lines;
            }
        }
    }
    return lines;
}

StyledLines fitStyled(const StyledText& text, int largest, int smallest, QFont::Weight weight,
                      double width, int mostLines)
{
    StyledLines lines = wrapStyled(text, largest, weight, width, mostLines);
    while (lines.isCut && lines.size > smallest) {
        lines = wrapStyled(text, lines.size - 1, weight, width, mostLines);
    }
    return lines;
}

void drawStyled(const Canvas& canvas, const StyledLines& lines, const QColor& plain,
                const QColor& strong)
{
    for (const StyledLines::Piece& piece : lines.pieces) {
        drawText(canvas, piece.box, piece.text,
                 {piece.font, piece.style == TextRun::Style::Plain ? plain : strong});
    }
}

} // namespace rollscope::views
