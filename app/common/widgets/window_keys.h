#pragma once

#include <QCoreApplication>
#include <QKeyEvent>

// Keys that a text field would take for itself, and that belong to the window's menus.

namespace rollscope::app {

inline bool isUndoOrRedo(const QKeyEvent& press)
{
    return press.matches(QKeySequence::Undo) || press.matches(QKeySequence::Redo);
}

/// On X11 every text field would edit with Ctrl+E and Ctrl+K, as Emacs does. While this lives,
/// they open their docks instead.
class DockKeys : public QObject {
public:
    explicit DockKeys(QObject* parent) : QObject(parent) { qApp->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const auto* press = static_cast<QKeyEvent*>(event);
        return press->modifiers() == Qt::ControlModifier &&
               (press->key() == Qt::Key_E || press->key() == Qt::Key_K);
    }
};

} // namespace rollscope::app
