#pragma once

#include "model/kubernetes/cluster/command.h"
#include "model/teaching/interview/challenge.h"

#include <span>

namespace rollscope::teaching {

/// A command that the user ran in a challenge.
struct RanCommand {
    Command command;         ///< the output of an edit is the text that the editor showed
    Time endedAt = 0s;       ///< in the cluster
    Duration spent = 0s;     ///< real time since the challenge began
    bool followsFix = false; ///< it was typed when the fix had already been made
};

/// What the user did in a challenge.
struct ChallengeAttempt {
    std::vector<RanCommand> commands;
    int changes = 0;               ///< by any means, including those that were undone
    Duration spent = 0s;           ///< real time until the fix was made
    bool isCommandRunning = false; ///< the last of the commands has not ended
};

struct DebriefLine {
    std::string label;
    std::string text;
    bool isGood = true;
};

struct Debrief {
    std::vector<DebriefLine> lines;
    /// For each step of the sample solution, whether the user did the like.
    std::vector<bool> wasDone;
};

/// Reviews a solved challenge. `shownAt` is that of its verdict.
Debrief debriefOf(const Challenge& challenge, const Trace& played, Time shownAt,
                  const ChallengeAttempt& work);

} // namespace rollscope::teaching
