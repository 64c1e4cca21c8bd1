#pragma once

#include "model/explanation/report/run_report.h"
#include "model/explanation/story/caption.h"
#include "model/explanation/story/story.h"
#include "model/teaching/lesson/chapter_display.h"
#include "model/teaching/lesson/narrator.h"

#include <memory>

namespace rollscope::teaching {

/// A chapter in one run. It rests at its position, and its caption is true of the picture there.
struct PlayedChapter {
    /// Among the lesson's chapters as written. Nothing for one that playLesson added.
    std::optional<std::size_t> index;
    Position position;
    std::size_t step = 0; ///< the last one that has been played at `position`
    Caption caption;
    /// If the model's caption has replaced the author's, the reason as a clause. It is for the
    /// author, and never shown to a class.
    std::string whyReplaced;
    std::string notes;                             ///< for the speaker
    std::shared_ptr<const ChapterDisplay> display; ///< never null
    bool isClosing = false; ///< shows the comparison and PlayedLesson::remember instead of a view

    std::string title() const { return plainText(caption.headline); }
    std::string text() const { return plainText(caption.text); }
};

struct PlayedQuestion {
    /// The step that it is asked before, so never 0; nothing if its event is not in the run.
    std::optional<std::size_t> step;
    /// It is asked before the movement to this chapter, so at the one before. Never 0, unless the
    /// lesson has no chapters.
    std::size_t chapter = 0;
    FilledText ask; ///< also says if the question does not apply
    std::vector<std::string> choices;
    std::size_t right = 0;
    std::string why;
    bool asksForBounds = false; ///< the rollout's limits on screen could reveal the answer
    std::optional<ViewKind> view;
    std::optional<int> track;
};

/// A lesson evaluated against one run. What does not apply to the run is left out.
struct PlayedLesson {
    /// In order of position, with the closing chapter last. Empty if the lesson has no chapters.
    std::vector<PlayedChapter> chapters;
    std::vector<PlayedQuestion> questions; ///< in order
    std::vector<FilledText> remember;
};

/// Evaluates the story's lesson. Capacity figures may simulate a track again. Throws Cancelled.
PlayedLesson playLesson(const Story& story, const std::stop_token& stop = {});
/// Evaluates a lesson other than the story's own.
PlayedLesson playLesson(const Lesson& lesson, LessonEvaluator& evaluator);

/// Whether a chapter uses a key that directs the picture, which lessons from 0.1.0 do not have.
bool usesDisplayKeys(std::span<const Chapter> written);

/// The chapters, each with the view, parts and tracks that it keeps from the one written before.
std::vector<Chapter> withInheritedDisplayKeys(std::span<const Chapter> written);

/// Evaluates one chapter by itself. Nothing if its position is not in the run.
std::optional<PlayedChapter> playChapter(const Chapter& chapter, LessonEvaluator& evaluator);

/// Numbers the displays, and keeps room in each for the parts of the others like it.
void numberDisplaysAndReserveParts(std::vector<PlayedChapter>& chapters);

/// The last chapter that rests at or before a position; nothing before the first.
std::optional<std::size_t> chapterAt(const PlayedLesson& lesson, const Position& position);

/// The presses of PageDown from the first chapter to the last. A question adds one.
std::size_t pageDownCount(const PlayedLesson& lesson);

/// About how long it takes to give the lesson to a class. 0 if it has no chapters.
int lessonMinutes(const Lesson& lesson);

/// The chapters for `run --json`.
std::vector<ReportedChapter> reportedChapters(const PlayedLesson& lesson);

} // namespace rollscope::teaching
