#pragma once

#include <QAction>
#include <QMenu>

#include <optional>

namespace rollscope::app {

/// Identifies every action and menu, so that no code depends on a label. The items of a list that
/// is built at run time, such as the recent files, share one id.
enum class ActionId {
    // clang-format off
    FileMenu, New, PasteAsNew, Open, OpenFolder, RecentMenu, OpenRecent, AddCluster,
    Save, SaveAs, Revert, ExportMenu, Export, CopyImage, BackToScenarios, Quit,

    EditMenu, Undo, Redo, Find,

    ViewMenu, ClusterView, PodsView, SchedulerView, CapacityView, TrafficView, HistoryView,
    ZoomIn, ZoomOut, ResetZoom, StepsDock, EditorDock, InspectorDock, KnobsDock, ConsoleDock,
    FillConsole,
    Present, PresentingMenu, BlankScreen, LargerText, SmallerText, ResetTextSize, ResetWhatIfs,
    SwapScreens, ThemeMenu, SetTheme, ReduceMotion, ResetLayout,

    PlaybackMenu, Play, Next, Back, FirstStep, LastStep, NextStep, PreviousStep,
    NextEvent, PreviousEvent, Why, SpeedMenu, SetSpeed, HideFuture, Fork,

    LessonMenu, PreviousChapter, NextChapter, ChaptersMenu, GoToChapter, Predict, FollowLesson,
    LessonDock, AddChapter, AddQuestion,

    CourseMenu, NextLesson, PreviousLesson, LessonsMenu, GoToLesson, NewClass, EditClass,

    InterviewMenu, InterviewPage, StartRound, DrillsMenu, StartDrills, EnterDrillCode, Revisit,
    NextExercise, RoundSummary, SaveAnswerSheet, SaveRevisionSheet, ResetProgress,

    HelpMenu, Legend, Glossary, Keys, About,

    Intervene, InterveneBesideMenu, InterveneBeside, Inspect, // in the menus of a picture
    // clang-format on
};

/// Sets the id, and returns the action.
inline QAction* withId(ActionId id, QAction* action)
{
    action->setProperty("actionId", static_cast<int>(id));
    return action;
}

inline QMenu* withId(ActionId id, QMenu* menu)
{
    withId(id, menu->menuAction());
    return menu;
}

/// Empty for a separator or a heading.
inline std::optional<ActionId> idOf(const QAction& action)
{
    const QVariant id = action.property("actionId");
    return id.isValid() ? std::optional(static_cast<ActionId>(id.toInt())) : std::nullopt;
}

} // namespace rollscope::app
