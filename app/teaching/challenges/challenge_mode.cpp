#include "app/teaching/challenges/challenge_mode.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/page/stage.h"

#include <QMenuBar>

#include <algorithm>
#include <array>

namespace rollscope::app {

namespace {

/// Whether an action is available while the cause is hidden. An allowed menu is kept whole; any
/// other menu keeps only its allowed items. A new action is hidden until it is listed here.
bool isAllowed(ActionId id)
{
    using enum ActionId;
    // clang-format off
    constexpr std::array allowed{
        New, PasteAsNew, Open, OpenFolder, RecentMenu, OpenRecent, BackToScenarios, Quit,
        Undo, Redo,
        ClusterView, PodsView, ZoomIn, ZoomOut, ResetZoom,
        ConsoleDock, FillConsole, Present, PresentingMenu, BlankScreen,
        LargerText, SmallerText, ResetTextSize, ResetWhatIfs, ThemeMenu, SetTheme, ReduceMotion,
        Play, Next, Back, FirstStep, LastStep, NextStep, PreviousStep, NextEvent, PreviousEvent,
        SpeedMenu, SetSpeed,
        InterviewMenu, HelpMenu, Intervene};
    // clang-format on
    return std::ranges::count(allowed, id) > 0;
}

bool isOffered(const QAction* action)
{
    return action->isVisible() && !action->isSeparator();
}

} // namespace

ChallengeMode::ChallengeMode(Stage& stage, bool hidesCause)
    : m_stage(stage), m_hidesCause(hidesCause)
{
    stage.views().showView(ViewKind::Cluster);
    stage.mode().set(&Mode::hidesCause, hidesCause);
    hideDisallowed(stage.window()->findChild<QMenuBar*>()->actions());
    if (hidesCause) {
        stage.docks().closeAll();
    }
}

ChallengeMode::~ChallengeMode()
{
    for (const QPointer<QAction>& action : m_hiddenActions) {
        if (action) {
            action->setVisible(true);
        }
    }
    if (m_checkedHideFuture) {
        m_checkedHideFuture->setChecked(false);
    }
    m_stage.mode().set(&Mode::hidesCause, false);
}

void ChallengeMode::hideFuture()
{
    for (const QPointer<QAction>& action : m_hiddenActions) {
        if (action && idOf(*action) == ActionId::HideFuture && !action->isChecked()) {
            action->setChecked(true);
            m_checkedHideFuture = action;
        }
    }
}

void ChallengeMode::hideDisallowed(const QList<QAction*>& actions)
{
    for (QAction* action : actions) {
        const std::optional<ActionId> id = idOf(*action);
        if (!isOffered(action) || (id && m_hidesCause && isAllowed(*id))) {
            continue;
        }
        if (const QMenu* menu = action->menu()) {
            hideDisallowed(menu->actions());
            if (std::ranges::any_of(menu->actions(), isOffered)) {
                continue;
            }
        }
        if (!m_hidesCause && id != ActionId::CapacityView) {
            continue;
        }
        // Qt disables an invisible action, even if its owner enables it later.
        action->setVisible(false);
        m_hiddenActions << action;
    }
}

} // namespace rollscope::app
