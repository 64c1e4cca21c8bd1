#pragma once

#include "model/base/layers.h"

#include <string>
#include <vector>

namespace rollscope::teaching {

enum class ExerciseKind { Walkthrough, Drill, Challenge };

/// A walkthrough, drill or challenge, as listed in interview practice.
struct Exercise {
    ExerciseKind kind = ExerciseKind::Walkthrough;
    std::string id; ///< unique within its kind; saved in progress files, so it must not change
    std::string title;
    std::string summary;  ///< shown on its card; must not reveal the answer
    int earlierTries = 0; ///< of a drill to revisit, which then has other numbers
};

enum class ExerciseResult { Missed, WithHints, Right };

/// One exercise on the printed answer sheet, as plain text. Any part may be empty.
struct AnswerSheetEntry {
    std::string title;
    std::string question;
    std::string given;              ///< the user's own answer
    std::string answer;             ///< the right one
    std::vector<std::string> notes; ///< calculation, follow-ups and traps, a paragraph each
};

} // namespace rollscope::teaching
