#include "app/interview/exercise_source.h"

namespace rollscope {

ExerciseSources listedExerciseSources()
{
    ExerciseSources sources;
    return sources;
}

} // namespace rollscope
