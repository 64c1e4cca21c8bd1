#include "app/teaching/present/toast.h"

#include "app/common/widgets/controls.h"

#include <QEvent>

#include <algorithm>
#include <chrono>

namespace rollscope::app {

Toast::Toast(QWidget* window) : QLabel(window)
{
    setProperty("role", "toast");
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    hide();
    m_hideTimer.setSingleShot(true);
    m_hideTimer.setInterval(std::chrono::seconds(4));
    connect(&m_hideTimer, &QTimer::timeout, this, &Toast::hide);
    window->installEventFilter(this);
    followLook(this, [this](const Look& /*look*/) {
        QMetaObject::invokeMethod(this, &Toast::reposition, Qt::QueuedConnection);
    });
}

void Toast::showMessage(const QString& line)
{
    setText(line);
    reposition();
    show();
    raise();
    m_hideTimer.start();
    raiseAlert(*this);
}

void Toast::dismiss()
{
    m_hideTimer.stop();
    hide();
}

bool Toast::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        // The window restyles after this.
        QMetaObject::invokeMethod(this, &Toast::reposition, Qt::QueuedConnection);
    }
    return false;
}

void Toast::reposition()
{
    const QSize room = parentWidget()->size();
    setWordWrap(false);
    const int wanted = sizeHint().width();
    const int width = std::min(wanted, room.width() * 19 / 20);
    setWordWrap(width < wanted);
    setGeometry((room.width() - width) / 2, room.height() / 8, width, heightForWidth(width));
}

} // namespace rollscope::app
