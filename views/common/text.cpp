#include "views/common/text.h"

#include "views/common/device_pixels.h"
#include "views/common/text_recorder.h"

#include <QCache>
#include <QCoreApplication>
#include <QFontMetricsF>
#include <QImage>
#include <QPaintEngine>
#include <QRegularExpression>
#include <QTextLayout>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace rollscope::views {

namespace {

using TextInFont = std::pair<QString, QFont>;

struct LineSize {
    double width = 0;
    double capHeight = 0;
};

/// A line of text on a transparent background, in device pixels.
struct LineImage {
    QImage image;
    QPoint baseline;
};

// The caches are limited by size, so that long texts from users cannot fill the memory.
constexpr qsizetype maxCachedCharacters = 100'000;
constexpr qsizetype maxCachedPixels = 4'000'000;

struct TextCache {
    QCache<TextInFont, LineSize> sizes{maxCachedCharacters};
    QCache<std::pair<TextInFont, double>, QStringList> wrapped{maxCachedCharacters}; ///< by width
    /// By colour and scale too.
    QCache<std::pair<TextInFont, std::pair<QRgb, double>>, LineImage> images{maxCachedPixels};
};

TextCache& textCache()
{
    static TextCache cache;
    return cache;
}

LineSize lineSize(const QString& text, const QFont& font)
{
    const TextInFont key(text, font);
    if (const LineSize* known = textCache().sizes.object(key)) {
        return *known;
    }
    const QFontMetricsF metrics(font);
    const LineSize size{metrics.horizontalAdvance(text), metrics.capHeight()};
    textCache().sizes.insert(key, new LineSize(size), text.size() + 1);
    return size;
}

/// Qt corrects the gamma of text only on an opaque background. So the line is drawn in grey on
/// black or white, and each pixel's distance from that background becomes its opacity.
LineImage renderLine(const QString& text, const QFont& font, QRgb colour, double scale)
{
    const QFontMetricsF metrics(font);
    const double margin = metrics.height() / 8;
    const QRect box = QRectF(QPointF(-margin, -margin - metrics.ascent()) * scale,
                             QPointF(margin + textWidth(text, font), metrics.descent()) * scale)
                          .toAlignedRect();
    const int ink = qGray(colour);
    const int paper = ink < 128 ? 255 : 0;
    QImage image(box.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(qRgb(paper, paper, paper));
    QPainter painter(&image);
    painter.translate(-box.topLeft());
    painter.scale(scale, scale);
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.setFont(font);
    painter.setPen(qRgb(ink, ink, ink));
    painter.drawText(QPointF(), text);
    painter.end();

    std::array<QRgb, 256> byGrey{};
    for (int grey = std::min(ink, paper); grey <= std::max(ink, paper); ++grey) {
        const int alpha = qAlpha(colour) * (grey - paper) / (ink - paper);
        byGrey[grey] = qPremultiply(qRgba(qRed(colour), qGreen(colour), qBlue(colour), alpha));
    }
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / 4)) {
        pixel = byGrey[std::clamp(qBlue(pixel), std::min(ink, paper), std::max(ink, paper))];
    }
    return {std::move(image), -box.topLeft()};
}

/// Fonts must not outlive the application.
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
    return lineSize(text, font).width;
}

void drawShaped(QPainter& painter, const QPointF& baseline, const QString& text, const QFont& font)
{
    if (auto* recorder = dynamic_cast<TextRecorder*>(painter.paintEngine())) {
        recorder->recordText(painter, baseline, text, font);
        return;
    }
    // Other characters may come from a font that has colours or taller glyphs.
    const auto isPlain = [](QChar each) {
        return each.unicode() < 0x300 || (each.unicode() >= 0x2000 && each.unicode() < 0x2300);
    };
    constexpr qsizetype longest = 400;
    if (!canUseImages(painter) || text.size() > longest || !std::ranges::all_of(text, isPlain)) {
        painter.setFont(font);
        painter.drawText(baseline, text);
        return;
    }
    const QRgb colour = painter.pen().color().rgba();
    const double scale = painter.deviceTransform().m11();
    const std::pair key(TextInFont(text, font), std::pair(colour, scale));
    const LineImage* known = textCache().images.object(key);
    const LineImage line = known ? *known : renderLine(text, font, colour, scale);
    if (!known) {
        textCache().images.insert(key, new LineImage(line), line.image.sizeInBytes() / 4);
    }
    const ScopedDevicePixels pixels(painter);
    painter.drawImage(pixels.map(baseline) - line.baseline, line.image);
}

void clearTextCache()
{
    textCache().sizes.clear();
    textCache().wrapped.clear();
    textCache().images.clear();
}

QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

double drawText(const Canvas& canvas, const QRectF& box, const QString& text,
                const TextStyle& style)
{
    QString shown = text;
    shown.replace('\n', ' ');
    auto [width, capHeight] = lineSize(shown, style.font);
    if (width > box.width() + 0.01) {
        shown = QFontMetricsF(style.font).elidedText(shown, Qt::ElideRight, box.width());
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
    } else if (shown.contains('x') && shown.contains(likeAProduct)) {
        font.setStyleStrategy(QFont::PreferNoShaping);
    }
    canvas.painter.setPen(style.colour);
    drawShaped(canvas.painter, {x, box.center().y() + capHeight / 2}, shown, font);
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

double drawIfFits(const Canvas& canvas, const QRectF& box, const QStringList& wordings,
                  const TextStyle& style)
{
    const QString text = firstThatFits(wordings, style.font, box.width());
    return textWidth(text, style.font) <= box.width() ? drawText(canvas, box, text, style) : 0;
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
    const std::pair key(TextInFont(text, font), width);
    if (const QStringList* known = textCache().wrapped.object(key)) {
        return *known;
    }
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
    textCache().wrapped.insert(key, new QStringList(lines), text.size() + 1);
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
