#include "model/teaching/lesson/lapses.h"

#include "model/teaching/lesson/questions.h"

#include <fmt/format.h>

namespace rollscope::teaching {

std::vector<Problem> lessonLapses(const Story& story)
{
    std::vector<Problem> warnings;
    const auto check = [&](const char* part, const LessonText& written, const FilledText& filled) {
        if (!filled.applies()) {
            warnings.push_back(
                {written.place, fmt::format("this {} does not apply: {}", part, filled.lapse)});
        }
    };
    const Lesson& lesson = *story.scenario().lesson;
    Narrator narrator(story);
    for (const Chapter& chapter : lesson.chapters) {
        check("chapter", chapter.title,
              playLesson({.chapters = {chapter}}, narrator).chapters.front().text);
    }
    for (const LessonQuestion& question : lesson.predict) {
        check("question", question.ask, playQuestion(question, narrator).ask);
    }
    for (const LessonText& point : lesson.remember) {
        check("point to remember", point, narrator.fill(point, spotOfEnd(story)));
    }
    return warnings;
}

} // namespace rollscope::teaching
