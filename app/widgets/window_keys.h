#pragma once

#include <QKeyEvent>

// Keys that a text field would take for itself, and that belong to the window's menus.

namespace rollscope {

inline bool isUndoOrRedo(const QKeyEvent& press)
{
    return press.matches(QKeySequence::Undo) || press.matches(QKeySequence::Redo);
}

/// On X11 a field would edit with Ctrl+E and Ctrl+K, as Emacs does.
inline bool togglesDock(const QKeyEvent& press)
{
    return press.modifiers() == Qt::ControlModifier &&
           (press.key() == Qt::Key_E || press.key() == Qt::Key_K);
}

} // namespace rollscope
