#include "model/teaching/drills/round.h"

#include "model/teaching/drills/dice.h"
#include "model/teaching/drills/drill_code.h"

#include <algorithm>
#include <array>

namespace rollscope::teaching {

std::vector<Exercise> exercisesToRevisit(std::span<const Exercise> listed,
                                         const InterviewProgress& progress)
{
    std::vector<Exercise> exercises;
    for (const ExerciseRecord& record : progress.records()) {
        if (record.last == ExerciseResult::Right) {
            continue;
        }
        const auto known = std::ranges::find_if(listed, [&](const Exercise& each) {
            return each.kind == record.kind && each.id == record.id;
        });
        if (record.kind == ExerciseKind::Drill) {
            exercises.push_back(readDrillCode(record.id)->exercise());
        } else if (known != listed.end()) {
            exercises.push_back(*known);
        }
    }
    return exercises;
}

std::vector<Exercise> planRound(std::span<const Exercise> listed, const InterviewProgress& progress,
                                std::uint32_t seed)
{
    constexpr auto walk = ExerciseKind::Walkthrough;
    constexpr auto drill = ExerciseKind::Drill;
    constexpr auto challenge = ExerciseKind::Challenge;
    // Two minutes for a walkthrough, one and a half for a drill, and five for the challenge.
    constexpr std::array order{walk,      drill, drill, walk,  drill,
                               challenge, drill, walk,  drill, drill};

    std::vector<Exercise> candidates = exercisesToRevisit(listed, progress);
    std::vector<Exercise> shuffled(listed.begin(), listed.end());
    Dice(seed).shuffle(shuffled);
    for (const bool wantsNew : {true, false}) {
        std::ranges::copy_if(shuffled, std::back_inserter(candidates), [&](const Exercise& each) {
            const ExerciseRecord* record = progress.find(each.kind, each.id);
            return wantsNew ? record == nullptr : record && record->last == ExerciseResult::Right;
        });
    }

    std::vector<Exercise> round;
    DrillCode fresh{std::nullopt, seed % DrillCode::seeds};
    for (const ExerciseKind kind : order) {
        if (const auto next = std::ranges::find(candidates, kind, &Exercise::kind);
            next != candidates.end()) {
            round.push_back(*next);
            candidates.erase(next);
        } else {
            round.push_back(fresh.exercise());
            fresh = fresh.next();
        }
    }
    return round;
}

} // namespace rollscope::teaching
