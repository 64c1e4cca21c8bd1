#include "app/common/widgets/term_marks.h"

#include <QHelpEvent>
#include <QStyle>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace rollscope::app {

double TermMarks::drawFitted(const Canvas& canvas, const QRectF& box, const QString& text,
                             const TextStyle& style, int smallest)
{
    const double width = rollscope::views::drawFitted(canvas, box, text, style, smallest);
    // Drawing leaves the painter's font alone, and may have shrunk the type.
    QFont font = style.font;
    while (font.pixelSize() > smallest && textWidth(text, font) > width + 0.01) {
        font.setPixelSize(font.pixelSize() - 1);
    }
    canvas.painter.setFont(font);
    const double drop = QFontMetricsF(font).capHeight() / 2;
    mark(canvas.painter, {box.left(), box.center().y() + drop}, box.left() + width, text);
    return width;
}

double TermMarks::drawWrapped(const Canvas& canvas, const QRectF& box, const QString& text,
                              const TextStyle& style)
{
    const double height = rollscope::views::drawWrapped(canvas, box, text, style);
    const double pitch = lineHeight(style.font);
    QPointF baseline(box.left(), box.top() + (pitch + QFontMetricsF(style.font).capHeight()) / 2);
    canvas.painter.setFont(style.font);
    canvas.painter.setPen(style.colour);
    for (const QString& line : wrapText(text, style.font, box.width())) {
        if (baseline.y() < box.top() + height) {
            mark(canvas.painter, baseline, box.right(), line);
        }
        baseline.ry() += pitch;
    }
    return height;
}

void TermMarks::mark(QPainter& painter, const QPointF& baseline, double right, const QString& line)
{
    if (!m_canBeHovered) {
        return;
    }
    const QFontMetricsF metrics(painter.font());
    const std::string bytes = line.toStdString();
    QColor faint = painter.pen().color();
    faint.setAlphaF(0.6F);
    const double thickness = std::max(1.0, metrics.height() / 20);
    painter.save();
    painter.setPen(QPen(faint, thickness, Qt::DotLine, Qt::FlatCap));
    for (const auto& [offset, length, term] : findTerms(bytes)) {
        if (std::ranges::count(m_marks, term, &Mark::term) > 0) {
            continue;
        }
        const double left = baseline.x() + textWidth(qt(bytes.substr(0, offset)), painter.font());
        const QRectF box(left, baseline.y() - metrics.ascent(),
                         textWidth(qt(bytes.substr(offset, length)), painter.font()),
                         metrics.height());
        if (box.right() <= right + 1) {
            const double y = box.bottom() - thickness;
            painter.drawLine(QLineF(box.left(), y, box.right(), y));
            m_marks.push_back({box, term});
        }
    }
    painter.restore();
}

QString TermMarks::tipAt(const QPointF& point) const
{
    const auto found =
        std::ranges::find_if(m_marks, [&](const Mark& each) { return each.box.contains(point); });
    return found == m_marks.end() ? QString()
                                  : QString("<p><b>%1</b><br>%2</p>")
                                        .arg(qt(found->term->name).toHtmlEscaped(),
                                             qt(found->term->definition).toHtmlEscaped());
}

TermLabel::TermLabel(const QString& text, const char* role)
{
    setProperty("role", role);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setText(text);
}

bool TermLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const QString tip = m_terms.tipAt(help->pos()); !tip.isEmpty()) {
            QToolTip::showText(help->globalPos(), tip, this);
            return true;
        }
    }
    return QLabel::event(event);
}

/// QLabel does not expose the positions of words, so this wraps and draws the lines itself.
void TermLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawFrame(&painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(foregroundRole()));
    const QRect room = contentsRect();
    const QFontMetricsF metrics(font());
    const QStringList lines = wrapText(text(), font(), room.width());
    const double pitch = std::ceil(metrics.lineSpacing());
    const int height = std::min(qRound(pitch * static_cast<double>(lines.size())), room.height());
    double y = QStyle::alignedRect(layoutDirection(), alignment(), {0, height}, room).top();
    m_terms = TermMarks();
    for (const QString& line : lines) {
        const QSize size(qRound(metrics.horizontalAdvance(line)), 0);
        const QPointF baseline(
            QStyle::alignedRect(layoutDirection(), alignment(), size, room).left(),
            y + metrics.ascent());
        painter.drawText(baseline, line);
        m_terms.mark(painter, baseline, room.right(), line);
        y += pitch;
    }
}

} // namespace rollscope::app
