#include "app/teaching/interview/round_summary.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/teaching/interview/exercise_session.h"
#include "views/common/text.h"

#include <QBoxLayout>
#include <QGridLayout>

namespace rollscope::app {

RoundSummary::RoundSummary(std::span<const RoundExercise> turns, QAction* saveSheet,
                           QAction* newRound)
{
    auto* column = new QVBoxLayout(this);
    auto* lists = new QHBoxLayout;
    column->addLayout(lists, 1);
    lists->addLayout(makeList(turns, false), 1);
    lists->addLayout(makeList(turns, true), 1);

    auto* sheet = new Button("Save the Answer Sheet…", "primary");
    sheet->follow(saveSheet);
    auto* again = new Button("Another Round");
    again->follow(newRound);
    auto* buttons = new QHBoxLayout;
    column->insertLayout(0, buttons);
    buttons->addWidget(sheet);
    buttons->addWidget(again);
    buttons->addStretch();
    setFocusProxy(findChild<QPushButton*>());
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins({});
        layout()->setSpacing(look.px(14));
        for (QGridLayout* list : findChildren<QGridLayout*>()) {
            list->setContentsMargins(0, 0, look.px(24), 0);
        }
    });
}

QLayout* RoundSummary::makeList(std::span<const RoundExercise> turns, bool wentWell)
{
    auto* grid = new QGridLayout;
    grid->setSpacing(0);
    grid->addWidget(plainLabel(wentWell ? "Went well" : "To revisit", "title"), 0, 0, 1, 2);
    int row = 1;
    for (const RoundExercise& turn : turns) {
        if ((turn.result == ExerciseResult::Right) != wentWell) {
            continue;
        }
        const Exercise& exercise = turn.exercise;
        const QString name = exerciseName(exercise);
        grid->setRowMinimumHeight(row++, 8);
        auto* link = new Button(withLiteralAmpersands(name), "link");
        link->setAccessibleName(name);
        link->setStyleSheet("padding: 1px 3px; border-radius: 3px; font-weight: 600");
        link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        link->setToolTip(plainTip(name));
        connect(link, &Button::clicked, this,
                [this, exercise] { emit exerciseRequested(exercise); });
        const bool isMissed = turn.result == ExerciseResult::Missed;
        grid->addWidget(plainLabel(resultLabel(turn.result) + "  ", isMissed ? "harm" : "dim"), row,
                        0);
        grid->addWidget(link, row++, 1);
        auto* about = new ElidedLabel("dim");
        about->setLine(exerciseKindLabel(exercise.kind) + " · " + qt(exercise.summary));
        about->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* indented = new QHBoxLayout;
        indented->addSpacing(4);
        indented->addWidget(about);
        grid->addLayout(indented, row++, 1);
    }
    if (row == 1) {
        grid->addWidget(plainLabel("None.", "dim"), row++, 0, 1, 2);
    }
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(row, 1);
    return grid;
}

} // namespace rollscope::app
