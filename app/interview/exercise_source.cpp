#include "app/interview/exercise_source.h"

#include "app/challenges/sources.h"

namespace rollscope {

ExerciseSources listedExerciseSources()
{
    ExerciseSources sources;
    sources.push_back(std::make_unique<WalkthroughSource>());
    sources.push_back(std::make_unique<ChallengeSource>());
    return sources;
}

} // namespace rollscope
