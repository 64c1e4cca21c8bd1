#include "app/teaching/challenges/cause_curtain.h"

#include "app/stage/page/stage.h"

#include <QMenuBar>

#include <algorithm>

namespace rollscope::app {
namespace {

/// A menu or an item. Whatever is not named here is withdrawn, so a new feature gives nothing away
/// until someone has seen that it cannot.
bool isHarmless(const QAction& action)
{
    static const QStringList names{"New",
                                   "Paste as New",
                                   "Open",
                                   "Open Folder",
                                   "Open Recent",
                                   "Back to Scenarios",
                                   "Quit",
                                   "Pods",
                                   "Zoom In on Time",
                                   "Zoom Out",
                                   "Back",
                                   "Show the Whole Run",
                                   "kubectl",
                                   "Theme",
                                   "Reduce Motion",
                                   "Present",
                                   "Stop Presenting",
                                   "While Presenting",
                                   "Play",
                                   "Pause",
                                   "Step",
                                   "Next Event",
                                   "Previous Event",
                                   "First Step",
                                   "Last Step",
                                   "Speed",
                                   "Hide the Future",
                                   "Interview",
                                   "Help"};
    const QString name = action.iconText().remove("…");
    // These two go on to name the edit.
    return names.contains(name) || name.startsWith("Undo") || name.startsWith("Redo");
}

bool isOffered(const QAction* action)
{
    return action->isVisible() && !action->isSeparator();
}

} // namespace

CauseCurtain::CauseCurtain(Stage& stage) : m_stage(stage)
{
    stage.views().showView(ViewKind::Pods);
    stage.views().setHideCause(true);
    withdrawAllButHarmless(stage.window()->findChild<QMenuBar*>()->actions());
    stage.docks().closeAll();
}

CauseCurtain::~CauseCurtain()
{
    for (const QPointer<QAction>& action : m_withdrawn) {
        if (action) {
            action->setVisible(true);
        }
    }
    m_stage.views().setHideCause(false);
    m_stage.docks().resizeDocks({&console()}, {console().sizeHint().height()}, Qt::Vertical);
}

QWidget* CauseCurtain::openConsole() const
{
    console().show();
    m_stage.docks().resizeDocks({&console()}, {m_stage.height() * 9 / 20}, Qt::Vertical);
    return console().widget();
}

QDockWidget& CauseCurtain::console() const
{
    return *m_stage.findChild<QDockWidget*>("kubectl");
}

void CauseCurtain::withdrawAllButHarmless(const QList<QAction*>& actions)
{
    for (QAction* action : actions) {
        if (!isOffered(action) || isHarmless(*action)) {
            continue;
        }
        if (const QMenu* menu = action->menu()) {
            withdrawAllButHarmless(menu->actions());
            if (std::ranges::any_of(menu->actions(), isOffered)) {
                continue;
            }
        }
        // An action that is not visible is disabled too, whatever its owner says meanwhile.
        action->setVisible(false);
        m_withdrawn << action;
    }
}

} // namespace rollscope::app
