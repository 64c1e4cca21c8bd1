#pragma once

#include "app/interview/exercise_source.h"
#include "model/drills/round.h"

#include <QString>

#include <vector>

namespace rollscope {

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

} // namespace rollscope
