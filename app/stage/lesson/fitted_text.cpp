#include "app/stage/lesson/fitted_text.h"

#include "app/common/widgets/look.h"
#include "views/common/boxes.h"

#include <QHelpEvent>
#include <QToolTip>

#include <algorithm>
#include <utility>

namespace rollscope::app {

double heightOfParagraphs(const QString& text, const QFont& font, double width)
{
    qsizetype lines = 0;
    for (const QString& paragraph : text.split('\n', Qt::SkipEmptyParts)) {
        lines += wrapText(paragraph, font, width).size();
    }
    return static_cast<double>(lines) * lineHeight(font);
}

bool drawFittedParagraphs(const Canvas& canvas, const QRectF& box, const QString& text,
                          const FontRange& type, const QColor& colour, TermMarks* terms)
{
    const auto heightAt = [&](int size) {
        return heightOfParagraphs(text, textFont(size, type.weight), box.width());
    };
    int size = type.largest;
    while (size > type.smallest && heightAt(size) > box.height()) {
        --size;
    }
    const double spare = box.height() - heightAt(size);
    const TextStyle style{textFont(size, type.weight), colour};
    QRectF rest = box.adjusted(0, std::max(spare / 2, 0.0), 0, 0.5);
    for (const QString& paragraph : text.split('\n', Qt::SkipEmptyParts)) {
        if (rest.height() >= lineHeight(style.font)) {
            cutTop(rest, terms ? terms->drawWrapped(canvas, rest, paragraph, style)
                               : drawWrapped(canvas, rest, paragraph, style));
        }
    }
    return spare >= 0;
}

FittedText::FittedText(const FontRange& type) : m_type(type)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FittedText::setContent(const QString& text, QColor Theme::* colour)
{
    setText(text);
    if (std::exchange(m_colour, colour) != colour) {
        update();
    }
}

bool FittedText::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QLabel::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = m_terms.tipAt(QPointF(help->pos()) / lookOf(*this).scale);
    QToolTip::showText(help->globalPos(), tip.isEmpty() && !m_isWhole ? plainTip(text()) : tip,
                       this);
    return true;
}

void FittedText::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    m_terms = TermMarks();
    // Headings are left unmarked, since the text beside them has the same terms.
    m_isWhole = drawFittedParagraphs(painter.canvas(), painter.area(), text(), m_type,
                                     lookOf(*this).theme->*m_colour,
                                     m_type.weight == QFont::Normal ? &m_terms : nullptr);
}

} // namespace rollscope::app
