#pragma once

#include "app/common/widgets/look.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QWidget>

// Keys that a text field would take for itself, and that belong to the window's menus.

namespace rollscope::app {

// Basic widgets, styled by their `role` property. All show text as plain text, never as markup.

/// A button that is pressed with Return, because Space is the shortcut for Play. It takes the focus
/// only by Tab.
class Button : public QPushButton {
    Q_OBJECT

public:
    explicit Button(const QString& text, const char* role = "");

    /// Triggers an action, and follows its state. The tooltip gives the shortcut.
    void follow(QAction* action);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// One line that is elided when there is no room, with all of it in the tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role);

    void setLine(const QString& line);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

QLabel* plainLabel(const QString& text, const char* role = "");

/// For a button or a menu, where `&` would mark a mnemonic.
QString withLiteralAmpersands(QString text);

/// Reapplies the style sheet after a change to a property that its selectors use.
void restyle(QWidget& widget);

/// Sets the `role` property, and restyles the widget if it changed.
void setRole(QWidget& widget, const char* role);

/// Makes a screen reader announce the widget's accessible name, wherever the focus is.
void raiseAlert(QWidget& widget);

/// Scrolls the enclosing scroll areas to the widget, after pending layout changes.
void scrollIntoView(QWidget& widget);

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
