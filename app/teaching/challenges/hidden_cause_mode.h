#pragma once

#include <QAction>
#include <QDockWidget>
#include <QPointer>

namespace rollscope::app {

class Stage;

/// While this object exists, the window shows only what a real cluster would: the Pods view and
/// kubectl.
class CauseCurtain {
public:
    explicit CauseCurtain(Stage& stage);
    ~CauseCurtain();
    CauseCurtain(const CauseCurtain&) = delete;
    CauseCurtain& operator=(const CauseCurtain&) = delete;

    /// Opens the console, enlarged into the space of the hidden explanation. Returns the widget to
    /// focus.
    QWidget* openConsole() const;

private:
    QDockWidget& console() const;
    void withdrawAllButHarmless(const QList<QAction*>& actions);

    Stage& m_stage;
    QList<QPointer<QAction>> m_withdrawn;
};

} // namespace rollscope::app
