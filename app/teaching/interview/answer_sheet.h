#pragma once

#include "app/teaching/interview/exercise_panel.h"
#include "model/teaching/drills/round.h"

#include <QString>

#include <vector>

namespace rollscope::app {

struct AnswerSheet {
    struct Item {
        QString remark; ///< above its title: "Drill · Missed"
        SheetEntry entry;
    };

    QString title;
    QString subtitle;
    std::vector<Item> items;
};

AnswerSheet sheetOfRound(std::span<const ExerciseTurn> turns);
AnswerSheet revisionSheetOf(const ExerciseSources& sources);

/// As a PDF, all at once or not at all. Throws InputError if it cannot be written.
void saveSheet(const AnswerSheet& sheet, const QString& path);

} // namespace rollscope::app
