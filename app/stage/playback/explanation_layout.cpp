#include "app/stage/playback/explanation_layout.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::app {
namespace {

constexpr double explanationPadding = 12;
constexpr double eyebrowHeight = 22;
constexpr double headlineHeight = 33;
constexpr int bodySize = 16;
constexpr int largeBodySize = 18;
constexpr int smallestType = 10;

std::vector<QString> alignedLines(const std::vector<Working>& arithmetic)
{
    qsizetype labelWidth = 0;
    qsizetype sumWidth = 0;
    for (const Working& line : arithmetic) {
        labelWidth = std::max(labelWidth, qt(line.label).size());
        // A line without a result may run on under the results of the others.
        sumWidth = std::max(sumWidth, line.result.empty() ? 0 : qt(line.sum).size());
    }
    std::vector<QString> lines;
    for (const Working& line : arithmetic) {
        const QString rest = line.result.empty()
                                 ? qt(line.sum)
                                 : qt(line.sum).leftJustified(sumWidth) + " = " + qt(line.result);
        lines.push_back(qt(line.label).leftJustified(labelWidth + 2) + rest);
    }
    return lines;
}

QSizeF arithmeticExtent(const std::vector<QString>& lines, int size)
{
    const QFont font = monoFont(size, QFont::Bold);
    double width = 0;
    for (const QString& line : lines) {
        width = std::max(width, textWidth(line, font));
    }
    return {width, (lineHeight(font) + 1) * static_cast<double>(lines.size())};
}

void cutArithmetic(QRectF& rest, ExplanationLayout& layout, double usualWidth, double mostShare)
{
    constexpr QSizeF padding{16, 4};
    const QSizeF room = QSizeF(rest.width() * mostShare, rest.height()) - 2 * padding;
    QSizeF extent;
    for (int size = 16; size >= smallestType; --size) {
        layout.arithmeticSize = size;
        extent = arithmeticExtent(layout.arithmeticLines, size);
        if (extent.width() <= room.width() && extent.height() <= room.height()) {
            break;
        }
    }
    const double width = std::min(std::max(extent.width(), usualWidth), room.width());
    layout.arithmeticBox = cutRight(rest, width + 2 * padding.width());
    layout.arithmetic = centred(layout.arithmeticBox, width, extent.height());
}

void fitBody(const std::string& why, const std::string& meanwhile, QRectF rest, int largest,
             ExplanationLayout& layout)
{
    double whyHeight = 0;
    for (int size = largest; size >= smallestType; --size) {
        layout.bodyFont = textFont(size);
        whyHeight = wrappedHeight(qt(why), layout.bodyFont, rest.width());
        // Lines may reach into the card's padding before the type has to shrink.
        if (whyHeight + wrappedHeight(qt(meanwhile), layout.bodyFont, rest.width()) <=
            rest.height() + explanationPadding / 2) {
            break;
        }
    }
    rest.setHeight(rest.height() + explanationPadding / 2);
    layout.why = cutTop(rest, whyHeight);
    layout.meanwhile = rest;
}

} // namespace

double explanationHeight(int trackCount)
{
    const int bodyLines = trackCount > 1 ? 3 : 2;
    return 2 * explanationPadding + eyebrowHeight + headlineHeight +
           bodyLines * lineHeight(textFont(bodySize));
}

ExplanationLayout layOutExplanation(const Explanation& explanation, const QRectF& card)
{
    ExplanationLayout layout{.arithmeticLines = alignedLines(explanation.arithmetic)};
    QRectF rest = inset(card, explanationPadding, explanationPadding);
    if (!layout.arithmeticLines.empty()) {
        cutArithmetic(rest, layout, 380, 0.42);
    }
    rest = inset(rest, cardPadding - explanationPadding, 0);
    layout.eyebrow = cutTop(rest, eyebrowHeight);
    layout.headline = cutTop(rest, headlineHeight);
    fitBody(explanation.why, explanation.meanwhile, rest, bodySize, layout);
    return layout;
}

double largeExplanationHeight(double cardWidth)
{
    const double bodyLines = std::clamp(std::round(3800 / cardWidth), 3.0, 5.0);
    return 2 * explanationPadding + eyebrowHeight + headlineHeight +
           bodyLines * lineHeight(textFont(bodySize));
}

ExplanationLayout layOutLargeExplanation(const Explanation& explanation, const QRectF& card)
{
    ExplanationLayout layout{.arithmeticLines = alignedLines(explanation.arithmetic)};
    QRectF rest = inset(card, cardPadding, explanationPadding);
    layout.eyebrow = cutTop(rest, eyebrowHeight);
    layout.headline = cutTop(rest, headlineHeight);
    if (!layout.arithmeticLines.empty()) {
        rest.adjust(0, 0, cardPadding - explanationPadding, 0);
        cutArithmetic(rest, layout, 0, 0.52);
        cutRight(rest, cardGap);
    }
    fitBody(explanation.why, explanation.meanwhile, rest, largeBodySize, layout);
    if (layout.bodyFont.pixelSize() < bodySize) {
        fitBody(explanation.why, {}, rest, largeBodySize, layout);
        layout.meanwhile = {};
    }
    return layout;
}

} // namespace rollscope::app
