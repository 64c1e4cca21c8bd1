#include "model/explanation/story/steps.h"

#include "model/explanation/story/beats.h"
#include "model/explanation/wording/step_words.h"
#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <numeric>

namespace rollscope::explanation {
namespace {

/// Explaining a step replays frames, which is too slow above this many Pods and nodes.
constexpr std::size_t mostRowsToCompareInWords = 200;

/// Iterates over the steps of one track.
struct Strand {
    const Trace* trace = nullptr;
    std::vector<Beat> beats;
    std::size_t next = 0;

    Time nextTime() const { return next < beats.size() ? beats[next].at : never; }
    const Beat& beat() const { return beats[next]; }

    bool isSmall() const
    {
        const Frame& last = trace->lastFrame();
        return last.pods.size() + last.nodes.size() <= mostRowsToCompareInWords;
    }

    Explanation words() const
    {
        const auto events = trace->events().subspan(beat().begin, beat().end - beat().begin);
        return explainStep(StepFacts(*trace, events, beat().subject));
    }
};

bool isSameWorking(const Working& left, const Working& right)
{
    return std::tie(left.label, left.sum, left.result) ==
           std::tie(right.label, right.sum, right.result);
}

/// Whether the next steps of two tracks have the same explanation, and so can be merged.
bool tellTheSame(const Strand& one, const Strand& other)
{
    if (other.nextTime() != one.nextTime() || other.beat().topic != one.beat().topic) {
        return false;
    }
    if (const auto* ran = (*one.trace)[one.beat().subject].as<CommandRan>()) {
        const Command& theirs = *(*other.trace)[other.beat().subject].as<CommandRan>()->command;
        if (ran->command->line != theirs.line || ran->command->output != theirs.output) {
            return false;
        }
        if (!one.isSmall() || !other.isSmall()) {
            return ran->command->kind != CommandKind::RolloutUndo;
        }
    }
    if (!one.isSmall() || !other.isSmall()) {
        return false;
    }
    const Explanation ours = one.words();
    const Explanation theirs = other.words();
    return ours.headline == theirs.headline && ours.why == theirs.why &&
           std::ranges::equal(ours.arithmetic, theirs.arithmetic, isSameWorking);
}

void weaveInstant(std::vector<Strand>& strands, Time time, std::vector<Step>& steps)
{
    Position position{time};
    for (std::size_t track = 0; track < strands.size(); ++track) {
        const Strand& strand = strands[track];
        position.played[track] =
            strand.nextTime() == time ? strand.beat().begin : strand.trace->playedBy(time);
    }
    for (std::size_t lead = 0; lead < strands.size(); ++lead) {
        while (strands[lead].nextTime() == time) {
            Step step{.tracks = {static_cast<int>(lead)}, .subject = strands[lead].beat().subject};
            for (std::size_t other = lead + 1; other < strands.size(); ++other) {
                if (tellTheSame(strands[lead], strands[other])) {
                    step.tracks.push_back(static_cast<int>(other));
                }
            }
            for (const int track : step.tracks) {
                Strand& strand = strands[static_cast<std::size_t>(track)];
                position.played[static_cast<std::size_t>(track)] = strand.beat().end;
                ++strand.next;
            }
            position.track = static_cast<int>(lead);
            step.position = position;
            steps.push_back(std::move(step));
        }
    }
}

} // namespace

std::vector<Step> weaveSteps(std::span<const PlayedTrack> tracks, const std::stop_token& stop)
{
    std::vector<Strand> strands;
    Step whole{.tracks = std::vector<int>(tracks.size())};
    std::iota(whole.tracks.begin(), whole.tracks.end(), 0);
    std::vector<Step> steps{whole};
    for (const PlayedTrack& track : tracks) {
        whole.position.time = std::max(whole.position.time, track.trace.end());
        whole.position.played[strands.size()] = track.trace.events().size();
        strands.push_back({&track.trace, beatsOf(track.trace)});
    }
    const auto soonest = [&] {
        return std::ranges::min_element(strands, {}, &Strand::nextTime)->nextTime();
    };
    for (Time time = soonest(); time != never; time = soonest()) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        weaveInstant(strands, time, steps);
    }
    if (whole.position != steps.front().position) {
        // Give the ending a later time than the last step, so that their positions differ.
        whole.position.time = std::max(whole.position.time, steps.back().position.time + 1s);
        steps.push_back(std::move(whole));
    }
    return steps;
}

} // namespace rollscope::explanation
