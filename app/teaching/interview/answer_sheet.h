#pragma once

#include "model/teaching/drills/progress.h"

#include <QString>

#include <vector>

namespace rollscope::app {

struct AnswerSheet {
    struct Item {
        QString remark; ///< above its title: "Drill · Missed"
        AnswerSheetEntry entry;
    };

    QString title;
    QString subtitle;
    std::vector<Item> items;
};

AnswerSheet sheetOfRound(std::span<const RoundExercise> turns);
AnswerSheet revisionSheet();

/// Writes a PDF atomically. Throws InputError on failure.
void saveSheet(const AnswerSheet& sheet, const QString& path);

} // namespace rollscope::app
