#pragma once

#include <QKeyEvent>
#include <QTimer>
#include <QWidget>

namespace rollscope::app {

class Stage;

/// The keys and the pointer while presenting. A remote's keys step wherever the focus is, a blank
/// screen swallows the key that ends it, and an idle pointer hides.
class Remote : public QObject {
    Q_OBJECT

public:
    Remote(QWidget& window, Stage& stage);
    ~Remote() override;

    void setOn(bool isOn);
    void blank();

signals:
    /// Esc, which nothing on the screen had a use for.
    void escaped();
    /// Any key.
    void used();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeWhileBlank(QEvent& event);
    bool takeKey(const QWidget& receiver, const QKeyEvent& key);
    void setPointerHidden(bool isHidden);

    QWidget& m_window;
    Stage& m_stage;
    QWidget* m_black;
    QTimer m_pointerIdle;
    bool m_isPointerHidden = false;
};

} // namespace rollscope::app
