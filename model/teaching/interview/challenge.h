#pragma once

#include "model/explanation/story/story.h"
#include "model/input/document.h"
#include "model/input/lesson.h"
#include "model/teaching/drills/exercise.h"

#include <string>
#include <vector>

namespace rollscope::teaching {

/// One line of a challenge's checklist.
struct ChallengeGoal {
    std::string text;
    Claim claim;
};

/// A sample solution. It is not used to judge the user's answer.
struct Solution {
    std::string text;
    std::vector<Member> settings;      ///< workload fields to set, by dotted path
    std::vector<std::string> commands; ///< run once the given run has ended
};

struct Challenge {
    std::string title;
    std::string brief;
    Document document;
    bool hidesCause = false;
    ViewKind view = ViewKind::Pods;

    std::string requiredImage; ///< the image that every replica must serve at the end; may be empty
    std::string requiredImageText; ///< the checklist's text for that goal
    std::vector<std::string> neededEnv;
    std::vector<ChallengeGoal> goal;

    std::vector<std::string> hints; ///< at least one, the least revealing first
    Solution solution;
    std::string remember;
};

/// Throws InputError.
Challenge readChallenge(const std::shared_ptr<const SourceText>& source, Document scenario);

/// The challenge's scenario with a solution applied. `given` is the run of the unchanged scenario.
Document solvedDocument(const Challenge& challenge, const Solution& solution, const Story& given);

/// The solution's YAML settings and commands, one for each line.
std::vector<std::string> solutionLines(const Solution& solution);

SheetEntry sheetEntryOf(const Challenge& challenge);

} // namespace rollscope::teaching
