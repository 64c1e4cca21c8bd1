#pragma once

#include "model/input/lesson.h"
#include "model/teaching/lesson/played_lesson.h"

namespace rollscope::teaching {

inline constexpr std::size_t mostChoices = 4;

/// Computes the right answer from the run, and puts it among wrong ones.
PlayedQuestion playQuestion(const LessonQuestion& question, LessonEvaluator& evaluator);

/// Generates "What happens next?" questions at the key steps, for a scenario that has none.
std::vector<PlayedQuestion> questionsAtKeySteps(const Story& story);

} // namespace rollscope::teaching
