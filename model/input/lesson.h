#pragma once

#include "model/input/cue.h"
#include "model/input/lesson_text.h"

#include <string>
#include <variant>
#include <vector>

namespace rollscope::input {

struct Chapter {
    LessonText title;
    Cue cue;
    LessonText text; ///< what to look at; its condition is the whole chapter's
    std::optional<ViewTab> tab;
};

/// Something to predict. It holds how to compute its answer, and never the answer.
struct LessonQuestion {
    struct NextStep {};

    Cue cue;        ///< it is asked just before
    LessonText ask; ///< its condition is the whole question's
    std::variant<NextStep, Placeholder, Condition> answer;
    std::vector<Formula> wrong; ///< tempting answers
    LessonText why;
};

struct Lesson {
    std::string question;
    std::vector<Chapter> chapters;
    std::vector<LessonQuestion> predict;
    std::vector<LessonText> remember;
};

} // namespace rollscope::input
