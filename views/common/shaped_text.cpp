#include "views/common/shaped_text.h"

#include <QCache>
#include <QCoreApplication>
#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPaintEngine>
#include <QTextLayout>

#include <algorithm>
#include <utility>

namespace rollscope::views {
namespace {

struct ShapedLine {
    double width = 0;
    double ascent = 0;
    QList<QGlyphRun> glyphs; ///< empty until it is first drawn
};

/// The cache is limited by total length, so that long texts from users cannot fill the memory.
constexpr qsizetype keptCharacters = 100'000;

QCache<std::pair<QString, QFont>, ShapedLine>& shapedLines()
{
    static QCache<std::pair<QString, QFont>, ShapedLine> lines(keptCharacters);
    return lines;
}

/// The reference is valid until the next call.
ShapedLine& shapedLine(const QString& text, const QFont& font)
{
    auto& lines = shapedLines();
    const std::pair key(text, font);
    if (!lines.contains(key)) {
        lines.insert(key, new ShapedLine{QFontMetricsF(font).horizontalAdvance(text)},
                     std::min(text.size() + 1, keptCharacters));
    }
    return *lines.object(key);
}

/// Glyphs must not outlive the application's fonts.
void forgetShapedTextAtExit()
{
    qAddPostRoutine(forgetShapedText);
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

void forgetShapedText()
{
    shapedLines().clear();
}

} // namespace rollscope::views
