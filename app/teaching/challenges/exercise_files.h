#pragma once

#include "app/teaching/interview/exercise_panel.h"
#include "model/teaching/interview/challenge.h"
#include "model/teaching/interview/walkthrough.h"

// The files of interview/, which are compiled in. Each function throws InputError for a bad one.

namespace rollscope::app {

/// The walkthroughs or the challenges, in the order of interview/contents.yaml.
std::vector<Exercise> listedExercises(ExerciseKind kind);

/// It plays the scenarios that it quotes.
Walkthrough loadWalkthrough(const std::string& id);
Document builtInScenario(const std::string& name);

Challenge loadChallenge(const std::string& id);

/// Those of interview/, which are compiled in.
ExerciseSources walkthroughsAndChallenges();

} // namespace rollscope::app
