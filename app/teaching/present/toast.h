#pragma once

#include <QLabel>
#include <QTimer>

namespace rollscope::app {

/// A short message shown over a window for a few seconds.
class Toast : public QLabel {
public:
    explicit Toast(QWidget* window);

    void showMessage(const QString& line);
    /// Covers the whole window, to mark the start of a lesson.
    void showTitle(const QString& title);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void present(const QString& line, bool isTitle);
    void reposition();

    bool m_isTitle = false;
    QTimer m_hideTimer;
};

} // namespace rollscope::app
