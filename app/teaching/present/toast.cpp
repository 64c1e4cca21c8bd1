#include "app/teaching/present/toast.h"

#include "app/common/widgets/controls.h"

#include <QEvent>
#include <QStyle>

#include <algorithm>
#include <chrono>

namespace rollscope::app {

Toast::Toast(QWidget* window) : QLabel(window)
{
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    hide();
    m_hideTimer.setSingleShot(true);
    connect(&m_hideTimer, &QTimer::timeout, this, &Toast::hide);
    window->installEventFilter(this);
    followLook(this, [this](const Look& /*look*/) {
        QMetaObject::invokeMethod(this, &Toast::reposition, Qt::QueuedConnection);
    });
}

void Toast::showMessage(const QString& line)
{
    present(line, false);
}

void Toast::showTitle(const QString& title)
{
    present(title, true);
}

void Toast::present(const QString& line, bool isTitle)
{
    m_isTitle = isTitle;
    setProperty("role", isTitle ? "lessonTitle" : "toast");
    style()->unpolish(this);
    style()->polish(this);
    setText(line);
    reposition();
    show();
    raise();
    m_hideTimer.start(std::chrono::milliseconds(isTitle ? 2500 : 4000));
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
    setWordWrap(m_isTitle);
    if (m_isTitle) {
        setGeometry({QPoint(), room});
        return;
    }
    const int wanted = sizeHint().width();
    const int width = std::min(wanted, room.width() * 19 / 20);
    setWordWrap(width < wanted);
    setGeometry((room.width() - width) / 2, room.height() / 60, width, heightForWidth(width));
}

} // namespace rollscope::app
