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
    Assertion claim;
};

/// One command of a sample solution.
struct SolutionStep {
    enum class Purpose { Look, Fix, Verify };

    Purpose purpose = Purpose::Fix;
    std::string line; ///< the word POD stands for the newest Pod
    std::string why{};
    std::vector<std::string> shows{}; ///< output with any of these has the same evidence
    std::string from{};               ///< for `kubectl edit`, the text to replace
    std::string to{};

    /// The editor's text with the replacement made. Its later lines are indented like the first.
    std::string edited(std::string text) const;
};

/// A sample solution. It is not used to judge the user's answer.
struct Solution {
    std::string text;
    std::vector<Member> settings;    ///< workload fields to set, by dotted path
    std::vector<SolutionStep> steps; ///< typed from the hand-over on
};

struct Challenge {
    std::string title;
    std::string brief;
    Document document;
    bool hidesCause = false;
    Time handOver = 0s; ///< when the user takes over
    ViewKind view = ViewKind::Cluster;

    std::string requiredImage; ///< the image that every replica must serve at the end; may be empty
    std::string requiredImageText; ///< the checklist's text for that goal
    std::vector<ChallengeGoal> goal;

    std::vector<std::string> hints; ///< at least one, the least revealing first
    Solution solution;
    std::string remember;
};

/// Throws InputError.
Challenge readChallenge(const std::shared_ptr<const SourceText>& source, Document scenario);

/// A step's line as it is typed, with the name of the Pod.
std::string typedLineOf(const SolutionStep& step, const Challenge& challenge, const Story& given);

/// The challenge's scenario with a solution applied. `given` is the run of the unchanged scenario.
Document solvedDocument(const Challenge& challenge, const Solution& solution, const Story& given);

/// The solution's YAML settings and commands, one for each line.
std::vector<std::string> solutionLines(const Solution& solution);

AnswerSheetEntry sheetEntryOf(const Challenge& challenge);

} // namespace rollscope::teaching
