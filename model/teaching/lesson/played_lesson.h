#pragma once

#include "model/explanation/story/story.h"
#include "model/teaching/lesson/narrator.h"

namespace rollscope::teaching {

struct PlayedChapter {
    std::size_t index = 0;           ///< among the lesson's, as written
    std::optional<std::size_t> step; ///< nothing if its event is not in the run
    std::string title;               ///< a figure without a value reads "…"
    bool titleRevealsEnding = false; ///< by a figure in it, or by the chapter's condition
    FilledText text;                 ///< also says if the chapter no longer applies
    std::optional<ViewKind> view;
    std::optional<int> track;
};

struct PlayedQuestion {
    /// The step that it is asked before, so never 0; nothing if its event is not in the run.
    std::optional<std::size_t> step;
    FilledText ask; ///< also says if the question no longer applies
    std::vector<std::string> choices;
    std::size_t right = 0;
    std::string why;
    bool asksForBounds = false; ///< the rollout's limits on screen could reveal the answer
    std::optional<ViewKind> view;
    std::optional<int> track;
};

/// A lesson evaluated against one run, as plain text.
struct PlayedLesson {
    /// Sorted by step. A chapter that is not in the run follows the one written before it.
    std::vector<PlayedChapter> chapters;
    std::vector<PlayedQuestion> questions; ///< sorted in the same way
    std::vector<FilledText> remember;
};

/// A chapter's heading. If the chapter no longer applies, says so and quotes the title.
std::string chapterHeading(const PlayedLesson& lesson, std::size_t chapter, bool hidesOutcome);

/// Evaluates the story's lesson. Capacity figures may simulate a track again. Throws Cancelled.
PlayedLesson playLesson(const Story& story, const std::stop_token& stop = {});
/// Evaluates a lesson other than the story's own.
PlayedLesson playLesson(const Lesson& lesson, LessonEvaluator& evaluator);

/// A warning for each part of the story's lesson that does not apply to this run, at its line.
std::vector<Problem> inapplicableLessonParts(const Story& story);

} // namespace rollscope::teaching
