#include "app/challenges/sources.h"

#include "app/challenges/challenge_panel.h"
#include "app/challenges/exercise_files.h"
#include "app/challenges/walkthrough_panel.h"

namespace rollscope {

std::vector<Exercise> WalkthroughSource::exercises() const
{
    return listedExercises(kind());
}

ExercisePanel* WalkthroughSource::makePanel(const Exercise& exercise, ExerciseHost& host) const
{
    return new WalkthroughPanel(loadWalkthrough(exercise.id), host);
}

std::vector<SheetEntry> WalkthroughSource::revisionEntries() const
{
    std::vector<SheetEntry> entries;
    for (const Exercise& exercise : exercises()) {
        entries.push_back(sheetEntryOf(loadWalkthrough(exercise.id)));
    }
    return entries;
}

std::vector<Exercise> ChallengeSource::exercises() const
{
    return listedExercises(kind());
}

ExercisePanel* ChallengeSource::makePanel(const Exercise& exercise, ExerciseHost& host) const
{
    return new ChallengePanel(loadChallenge(exercise.id), host);
}

} // namespace rollscope
