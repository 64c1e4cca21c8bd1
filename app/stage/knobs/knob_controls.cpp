#include "app/stage/knobs/knob_controls.h"

#include "app/common/widgets/controls.h"
#include "app/stage/playback/view_stack.h"

#include <QStyle>

namespace rollscope::app {

KnobSlider::KnobSlider() : QSlider(Qt::Horizontal)
{
    setProperty("role", "knob");
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

bool KnobSlider::event(QEvent* event)
{
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return false;
    }
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home ||
                           key == Qt::Key_End);
        return event->isAccepted();
    }
    return QSlider::event(event);
}

void KnobSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        setSliderDown(true);
        mouseMoveEvent(event);
    }
}

void KnobSlider::mouseMoveEvent(QMouseEvent* event)
{
    if (isSliderDown()) {
        const int handle = height();
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(),
                                                 event->pos().x() - handle / 2, width() - handle));
    }
}

void KnobSlider::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    setSliderDown(false);
}

void KnobComboBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

KnobField::KnobField(const QString& accessibleName, const char* role)
{
    setProperty("role", role);
    setAccessibleName(accessibleName);
    setAcceptDrops(false); // a dropped file is for the window
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            const QString typed = text().trimmed();
            setText(m_shown);
            emit entered(typed);
        }
    });
}

void KnobField::showText(const QString& shown)
{
    m_shown = shown;
    if (shown.isEmpty() || (!isModified() && text() != shown)) {
        setText(shown);
        setCursorPosition(0);
    }
}

bool KnobField::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (!isModified() && isUndoOrRedo(*key)) {
            event->ignore();
            return false;
        }
        if ((key->key() == Qt::Key_Up || key->key() == Qt::Key_Down) && !isModified() &&
            event->type() == QEvent::KeyPress) {
            emit nudged(key->key() == Qt::Key_Up ? 1 : -1);
            return true;
        }
        if (key->key() == Qt::Key_Escape && event->type() == QEvent::KeyPress) {
            setText(m_shown);
            returnFocusToViews(*this);
            return true;
        }
    }
    return QLineEdit::event(event);
}

} // namespace rollscope::app
