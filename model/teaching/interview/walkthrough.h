#pragma once

#include "model/explanation/story/story.h"
#include "model/teaching/drills/exercise.h"
#include "model/teaching/lesson/played_lesson.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace rollscope::teaching {

/// A sentence of an answer, with its numbers filled in from the run.
struct AnswerSentence {
    std::string text;
    /// The built-in scenario that demonstrates it; empty if it has no picture of its own.
    std::string scenario;
    /// Without a scenario, it has only its caption.
    PlayedChapter chapter;
};

struct FollowUp {
    std::string question;
    AnswerSentence answer;
};

/// A question that interviewers ask, and how to answer it in thirty seconds.
struct Walkthrough {
    std::string question;
    std::vector<AnswerSentence> answer; ///< never empty, and each has a scenario
    std::vector<FollowUp> followUps;
    std::vector<std::string> traps;
};

/// The run of a built-in scenario, by its name.
using StoryFinder = std::function<const Story&(const std::string& name)>;

/// Throws InputError, also for a sentence whose event or number is not in its run.
Walkthrough readWalkthrough(const std::shared_ptr<const SourceText>& source,
                            const StoryFinder& findStory);

AnswerSheetEntry sheetEntryOf(const Walkthrough& walkthrough);

} // namespace rollscope::teaching
