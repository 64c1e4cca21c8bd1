#pragma once

#include "model/explanation/story/story.h"
#include "model/input/cue.h"
#include "model/input/document.h"
#include "model/input/lesson.h"

namespace rollscope::teaching {

enum class LessonPart { Chapter, Question };

/// Ways to name a step that outlive an edit, the most telling first. A Pod goes by its version.
std::vector<Cue> cuesOfStep(const Story& story, std::size_t step);

/// A chapter or a question as a teacher types it. Empty texts are left out.
struct LessonDraft {
    LessonPart part = LessonPart::Chapter;
    Cue cue;
    std::string heading; ///< `title`, or `ask`
    std::string text;    ///< `text`, or `why`
    std::string answer;
    std::string when;
};

/// A lesson of that part alone, read as it would be from a file.
Lesson lessonOfDraft(const LessonDraft& draft, const Story& story, Problems& problems);

/// With the part among the others of its kind, in the order of the story's steps.
/// Throws InputError if it cannot be written.
Document withLessonPart(const Document& document, const Story& story, const LessonDraft& draft);

} // namespace rollscope::teaching
