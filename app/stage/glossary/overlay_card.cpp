#include "app/stage/glossary/overlay_card.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QKeyEvent>

#include <algorithm>

namespace rollscope::app {

VeiledCard::VeiledCard(QWidget& window, const Look& look, const QSizeF& size, Qt::Key ownKey)
    : QWidget(&window), m_look(look), m_size(size), m_ownKey(ownKey)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMousePropagation);
    setFocusPolicy(Qt::StrongFocus);
    setGeometry(window.rect());
    window.installEventFilter(this);
}

void VeiledCard::open()
{
    m_formerFocus = window()->focusWidget();
    show();
    raise();
    setFocus();
}

Look VeiledCard::look() const
{
    constexpr double margin = 40;
    return {m_look.theme, std::min({m_look.scale, width() / (m_size.width() + margin),
                                    height() / (m_size.height() + margin)})};
}

QRectF VeiledCard::card() const
{
    const QSizeF size = m_size * look().scale;
    return centred(rect(), size.width(), size.height());
}

bool VeiledCard::event(QEvent* event)
{
    // Block the playback shortcuts of the window behind.
    if (event->type() == QEvent::ShortcutOverride &&
        !static_cast<QKeyEvent*>(event)->modifiers().testFlag(Qt::ControlModifier)) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

bool VeiledCard::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == parent() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    }
    return false;
}

bool VeiledCard::focusNextPrevChild(bool /*next*/)
{
    return true;
}

void VeiledCard::closeEvent(QCloseEvent* /*event*/)
{
    if (m_formerFocus && m_formerFocus->isVisible()) {
        m_formerFocus->setFocus();
    }
}

void VeiledCard::keyPressEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat() && (event->key() == Qt::Key_Escape || event->key() == m_ownKey)) {
        close();
    }
}

void VeiledCard::mousePressEvent(QMouseEvent* event)
{
    if (!card().contains(event->position())) {
        close();
    }
}

void VeiledCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), QColor(0, 0, 0, m_look.theme->isDark ? 150 : 100));
    drawCard({painter, *m_look.theme}, card());
}

} // namespace rollscope::app
