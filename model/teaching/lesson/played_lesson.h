#pragma once

#include "model/teaching/lesson/narrator.h"

namespace rollscope::teaching {

struct PlayedChapter {
    std::size_t index = 0;           ///< among the lesson's, as written
    std::optional<std::size_t> step; ///< nothing if its event is not in the run
    std::string title;               ///< a figure without a value reads "…"
    bool titleForetells = false;     ///< by a figure in it, or by the chapter's condition
    FilledText text;                 ///< it has a lapse whenever the chapter no longer applies
    std::optional<ViewKind> view;
    std::optional<int> track;
};

struct PlayedQuestion {
    /// The step that it is asked before, so never 0; nothing if its event is not in the run.
    std::optional<std::size_t> step;
    FilledText ask; ///< it has a lapse whenever the question no longer applies
    std::vector<std::string> choices;
    std::size_t right = 0;
    std::string why;
    bool asksForBounds = false; ///< a floor or a ceiling in sight could be its answer
    std::optional<ViewKind> view;
    std::optional<int> track;
};

/// A scenario's lesson as one run tells it. All of it is plain text.
struct PlayedLesson {
    /// By step; one that is not in the run follows the one written before it.
    std::vector<PlayedChapter> chapters;
    std::vector<PlayedQuestion> questions; ///< likewise
    std::vector<FilledText> remember;
};

/// What stands over a chapter. One that no longer applies quotes its title, and claims nothing.
std::string chapterHeading(const PlayedLesson& lesson, std::size_t chapter, bool hidesTheEnd);

/// A figure of the budget may play a track again. Throws Cancelled.
PlayedLesson playLesson(const Story& story, const std::stop_token& stop = {});
/// Another lesson than the story's own.
PlayedLesson playLesson(const Lesson& lesson, Narrator& narrator);

} // namespace rollscope::teaching
