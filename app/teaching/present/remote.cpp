#include "app/teaching/present/remote.h"

#include "app/stage/page/stage.h"
#include "views/common/painted_view.h"

#include <QApplication>

#include <utility>

namespace rollscope::app {
namespace {

bool isModifierKey(int key)
{
    return key == Qt::Key_Shift || key == Qt::Key_Control || key == Qt::Key_Alt ||
           key == Qt::Key_Meta;
}

} // namespace

Remote::Remote(QWidget& window, Stage& stage)
    : m_window(window), m_stage(stage), m_black(new QWidget(&window))
{
    m_black->setAccessibleName("Blank screen");
    m_black->setStyleSheet("background: black");
    m_black->hide();
    m_pointerIdle.setSingleShot(true);
    m_pointerIdle.setInterval(2s);
    connect(&m_pointerIdle, &QTimer::timeout, this, [this] { setPointerHidden(true); });
}

Remote::~Remote()
{
    setPointerHidden(false);
}

void Remote::setOn(bool isOn)
{
    isOn ? qApp->installEventFilter(this) : qApp->removeEventFilter(this);
    m_pointerIdle.stop();
    setPointerHidden(isOn);
    m_black->hide();
}

void Remote::blank()
{
    m_stage.playback().pause();
    m_black->setGeometry(m_window.rect());
    m_black->show();
    m_black->raise();
    setPointerHidden(true);
}

bool Remote::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove && watched->isWindowType()) {
        setPointerHidden(false);
        m_pointerIdle.start();
    }
    const auto* receiver = qobject_cast<QWidget*>(watched);
    if (!receiver || receiver->window() != &m_window) {
        return false;
    }
    if (!m_black->isHidden()) {
        return takeWhileBlank(*event);
    }
    return (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) &&
           takeKey(*receiver, static_cast<QKeyEvent&>(*event));
}

bool Remote::takeWhileBlank(QEvent& event)
{
    switch (event.type()) {
    case QEvent::Resize: m_black->setGeometry(m_window.rect()); return false;
    case QEvent::ShortcutOverride: event.accept(); return true;
    case QEvent::MouseButtonPress: m_black->hide(); return true;
    case QEvent::KeyPress: {
        // A remote's Shift+F5 is one press, and so is a B that is held down.
        const auto& key = static_cast<QKeyEvent&>(event);
        m_black->setVisible(key.isAutoRepeat() || isModifierKey(key.key()));
        return true;
    }
    default: return false;
    }
}

bool Remote::takeKey(const QWidget& receiver, const QKeyEvent& key)
{
    if (key.type() == QEvent::ShortcutOverride) {
        emit used();
        // No text field gets to claim these from the Playback menu.
        return key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown;
    }
    // A key press comes up to the window only if every widget on its way has passed it by.
    const bool isUnclaimed = &receiver == &m_window;
    if (key.key() == Qt::Key_Escape && isUnclaimed && !key.isAutoRepeat()) {
        emit escaped();
        return true;
    }
    const auto* picture = qobject_cast<const PaintedView*>(&receiver);
    if ((key.key() == Qt::Key_Up || key.key() == Qt::Key_Down) &&
        (isUnclaimed || (picture && !picture->focusedTarget()))) {
        Playback& playback = m_stage.playback();
        key.key() == Qt::Key_Down ? playback.stepForward() : playback.stepBack();
        return true;
    }
    return false;
}

void Remote::setPointerHidden(bool isHidden)
{
    if (std::exchange(m_isPointerHidden, isHidden) != isHidden) {
        isHidden ? QApplication::setOverrideCursor(Qt::BlankCursor)
                 : QApplication::restoreOverrideCursor();
    }
}

} // namespace rollscope::app
