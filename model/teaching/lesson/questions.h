#pragma once

#include "model/input/lesson.h"
#include "model/teaching/lesson/played_lesson.h"

namespace rollscope::teaching {

/// Computes the right answer from the run, and puts it among wrong ones. `shownStep` is on
/// screen while it is asked; by default, the step before its position.
PlayedQuestion playQuestion(const LessonQuestion& question, LessonEvaluator& evaluator,
                            std::optional<std::size_t> shownStep = std::nullopt);

/// Generates "What happens next?" questions at the key steps, for a scenario that has none.
std::vector<PlayedQuestion> questionsAtKeySteps(const Story& story);

} // namespace rollscope::teaching
