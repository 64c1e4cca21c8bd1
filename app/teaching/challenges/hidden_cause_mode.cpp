#include "app/teaching/challenges/hidden_cause_mode.h"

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
        SpeedMenu, SetSpeed, HideFuture,
        InterviewMenu, HelpMenu, Intervene};
    // clang-format on
    return std::ranges::count(allowed, id) > 0;
}

bool isOffered(const QAction* action)
{
    return action->isVisible() && !action->isSeparator();
}

} // namespace

HiddenCauseMode::HiddenCauseMode(Stage& stage) : m_stage(stage)
{
    stage.views().showView(ViewKind::Cluster);
    stage.mode().set(&Mode::hidesCause, true);
    hideDisallowed(stage.window()->findChild<QMenuBar*>()->actions());
    stage.docks().closeAll();
}

HiddenCauseMode::~HiddenCauseMode()
{
    for (const QPointer<QAction>& action : m_hiddenActions) {
        if (action) {
            action->setVisible(true);
        }
    }
    m_stage.mode().set(&Mode::hidesCause, false);
    m_stage.docks().resizeDocks({&m_stage.console()}, {m_stage.console().sizeHint().height()},
                                Qt::Vertical);
}

QWidget* HiddenCauseMode::openConsole() const
{
    m_stage.console().show();
    m_stage.docks().resizeDocks({&m_stage.console()}, {m_stage.height() * 9 / 20}, Qt::Vertical);
    return m_stage.console().widget();
}

void HiddenCauseMode::hideDisallowed(const QList<QAction*>& actions)
{
    for (QAction* action : actions) {
        const std::optional<ActionId> id = idOf(*action);
        if (!isOffered(action) || (id && isAllowed(*id))) {
            continue;
        }
        if (const QMenu* menu = action->menu()) {
            hideDisallowed(menu->actions());
            if (std::ranges::any_of(menu->actions(), isOffered)) {
                continue;
            }
        }
        // Qt disables an invisible action, even if its owner enables it later.
        action->setVisible(false);
        m_hiddenActions << action;
    }
}

} // namespace rollscope::app
