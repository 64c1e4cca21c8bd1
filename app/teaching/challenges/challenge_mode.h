#pragma once

#include <QAction>
#include <QPointer>

namespace rollscope::app {

class Stage;

/// While this object exists, the window withholds what would answer a challenge: the Capacity
/// view, with its table of trials, and for a hidden cause all that a real cluster would not show.
class ChallengeMode {
public:
    ChallengeMode(Stage& stage, bool hidesCause);
    ~ChallengeMode();
    ChallengeMode(const ChallengeMode&) = delete;
    ChallengeMode& operator=(const ChallengeMode&) = delete;

    /// Call once the run has opened, since opening a document may show its future.
    void hideFuture();

private:
    void hideDisallowed(const QList<QAction*>& actions);

    Stage& m_stage;
    bool m_hidesCause;
    QList<QPointer<QAction>> m_hiddenActions;
    QPointer<QAction> m_checkedHideFuture; ///< null if the user had checked it already
};

} // namespace rollscope::app
