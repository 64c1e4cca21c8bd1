#pragma once

#include "model/base/layers.h"

#include <string>
#include <vector>

namespace rollscope::teaching {

enum class ExerciseKind { Walkthrough, Drill, Challenge };

/// One thing to rehearse.
struct Exercise {
    ExerciseKind kind = ExerciseKind::Walkthrough;
    std::string id; ///< unique in its kind, and kept for ever: progress files hold it
    std::string title;
    std::string summary; ///< a sentence for its card, which gives nothing away
};

enum class ExerciseResult { Missed, WithHints, Right };

/// What the printed sheet says of one exercise. All of it is plain text, and any part may be empty.
struct SheetEntry {
    std::string title;
    std::string question;
    std::string given;              ///< the user's own answer
    std::string answer;             ///< the right one
    std::vector<std::string> notes; ///< working, follow-ups and traps, a paragraph each
};

} // namespace rollscope::teaching
