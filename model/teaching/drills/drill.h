#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/input/view_kind.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/drills/drill_code.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::teaching {

/// One given value of a drill: "maxSurge", "25%".
struct DrillFact {
    std::string label;
    std::string value;
};

struct DrillChoice {
    std::string text;
    std::string mistake; ///< the error behind this choice; empty for the right one

    bool isRight() const { return mistake.empty(); }
};

/// A question that can be solved by hand from its facts, and the scenario that shows the answer.
struct Drill {
    std::vector<DrillFact> facts;
    std::string question;
    std::vector<DrillChoice> choices;

    std::string why;
    std::vector<Working> arithmetic;
    Document document;
    std::size_t step = 0; ///< the step of the scenario that shows the answer
    ViewKind view = ViewKind::Pods;

    const DrillChoice& answer() const;
    SheetEntry sheetEntry(const DrillCode& code, std::optional<std::size_t> chosen) const;
};

Drill makeDrill(const DrillCode& code);

} // namespace rollscope::teaching
