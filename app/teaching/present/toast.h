#pragma once

#include <QLabel>
#include <QTimer>

namespace rollscope::app {

/// A short message shown over the top of a window for a few seconds.
class Toast : public QLabel {
public:
    explicit Toast(QWidget* window);

    void showMessage(const QString& line);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void reposition();

    QTimer m_hideTimer;
};

} // namespace rollscope::app
