#pragma once

#include <QAction>
#include <QPointer>
#include <QWidget>

namespace rollscope::app {

class Stage;

/// While this object exists, the window shows only what a real cluster would: the Pods view and
/// kubectl.
class HiddenCauseMode {
public:
    explicit HiddenCauseMode(Stage& stage);
    ~HiddenCauseMode();
    HiddenCauseMode(const HiddenCauseMode&) = delete;
    HiddenCauseMode& operator=(const HiddenCauseMode&) = delete;

    /// Opens the console, enlarged into the space of the hidden explanation. Returns the widget to
    /// focus.
    QWidget* openConsole() const;

private:
    void hideDisallowed(const QList<QAction*>& actions);

    Stage& m_stage;
    QList<QPointer<QAction>> m_hiddenActions;
};

} // namespace rollscope::app
