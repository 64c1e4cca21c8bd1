#pragma once

#include "model/input/lesson.h"
#include "model/teaching/lesson/played_lesson.h"

namespace rollscope::teaching {

inline constexpr std::size_t mostChoices = 4;

/// Computes the right answer from the run, and puts it among wrong ones.
PlayedQuestion playQuestion(const LessonQuestion& question, Narrator& narrator);

/// "What happens next?" before the steps that decide a run, for a scenario that asks nothing.
std::vector<PlayedQuestion> questionsAtKeySteps(const Story& story);

} // namespace rollscope::teaching
