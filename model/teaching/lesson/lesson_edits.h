#pragma once

#include "model/explanation/story/story.h"
#include "model/input/document.h"
#include "model/input/lesson.h"

namespace rollscope::teaching {

enum class LessonPart { Chapter, Question };

/// Positions that refer to a step and survive edits, the best first. Pods are identified by
/// version.
std::vector<LessonPosition> lessonPositionsOfStep(const Story& story, std::size_t step);

/// A chapter or a question as a teacher types it. Empty texts are left out.
struct LessonDraft {
    LessonPart part = LessonPart::Chapter;
    LessonPosition lessonPosition;
    std::string heading; ///< `title`, or `ask`
    std::string text;    ///< `text`, or `why`
    std::string answer;
    std::string when;
};

/// Parses the draft as a lesson with only that chapter or question.
Lesson lessonOfDraft(const LessonDraft& draft, const Story& story, Problems& problems);

/// Inserts the draft into the document's lesson, in step order. Throws InputError if it cannot be
/// written.
Document withLessonPart(const Document& document, const Story& story, const LessonDraft& draft);

} // namespace rollscope::teaching
