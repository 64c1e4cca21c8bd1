#include "app/teaching/challenges/hidden_cause_mode.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/page/stage.h"

#include <QMenuBar>

#include <algorithm>

namespace rollscope::app {

namespace {

/// Whether an action is available while the cause is hidden. An allowed menu is kept whole; any
/// other menu keeps only its allowed items. There is no default, so each new id must be listed.
bool isAllowed(ActionId id) // NOLINT(readability-function-size): one line for each action
{
    switch (id) {
    case ActionId::New:
    case ActionId::PasteAsNew:
    case ActionId::Open:
    case ActionId::OpenFolder:
    case ActionId::RecentMenu:
    case ActionId::OpenRecent:
    case ActionId::BackToScenarios:
    case ActionId::Quit:
    case ActionId::Undo:
    case ActionId::Redo:
    case ActionId::PodsView:
    case ActionId::ZoomIn:
    case ActionId::ZoomOut:
    case ActionId::ResetZoom:
    case ActionId::ConsoleDock:
    case ActionId::Present:
    case ActionId::PresentingMenu:
    case ActionId::BlankScreen:
    case ActionId::LargerText:
    case ActionId::SmallerText:
    case ActionId::ResetTextSize:
    case ActionId::ResetWhatIfs:
    case ActionId::ThemeMenu:
    case ActionId::SetTheme:
    case ActionId::ReduceMotion:
    case ActionId::Play:
    case ActionId::Step:
    case ActionId::Back:
    case ActionId::NextEvent:
    case ActionId::PreviousEvent:
    case ActionId::FirstStep:
    case ActionId::LastStep:
    case ActionId::SpeedMenu:
    case ActionId::SetSpeed:
    case ActionId::HideFuture:
    case ActionId::InterviewMenu:
    case ActionId::InterviewPage:
    case ActionId::StartRound:
    case ActionId::DrillsMenu:
    case ActionId::StartDrills:
    case ActionId::EnterDrillCode:
    case ActionId::Revisit:
    case ActionId::NextExercise:
    case ActionId::RoundSummary:
    case ActionId::SaveAnswerSheet:
    case ActionId::SaveRevisionSheet:
    case ActionId::ResetProgress:
    case ActionId::HelpMenu:
    case ActionId::Legend:
    case ActionId::Glossary:
    case ActionId::Keys:
    case ActionId::About:
    case ActionId::Intervene: return true;
    case ActionId::FileMenu:
    case ActionId::AddCluster:
    case ActionId::Save:
    case ActionId::SaveAs:
    case ActionId::Revert:
    case ActionId::ExportMenu:
    case ActionId::Export:
    case ActionId::CopyImage:
    case ActionId::EditMenu:
    case ActionId::Find:
    case ActionId::ViewMenu:
    case ActionId::SchedulerView:
    case ActionId::CapacityView:
    case ActionId::TrafficView:
    case ActionId::HistoryView:
    case ActionId::StepsDock:
    case ActionId::EditorDock:
    case ActionId::InspectorDock:
    case ActionId::KnobsDock:
    case ActionId::ResetLayout:
    case ActionId::PlaybackMenu:
    case ActionId::Fork:
    case ActionId::LessonMenu:
    case ActionId::PreviousChapter:
    case ActionId::NextChapter:
    case ActionId::ChaptersMenu:
    case ActionId::GoToChapter:
    case ActionId::Predict:
    case ActionId::ShowLesson:
    case ActionId::AddChapter:
    case ActionId::AddQuestion:
    case ActionId::CourseMenu:
    case ActionId::NextLesson:
    case ActionId::PreviousLesson:
    case ActionId::LessonsMenu:
    case ActionId::GoToLesson: break;
    }
    return false;
}

bool isOffered(const QAction* action)
{
    return action->isVisible() && !action->isSeparator();
}

} // namespace

HiddenCauseMode::HiddenCauseMode(Stage& stage) : m_stage(stage)
{
    stage.views().showView(ViewKind::Pods);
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
