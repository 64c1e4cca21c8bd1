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
    LessonText text; ///< the caption; its `when` applies to the whole chapter
    std::optional<ViewTab> tab;
};

/// A question for the learner. It holds a formula for the answer, never the answer's value.
struct LessonQuestion {
    struct NextStep {};

    Cue cue;        ///< the question is asked just before this position
    LessonText ask; ///< its `when` applies to the whole question
    std::variant<NextStep, Placeholder, Condition> answer;
    std::vector<Formula> wrong; ///< plausible wrong answers
    LessonText why;
};

struct Lesson {
    std::string question;
    std::vector<Chapter> chapters;
    std::vector<LessonQuestion> predict;
    std::vector<LessonText> remember;
};

} // namespace rollscope::input
