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

/// The width of what follows a run with no place to break, such as a full stop after bold text.
double widthJoinedTo(const StyledText& text, std::size_t run, int size, QFont::Weight weight)
{
    if (run + 1 == text.size()) {
        return 0;
    }
    const QString before = qt(text[run].text);
    const QString after = qt(text[run + 1].text);
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, before + after);
    breaks.setPosition(before.size());
    if (breaks.isAtBoundary()) {
        return 0;
    }
    return textWidth(after.left(breaks.toNextBoundary() - before.size()).trimmed(),
                     fontOfRun(text[run + 1].style, size, weight));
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
    for (std::size_t index = 0; index < text.size(); ++index) {
        const TextRun& run = text[index];
        const QFont font = fontOfRun(run.style, size, weight);
        bool startsPiece = true;
        const QStringList parts = breakableParts(qt(run.text).replace('\n', ' '));
        for (const QString& part : parts) {
            lines.lineCount = std::max(lines.lineCount, 1);
            const double joined =
                &part == &parts.back() ? widthJoinedTo(text, index, size, weight) : 0;
            const bool overflows = pen.x() + textWidth(part.trimmed(), font) + joined > width;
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
