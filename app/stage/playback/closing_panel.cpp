#include "app/stage/playback/closing_panel.h"

#include "views/caption/comparison_grid.h"
#include "views/common/text.h"

#include <QHelpEvent>
#include <QToolTip>

namespace rollscope::app {

ClosingPanel::ClosingPanel(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Comparison");
    hide();
}

void ClosingPanel::setScene(const Scene& scene, const PlayedLesson& lesson, double opacity)
{
    if (opacity > 0 && (isHidden() || scene.story != m_scene.story)) {
        m_picture = closingPictureOf(*scene.story, lesson);
        setAccessibleDescription(describeClosingPicture(m_picture));
    }
    m_scene = scene;
    m_opacity = opacity;
    setAttribute(Qt::WA_OpaquePaintEvent, opacity >= 1);
    setVisible(opacity > 0);
    raise();
    update();
}

ClosingLayout ClosingPanel::layOut() const
{
    return layOutClosingPicture(m_picture, QRectF(QPointF(), QSizeF(size()) / m_scene.scale));
}

bool ClosingPanel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const ComparisonGrid grid(m_picture.comparison, layOut().table);
    QToolTip::showText(help->globalPos(), grid.tipAt(QPointF(help->pos()) / m_scene.scale), this);
    return true;
}

void ClosingPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_scene.scale, m_scene.scale);
    painter.setOpacity(m_opacity);
    drawClosingPicture({painter, *m_scene.theme}, m_picture, layOut());
}

} // namespace rollscope::app
