#include "app/stage/playback/explanation_panel.h"

#include "app/stage/playback/playback.h"
#include "model/explanation/story/story.h"
#include "model/explanation/wording/explanation.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"
#include "views/comparison/comparison_grid.h"

#include <QHelpEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace rollscope::app {

namespace {

constexpr double explanationPadding = 12;
constexpr double topLineHeight = 22;
constexpr double headlineHeight = 33;
constexpr int bodySize = 16;
constexpr int largeBodySize = 18;
constexpr int minFontSize = 10;

std::vector<QString> alignedLines(const std::vector<CalculationLine>& arithmetic)
{
    qsizetype labelWidth = 0;
    qsizetype sumWidth = 0;
    for (const CalculationLine& line : arithmetic) {
        labelWidth = std::max(labelWidth, qt(line.label).size());
        // A line without a result may run on under the results of the others.
        sumWidth = std::max(sumWidth, line.result.empty() ? 0 : qt(line.sum).size());
    }
    std::vector<QString> lines;
    for (const CalculationLine& line : arithmetic) {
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
    for (int size = 16; size >= minFontSize; --size) {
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
    for (int size = largest; size >= minFontSize; --size) {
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
    return 2 * explanationPadding + topLineHeight + headlineHeight +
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
    layout.topLine = cutTop(rest, topLineHeight);
    layout.headline = cutTop(rest, headlineHeight);
    fitBody(explanation.why, explanation.meanwhile, rest, bodySize, layout);
    return layout;
}

double largeExplanationHeight(double cardWidth)
{
    const double bodyLines = std::clamp(std::round(3800 / cardWidth), 3.0, 5.0);
    return 2 * explanationPadding + topLineHeight + headlineHeight +
           bodyLines * lineHeight(textFont(bodySize));
}

ExplanationLayout layOutLargeExplanation(const Explanation& explanation, const QRectF& card)
{
    ExplanationLayout layout{.arithmeticLines = alignedLines(explanation.arithmetic)};
    QRectF rest = inset(card, cardPadding, explanationPadding);
    layout.topLine = cutTop(rest, topLineHeight);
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

namespace {

QString whoActed(const Explanation& explanation)
{
    return qt(explanation.tracks.empty() ? explanation.actor
                                         : explanation.tracks + " · " + explanation.actor);
}

QString spokenText(const Explanation& explanation)
{
    QStringList lines{whoActed(explanation), qt(explanation.headline), qt(explanation.why),
                      qt(explanation.meanwhile)};
    for (const CalculationLine& line : explanation.arithmetic) {
        lines << qt(calculationText(line));
    }
    if (explanation.field) {
        lines << "Set by " + qt(explanation.field->path);
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

/// Draws the line above the headline. Returns the rectangle of the link to the field, if any.
QRectF drawTopLine(const Canvas& canvas, QRectF row, const Explanation& explanation,
                   const QString& wait)
{
    constexpr double gap = 14;
    const Theme& theme = canvas.theme;
    if (explanation.isHarm) {
        drawIcon(canvas, centred(cutLeft(row, 14), 14, 14), Icon::Warning, theme.harm);
        cutLeft(row, 6);
    }
    const double waitWidth = wait.isEmpty() ? 0 : pillWidth(wait) + gap;
    const TextStyle who{textFont(12, QFont::Bold), explanation.isHarm ? theme.harm : theme.accent};
    cutLeft(row, gap + drawText(canvas, row.adjusted(0, 0, -waitWidth, 0),
                                whoActed(explanation).toUpper(), who));
    if (!wait.isEmpty()) {
        drawPill(canvas, cutLeft(row, waitWidth).adjusted(0, 0, -gap, 0), wait, Tone::Accent);
    }
    if (!explanation.field) {
        return {};
    }
    const QString path = qt(explanation.field->path);
    QFont font = monoFont(12);
    font.setUnderline(true);
    const QString link =
        firstThatFits({"set by " + path, "set by " + path.section('.', -1), ""}, font, row.width());
    const double width = drawText(canvas, row, link, {font, theme.accent, Qt::AlignRight});
    return cutRight(row, width);
}

void drawArithmetic(const Canvas& canvas, const ExplanationLayout& layout, TermMarks& terms)
{
    drawPanel(canvas, layout.arithmeticBox);
    QRectF rest = layout.arithmetic;
    const double pitch = rest.height() / static_cast<double>(layout.arithmeticLines.size());
    for (const QString& line : layout.arithmeticLines) {
        const bool concludes = &line == &layout.arithmeticLines.back();
        terms.drawFitted(canvas, cutTop(rest, pitch), line,
                         {monoFont(layout.arithmeticSize, concludes ? QFont::Bold : QFont::Normal),
                          concludes ? canvas.theme.ink : canvas.theme.dim},
                         layout.arithmeticSize);
    }
}

/// Removes the comparison table's area from the right of `card`, and returns it.
QRectF cutComparison(QRectF& card, bool takesAll)
{
    return inset(cutRight(card, takesAll ? card.width() : std::min(card.width() * 0.74, 1060.0)),
                 8);
}

} // namespace

ExplanationPanel::ExplanationPanel(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Explanation");
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
}

void ExplanationPanel::explain(const View& view)
{
    const Scene& scene = view.scene();
    m_look.theme = scene.theme;
    m_sceneScale = scene.scale;
    m_trackCount = scene.story->trackCount();
    m_explanation = explanationShownBy(view);
    if (scene.story->trackCount() == 1 || scene.now->step + 1 < scene.story->steps().size()) {
        m_comparison.reset();
    } else {
        if (!m_comparison || m_compared.lock() != scene.story) {
            m_comparison = compareTracks(*scene.story);
            m_compared = scene.story;
        }
        m_explanation = scene.story->explain(scene.now->step);
        const bool hasTick = std::ranges::any_of(m_comparison->columns, [](const auto& column) {
            return std::ranges::any_of(column.cells, &ComparisonTable::Cell::isBest);
        });
        m_explanation.why =
            m_comparison->caption + (hasTick ? ". A tick marks the best in a column." : ".");
    }
    m_wait = qt(waitLabel(*scene.story, scene.now->step, scene.now->position.time));
    fit();
    const QString spoken =
        spokenText(m_explanation) + (m_comparison ? '\n' + describeComparison(*m_comparison) : "");
    if (spoken != accessibleDescription()) {
        setAccessibleDescription(spoken);
    }
    update();
}

void ExplanationPanel::setLarge(bool isLarge)
{
    m_isLarge = isLarge;
    fit();
}

void ExplanationPanel::fit()
{
    m_look.scale = m_sceneScale * (m_isLarge ? 1.2 : 1);
    setFixedHeight(1 + m_look.px(m_isLarge ? largeExplanationHeight(card().width())
                                           : explanationHeight(m_trackCount)));
    // The table of tracks cannot wrap, so it keeps the width that it needs.
    if (m_comparison) {
        m_look.scale = std::min(m_look.scale, width() / (m_isLarge ? 1100.0 : 1200.0));
    }
    update();
}

void ExplanationPanel::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

QRectF ExplanationPanel::card() const
{
    return inset(QRectF(QPointF(), QSizeF(size()) / m_look.scale), 20 * m_sceneScale / m_look.scale,
                 0);
}

bool ExplanationPanel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QPointF point = QPointF(help->pos()) / m_look.scale;
    QString tip = m_terms.tipAt(point);
    if (QRectF rest = card(); tip.isEmpty() && m_comparison) {
        tip = ComparisonGrid(*m_comparison, cutComparison(rest, m_isLarge)).tipAt(point);
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

void ExplanationPanel::keyPressEvent(QKeyEvent* event)
{
    if (m_explanation.field && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit fieldRequested(*m_explanation.field);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ExplanationPanel::mouseMoveEvent(QMouseEvent* event)
{
    const bool isOnLink = m_link.contains(event->position() / m_look.scale);
    setCursor(isOnLink ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ExplanationPanel::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_explanation.field && m_link.contains(event->position() / m_look.scale)) {
        emit fieldRequested(*m_explanation.field);
    }
}

void ExplanationPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_look.scale, m_look.scale);
    const Canvas canvas{painter, *m_look.theme};
    QRectF words = card();
    drawCard(canvas, words);
    if (hasFocus()) {
        drawRing(canvas, inset(card(), 6), 6, Ring::Focus);
    }
    if (m_comparison) {
        ComparisonGrid(*m_comparison, cutComparison(words, m_isLarge)).draw(canvas);
    }
    m_link = {};
    m_terms = TermMarks(hasMouseTracking());
    if (words.isEmpty()) {
        return;
    }
    const ExplanationLayout layout =
        (m_isLarge ? layOutLargeExplanation : layOutExplanation)(m_explanation, words);
    m_link = drawTopLine(canvas, layout.topLine, m_explanation, m_wait);
    m_terms.drawWrapped(canvas, layout.why, qt(m_explanation.why),
                        {layout.bodyFont, canvas.theme.ink});
    m_terms.drawWrapped(canvas, layout.meanwhile, qt(m_explanation.meanwhile),
                        {layout.bodyFont, canvas.theme.dim});
    // After the body, so that a headline is marked only where nothing else has the term.
    m_terms.drawFitted(canvas, layout.headline, qt(m_explanation.headline),
                       {textFont(23, QFont::Bold), canvas.theme.ink}, 13);
    if (!layout.arithmeticLines.empty()) {
        drawArithmetic(canvas, layout, m_terms);
    }
}

} // namespace rollscope::app
