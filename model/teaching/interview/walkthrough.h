#pragma once

#include "model/explanation/story/story.h"
#include "model/teaching/drills/exercise.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::teaching {

/// The step of a built-in scenario that demonstrates a sentence.
struct Demonstration {
    std::string scenario;
    std::size_t step = 0;
    int track = 0;
    ViewKind view = ViewKind::Pods;
    std::optional<std::size_t> part; ///< of a scheduling attempt: filter, score or bind
};

/// A sentence of an answer, with its numbers filled in from the run.
struct AnswerSentence {
    std::string text;
    std::optional<Demonstration> demonstration;
};

struct FollowUp {
    std::string question;
    AnswerSentence answer;
};

/// A question that interviewers ask, and how to answer it in thirty seconds.
struct Walkthrough {
    std::string question;
    std::vector<AnswerSentence> answer; ///< never empty, and each has a demonstration
    std::vector<FollowUp> followUps;
    std::vector<std::string> traps;
};

/// The run of a built-in scenario, by its name.
using StoryFinder = std::function<const Story&(const std::string& name)>;

/// Throws InputError, also for a sentence whose event or number is not in its run.
Walkthrough readWalkthrough(const std::shared_ptr<const SourceText>& source,
                            const StoryFinder& findStory);

SheetEntry sheetEntryOf(const Walkthrough& walkthrough);

} // namespace rollscope::teaching
