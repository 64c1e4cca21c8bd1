#include "app/stage/glossary/overlay_card.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QKeyEvent>

#include <algorithm>

namespace rollscope::app {

OverlayCard::OverlayCard(QWidget& window, const Look& look, const QSizeF& size, Qt::Key ownKey)
    : QWidget(&window), m_look(look), m_size(size), m_ownKey(ownKey)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMousePropagation);
    setFocusPolicy(Qt::StrongFocus);
    setGeometry(window.rect());
    window.installEventFilter(this);
}

void OverlayCard::open()
{
    m_formerFocus = window()->focusWidget();
    show();
    raise();
    setFocus();
}

Look OverlayCard::look() const
{
    constexpr double margin = 40;
    return {m_look.theme, std::min({m_look.scale, width() / (m_size.width() + margin),
                                    height() / (m_size.height() + margin)})};
}

QRectF OverlayCard::card() const
{
    const QSizeF size = m_size * look().scale;
    return centred(rect(), size.width(), size.height());
}

bool OverlayCard::event(QEvent* event)
{
    // Block the playback shortcuts of the window behind.
    if (event->type() == QEvent::ShortcutOverride &&
        !static_cast<QKeyEvent*>(event)->modifiers().testFlag(Qt::ControlModifier)) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

bool OverlayCard::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == parent() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    }
    return false;
}

bool OverlayCard::focusNextPrevChild(bool /*next*/)
{
    return true;
}

void OverlayCard::closeEvent(QCloseEvent* /*event*/)
{
    if (m_formerFocus && m_formerFocus->isVisible()) {
        m_formerFocus->setFocus();
    }
}

void OverlayCard::keyPressEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat() && (event->key() == Qt::Key_Escape || event->key() == m_ownKey)) {
        close();
    }
}

void OverlayCard::mousePressEvent(QMouseEvent* event)
{
    if (!card().contains(event->position())) {
        close();
    }
}

void OverlayCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), QColor(0, 0, 0, m_look.theme->isDark ? 150 : 100));
    drawCard({painter, *m_look.theme}, card());
}

} // namespace rollscope::app
