#pragma once

#include "model/explanation/wording/step_topic.h"
#include "model/input/lesson.h"
#include "model/teaching/lesson/narrator.h"

namespace rollscope::teaching {

// Each list has the most tempting first, and may hold repeats or the right answer.

/// Those that the question names, then its own answer in the other tracks.
std::vector<FigureValue> temptingValues(const LessonQuestion& question, Narrator& narrator,
                                        const CueSpot& spot);

/// The seed decides how many of the first three are smaller.
std::vector<double> nearbyNumbers(const FigureValue& right, std::size_t seed);

/// What else a figure of words could have read: other nodes, versions, outcomes or histories.
std::vector<std::string> otherWords(const Formula& formula, const std::string& right,
                                    const Story& story, const CueSpot& spot);

/// What people expect at a step, and does not happen in its instant. None tells of the future.
std::vector<std::string> wrongHeadlines(const Story& story, std::size_t step,
                                        const std::string& right);

std::optional<StepTopic> topicOfStep(const Story& story, std::size_t step);

} // namespace rollscope::teaching
