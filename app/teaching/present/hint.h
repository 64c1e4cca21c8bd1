#pragma once

#include <QLabel>
#include <QTimer>

namespace rollscope::app {

/// A short message shown over the top of a window for a few seconds.
class Hint : public QLabel {
public:
    explicit Hint(QWidget* window);

    void say(const QString& line);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QTimer m_stay;
};

} // namespace rollscope::app
