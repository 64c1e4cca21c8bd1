#pragma once

#include "app/interview/exercise_source.h"

namespace rollscope {

/// Those of interview/, which are compiled in.
ExerciseSources walkthroughsAndChallenges();

} // namespace rollscope
