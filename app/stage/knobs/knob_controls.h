#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSlider>

// Controls for the scrolling knobs panel. They ignore the wheel, and while they have the focus they
// override the window's arrow key shortcuts.
namespace rollscope::app {

/// A slider whose handle jumps to the click.
class KnobSlider : public QSlider {
public:
    KnobSlider();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
};

class KnobComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override;
};

/// A text field. Undo and Redo go to the document unless it has uncommitted text, which Escape
/// discards.
class KnobField : public QLineEdit {
    Q_OBJECT

public:
    KnobField(const QString& accessibleName, const char* role);

    /// Keeps uncommitted text, unless `shown` is empty.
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
