#pragma once

#include "model/explanation/story/story.h"
#include "model/input/document.h"
#include "model/input/lesson_text.h"
#include "model/teaching/drills/exercise.h"

#include <string>
#include <vector>

namespace rollscope::teaching {

/// One line of a challenge's checklist.
struct GoalTerm {
    std::string text;
    Claim claim;
};

/// One answer that works. The verdict never looks at it.
struct Solution {
    std::string text;
    std::vector<Member> settings;      ///< of the Deployment as written, by dotted path
    std::vector<std::string> commands; ///< run once the given run has ended
};

struct Challenge {
    std::string title;
    std::string brief;
    Document document;
    bool hidesCause = false;
    ViewKind view = ViewKind::Pods;

    std::string ships;   ///< the image that every replica must serve at the end; may be empty
    std::string shipsAs; ///< how the checklist says that
    std::vector<std::string> neededEnv;
    std::vector<GoalTerm> goal;

    std::vector<std::string> hints; ///< at least one, the gentlest first
    Solution solution;
    std::string remember;
};

/// Throws InputError.
Challenge readChallenge(const std::shared_ptr<const SourceText>& source, Document scenario);

/// The challenge's own document with a solution applied. `given` is its run.
Document solvedDocument(const Challenge& challenge, const Solution& solution, const Story& given);

/// What to write or to type, a line each.
std::vector<std::string> solutionLines(const Solution& solution);

SheetEntry sheetEntryOf(const Challenge& challenge);

} // namespace rollscope::teaching
