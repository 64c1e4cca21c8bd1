#pragma once

#include "model/explanation/wording/step_topic.h"
#include "model/input/lesson.h"
#include "model/teaching/lesson/narrator.h"

namespace rollscope::teaching {

/// Wrong answers: those that the question lists, then its own formula in the other tracks. May
/// include duplicates or the right answer.
std::vector<FigureValue> temptingValues(const LessonQuestion& question, Narrator& narrator,
                                        const CueSpot& spot);

/// Numbers near the right answer. `seed` decides how many of the first three are smaller.
std::vector<double> nearbyNumbers(const FigureValue& right, std::size_t seed);

/// Other possible values of a text figure: other nodes, versions, outcomes or histories.
std::vector<std::string> otherWords(const Formula& formula, const std::string& right,
                                    const Story& story, const CueSpot& spot);

/// Plausible headlines that are not true at this step's time, the most plausible first.
std::vector<std::string> wrongHeadlines(const Story& story, std::size_t step,
                                        const std::string& right);

std::optional<StepTopic> topicOfStep(const Story& story, std::size_t step);

} // namespace rollscope::teaching
