#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSlider>

// Controls for a column that scrolls, in a window whose plain keys are shortcuts. The wheel passes
// through them, and while they have the focus the arrows are theirs.
namespace rollscope::app {

/// Its handle goes to wherever it is pressed.
class KnobSlider : public QSlider {
public:
    KnobSlider();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
};

class KnobMenu : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override;
};

/// Undo and redo are the document's, unless something is being typed. Escape gives that up.
class KnobField : public QLineEdit {
    Q_OBJECT

public:
    KnobField(const QString& accessibleName, const char* role);

    /// Leaves alone what is being typed, unless there is no longer anything to show.
    void showText(const QString& shown);

signals:
    /// On Return or on leaving, if it was changed.
    void entered(const QString& text);
    /// By Up or Down, unless something has been typed.
    void nudged(int notches);

protected:
    bool event(QEvent* event) override;

private:
    QString m_shown;
};

} // namespace rollscope::app
