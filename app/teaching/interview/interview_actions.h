#pragma once

#include "app/common/widgets/action_id.h"

#include <QMenu>

namespace rollscope::app {

/// The Interview menu. The page's buttons follow the same actions.
struct InterviewActions {
    explicit InterviewActions(QWidget* owner);

    QMenu* menu;
    QAction* page = withId(ActionId::InterviewPage, menu->addAction("&Interview Page"));
    QAction* round =
        withId(ActionId::StartRound, menu->addAction("Twenty-Minute &Round", Qt::CTRL | Qt::Key_R));
    QMenu* drills = withId(ActionId::DrillsMenu, menu->addMenu("&Drills"));
    QAction* code = withId(ActionId::EnterDrillCode, menu->addAction("Drills from a &Code…"));
    QAction* revisit = withId(ActionId::Revisit, menu->addAction("Revisit What Was &Missed"));
    QAction* next =
        withId(ActionId::NextExercise, menu->addAction("&Next Exercise", Qt::CTRL | Qt::Key_J));
    QAction* summary = withId(ActionId::RoundSummary, menu->addAction("&Last Round's Summary"));
    QAction* answerSheet =
        withId(ActionId::SaveAnswerSheet, menu->addAction("Save the &Answer Sheet…"));
    QAction* revisionSheet =
        withId(ActionId::SaveRevisionSheet, menu->addAction("Save the Re&vision Sheet…"));
    QAction* reset = withId(ActionId::ResetProgress, menu->addAction("Reset &Progress…"));
};

inline InterviewActions::InterviewActions(QWidget* owner)
    : menu(withId(ActionId::InterviewMenu, new QMenu("&Interview", owner)))
{
    for (QAction* first : {next, summary, reset}) {
        menu->insertSeparator(first);
    }
    next->setAutoRepeat(false);
}

} // namespace rollscope::app
