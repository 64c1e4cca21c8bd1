#include "app/teaching/present/hint.h"

#include "app/common/widgets/controls.h"

#include <QEvent>

#include <algorithm>
#include <chrono>

namespace rollscope::app {

Hint::Hint(QWidget* window) : QLabel(window)
{
    setProperty("role", "toast");
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    hide();
    m_stay.setSingleShot(true);
    m_stay.setInterval(std::chrono::seconds(4));
    connect(&m_stay, &QTimer::timeout, this, &Hint::hide);
    window->installEventFilter(this);
}

void Hint::say(const QString& line)
{
    setText(line);
    place();
    show();
    raise();
    m_stay.start();
    raiseAlert(*this);
}

void Hint::dismiss()
{
    m_stay.stop();
    hide();
}

bool Hint::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        // The window restyles after this.
        QMetaObject::invokeMethod(this, &Hint::place, Qt::QueuedConnection);
    }
    return false;
}

void Hint::place()
{
    const QSize room = parentWidget()->size();
    setWordWrap(false);
    const int wanted = sizeHint().width();
    const int width = std::min(wanted, room.width() * 19 / 20);
    setWordWrap(width < wanted);
    setGeometry((room.width() - width) / 2, room.height() / 8, width, heightForWidth(width));
}

} // namespace rollscope::app
