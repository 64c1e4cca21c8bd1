#pragma once

#include "model/teaching/interview/challenge.h"
#include "model/teaching/interview/walkthrough.h"

// The files of interview/, which are compiled in. Each function throws InputError for a bad one.

namespace rollscope::app {

/// The walkthroughs or the challenges, in the order of interview/contents.yaml.
std::vector<Exercise> listedExercises(ExerciseKind kind);
/// Both kinds.
std::vector<Exercise> listedExercises();

/// Also simulates the scenarios that the walkthrough refers to.
Walkthrough loadWalkthrough(const std::string& id);
Document builtInScenario(const std::string& name);

/// A listed challenge, or the one that a ChallengeCode generates.
Challenge loadChallenge(const std::string& id);

} // namespace rollscope::app
