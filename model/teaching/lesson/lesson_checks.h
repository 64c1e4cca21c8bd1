#pragma once

#include "model/teaching/lesson/narrator.h"

#include <vector>

namespace rollscope::teaching {

/// Warnings for the author of the story's lesson, each at its line: parts that do not apply to this
/// run, highlights and labels that match nothing, and captions that are too long.
std::vector<Problem> lessonWarnings(const Story& story);

/// Those about the chapters alone.
std::vector<Problem> chapterWarnings(std::span<const Chapter> chapters, LessonEvaluator& evaluator);

} // namespace rollscope::teaching
