#pragma once

#include <QAction>
#include <QDockWidget>
#include <QPointer>

namespace rollscope::app {

class Stage;

/// While it lives, the window shows no more than a real cluster would: the Pods, and kubectl.
class CauseCurtain {
public:
    explicit CauseCurtain(Stage& stage);
    ~CauseCurtain();
    CauseCurtain(const CauseCurtain&) = delete;
    CauseCurtain& operator=(const CauseCurtain&) = delete;

    /// With the height that the explanation has left free. Gives the widget to type into.
    QWidget* openConsole() const;

private:
    QDockWidget& console() const;
    void withdrawAllButHarmless(const QList<QAction*>& actions);

    Stage& m_stage;
    QList<QPointer<QAction>> m_withdrawn;
};

} // namespace rollscope::app
