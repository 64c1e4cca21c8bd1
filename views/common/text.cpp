#include "views/common/text.h"

#include <QCache>
#include <QCoreApplication>
#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPaintEngine>
#include <QRegularExpression>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::views {

namespace {

struct ShapedLine {
    double width = 0;
    double ascent = 0;
    QList<QGlyphRun> glyphs; ///< empty until it is first drawn
};

/// The cache is limited by total length, so that long texts from users cannot fill the memory.
constexpr qsizetype maxCachedCharacters = 100'000;

QCache<std::pair<QString, QFont>, ShapedLine>& shapedLines()
{
    static QCache<std::pair<QString, QFont>, ShapedLine> lines(maxCachedCharacters);
    return lines;
}

/// The reference is valid until the next call.
ShapedLine& shapedLine(const QString& text, const QFont& font)
{
    auto& lines = shapedLines();
    const std::pair key(text, font);
    if (!lines.contains(key)) {
        lines.insert(key, new ShapedLine{QFontMetricsF(font).horizontalAdvance(text)},
                     std::min(text.size() + 1, maxCachedCharacters));
    }
    return *lines.object(key);
}

/// Glyphs must not outlive the application's fonts.
void forgetShapedTextAtExit()
{
    qAddPostRoutine(clearTextCache);
}

/// A PDF does not map contextual glyphs back to characters, so a search would miss "0:30". This
/// font turns shaping off, and adjusts the letter spacing to keep the measured width.
QFont searchableFont(QFont font, const QString& text, double width)
{
    font.setStyleStrategy(QFont::PreferNoShaping);
    const double excess = textWidth(text, font) - width;
    font.setLetterSpacing(QFont::AbsoluteSpacing, -excess / std::max<double>(1, text.size()));
    return font;
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(forgetShapedTextAtExit)

double textWidth(const QString& text, const QFont& font)
{
    return shapedLine(text, font).width;
}

void drawShaped(QPainter& painter, const QPointF& baseline, const QString& text, const QFont& font)
{
    // SVG and PDF must get real text, and drawGlyphRun would misplace an underline.
    if (painter.paintEngine()->type() != QPaintEngine::Raster || font.underline()) {
        painter.setFont(font);
        painter.drawText(baseline, text);
        return;
    }
    ShapedLine& shaped = shapedLine(text, font);
    if (shaped.glyphs.isEmpty()) {
        QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
        option.setTextDirection(Qt::LeftToRight);
        QTextLayout layout(text, font);
        layout.setTextOption(option);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        shaped.ascent = line.ascent();
        shaped.glyphs = line.glyphRuns();
    }
    for (const QGlyphRun& run : std::as_const(shaped.glyphs)) {
        painter.drawGlyphRun(baseline - QPointF(0, shaped.ascent), run);
    }
}

void clearTextCache()
{
    shapedLines().clear();
}

QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

double drawText(const Canvas& canvas, const QRectF& box, const QString& text,
                const TextStyle& style)
{
    const QFontMetricsF metrics(style.font);
    QString shown = text;
    shown.replace('\n', ' ');
    double width = textWidth(shown, style.font);
    if (width > box.width() + 0.01) {
        shown = metrics.elidedText(shown, Qt::ElideRight, box.width());
        width = textWidth(shown, style.font);
        if (shown.size() < 2) {
            return 0;
        }
    }
    double x = box.left();
    if (style.align.testFlag(Qt::AlignRight)) {
        x = box.right() - width;
    } else if (style.align.testFlag(Qt::AlignHCenter)) {
        x = box.center().x() - width / 2;
    }
    // Inter would draw the Pod name "9x7b5" with a multiplication sign.
    static const QRegularExpression likeAProduct(R"(\dx\d)");
    QFont font = style.font;
    if (canvas.painter.paintEngine()->type() == QPaintEngine::Pdf) {
        font = searchableFont(font, shown, width);
    } else if (shown.contains(likeAProduct)) {
        font.setStyleStrategy(QFont::PreferNoShaping);
    }
    canvas.painter.setPen(style.colour);
    drawShaped(canvas.painter, {x, box.center().y() + metrics.capHeight() / 2}, shown, font);
    return width;
}

double drawFitted(const Canvas& canvas, const QRectF& box, const QString& text, TextStyle style,
                  int smallest)
{
    const double width = textWidth(text, style.font);
    const int size = style.font.pixelSize();
    if (width > box.width() && size > smallest) {
        style.font.setPixelSize(std::max(smallest, static_cast<int>(size * box.width() / width)));
    }
    return drawText(canvas, box, text, style);
}

QString elidedLeft(const QString& text, const QFont& font, double width)
{
    return textWidth(text, font) <= width + 0.01
               ? text
               : QFontMetricsF(font).elidedText(text, Qt::ElideLeft, width);
}

QString firstThatFits(const QStringList& wordings, const QFont& font, double width)
{
    for (const QString& wording : wordings) {
        if (textWidth(wording, font) <= width) {
            return wording;
        }
    }
    return wordings.value(wordings.size() - 1);
}

QStringList wrapText(const QString& text, const QFont& font, double width)
{
    if (!text.contains('\n') && !text.endsWith(' ') && textWidth(text, font) < width) {
        return {text};
    }
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        static const QRegularExpression beforeUnit(R"((?<=\d) (?=(s|min|h)\b))");
        QTextLayout layout(QString(paragraph).replace(beforeUnit, QChar(QChar::Nbsp)), font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            QString words = paragraph.mid(line.textStart(), line.textLength());
            while (words.endsWith(' ')) {
                words.chop(1);
            }
            lines.append(words);
        }
        layout.endLayout();
    }
    return lines;
}

double drawWrapped(const Canvas& canvas, const QRectF& box, const QString& text,
                   const TextStyle& style)
{
    const double pitch = lineHeight(style.font);
    const QStringList lines = wrapText(text, style.font, box.width());
    const auto count = std::min(lines.size(), static_cast<qsizetype>(box.height() / pitch + 0.01));
    QRectF row(box.x(), box.y(), box.width(), pitch);
    for (qsizetype index = 0; index < count; ++index) {
        const bool isLast = index + 1 == count;
        drawText(canvas, row, isLast ? lines.mid(index, 2).join(' ') : lines[index], style);
        row.translate(0, pitch);
    }
    return row.top() - box.top();
}

double wrappedHeight(const QString& text, const QFont& font, double width)
{
    const qsizetype lines = text.isEmpty() ? 0 : wrapText(text, font, width).size();
    return static_cast<double>(lines) * lineHeight(font);
}

double lineHeight(const QFont& font)
{
    return std::round(font.pixelSize() * 1.36);
}

QString plainTip(const QString& text)
{
    const bool isLong =
        std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > 90; });
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(isLong ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

} // namespace rollscope::views
