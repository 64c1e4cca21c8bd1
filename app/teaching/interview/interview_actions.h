#pragma once

#include <QMenu>

namespace rollscope::app {

/// The Interview menu. The page's buttons follow the same actions.
struct InterviewActions {
    explicit InterviewActions(QWidget* owner);

    QMenu* menu;
    QAction* page = menu->addAction("&Interview Page");
    QAction* round = menu->addAction("Twenty-Minute &Round", Qt::CTRL | Qt::Key_R);
    QMenu* drills = menu->addMenu("&Drills");
    QAction* code = menu->addAction("Drills from a &Code…");
    QAction* revisit = menu->addAction("Revisit What Was &Missed");
    QAction* next = menu->addAction("&Next Exercise", Qt::CTRL | Qt::Key_J);
    QAction* summary = menu->addAction("&Last Round's Summary");
    QAction* answerSheet = menu->addAction("Save the &Answer Sheet…");
    QAction* revisionSheet = menu->addAction("Save the Re&vision Sheet…");
    QAction* reset = menu->addAction("Reset &Progress…");
};

inline InterviewActions::InterviewActions(QWidget* owner) : menu(new QMenu("&Interview", owner))
{
    for (QAction* first : {next, summary, reset}) {
        menu->insertSeparator(first);
    }
    next->setAutoRepeat(false);
}

} // namespace rollscope::app
