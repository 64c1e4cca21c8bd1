#include "app/teaching/challenges/sources.h"

#include "app/teaching/challenges/challenge_panel.h"
#include "app/teaching/challenges/exercise_files.h"
#include "app/teaching/challenges/walkthrough_panel.h"

namespace rollscope::app {
namespace {

class WalkthroughSource : public ExerciseSource {
public:
    ExerciseKind kind() const override { return ExerciseKind::Walkthrough; }
    std::vector<Exercise> exercises() const override { return listedExercises(kind()); }

    ExercisePanel* makePanel(const Exercise& exercise, ExerciseHost& host) const override
    {
        return new WalkthroughPanel(loadWalkthrough(exercise.id), host);
    }

    std::vector<SheetEntry> revisionEntries() const override
    {
        std::vector<SheetEntry> entries;
        for (const Exercise& exercise : exercises()) {
            entries.push_back(sheetEntryOf(loadWalkthrough(exercise.id)));
        }
        return entries;
    }
};

class ChallengeSource : public ExerciseSource {
public:
    ExerciseKind kind() const override { return ExerciseKind::Challenge; }
    std::vector<Exercise> exercises() const override { return listedExercises(kind()); }

    ExercisePanel* makePanel(const Exercise& exercise, ExerciseHost& host) const override
    {
        return new ChallengePanel(loadChallenge(exercise.id), host);
    }
};

} // namespace

ExerciseSources walkthroughsAndChallenges()
{
    ExerciseSources sources;
    sources.push_back(std::make_unique<WalkthroughSource>());
    sources.push_back(std::make_unique<ChallengeSource>());
    return sources;
}

} // namespace rollscope::app
