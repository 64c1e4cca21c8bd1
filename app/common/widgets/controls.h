#pragma once

#include <QLabel>
#include <QPushButton>

namespace rollscope::app {

// Ordinary widgets with a role of the style sheet. None takes a user's text for markup.

/// Return presses it, since Space is Play. Only the keyboard gives it the focus.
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

} // namespace rollscope::app
