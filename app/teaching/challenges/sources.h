#pragma once

#include "app/teaching/interview/exercise_source.h"

namespace rollscope::app {

/// Those of interview/, which are compiled in.
ExerciseSources walkthroughsAndChallenges();

} // namespace rollscope::app
