#include "app/stage/glossary/legend.h"

#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"

#include <QStringList>

namespace rollscope::app {
namespace {

constexpr QSizeF legendSize{1200, 574};

void drawLegendColumn(const Canvas& canvas, QRectF rest, const LegendColumn& column)
{
    const Theme& theme = canvas.theme;
    drawText(canvas, cutTop(rest, 44), column.title, {textFont(18, QFont::Bold), theme.accent});
    for (const LegendEntry& entry : column.entries) {
        QRectF row = cutTop(rest, 86).adjusted(0, 8, -20, 0);
        entry.drawSample(canvas, {cutLeft(row, podCardSize.width() + 18).topLeft(), podCardSize});
        drawText(canvas, cutTop(row, 22), entry.name, {textFont(17, QFont::DemiBold), theme.ink});
        drawWrapped(canvas, row, entry.meaning, {textFont(16), theme.dim});
    }
}

} // namespace

Legend::Legend(QWidget& window, const Look& look, ViewKind view)
    : VeiledCard(window, look, legendSize, key), m_columns(legendFor(view))
{
    QStringList spoken;
    for (const LegendColumn& column : m_columns) {
        spoken << column.title;
        for (const LegendEntry& entry : column.entries) {
            spoken << entry.name + ": " + entry.meaning;
        }
    }
    setAccessibleName("Legend");
    setAccessibleDescription(spoken.join('\n'));
}

void Legend::paintEvent(QPaintEvent* event)
{
    VeiledCard::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(card().topLeft());
    painter.scale(look().scale, look().scale);
    const Canvas canvas{painter, *look().theme};
    QRectF rest = inset(QRectF(QPointF(), legendSize), 34, 24);
    const QRectF head = cutTop(rest, 46);
    drawText(canvas, head, "How to read the picture",
             {textFont(24, QFont::Bold), canvas.theme.ink});
    drawText(canvas, head, "L or Esc closes", {textFont(15), canvas.theme.dim, Qt::AlignRight});
    const double width = rest.width() / static_cast<double>(m_columns.size());
    for (const LegendColumn& column : m_columns) {
        drawLegendColumn(canvas, cutLeft(rest, width), column);
    }
}

} // namespace rollscope::app
