#include "model/explanation/story/stops.h"

#include "model/explanation/wording/fold_words.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace rollscope::explanation {
namespace {

/// Fewer repeated steps than this are quicker to see than to read about.
constexpr std::size_t shortestFold = 3;

/// Steps are alike if they have the same track, topic and revision, and the same rule decides.
using StepKind = std::tuple<int, StepTopic, std::optional<RevisionId>, std::size_t>;

StepKind kindOfStep(const Story& story, const Step& step, int track)
{
    const Trace& trace = story.track(step.position.track).trace;
    const Event& subject = trace[*step.subject];
    std::size_t rule = 0;
    if (step.topic == StepTopic::Recorded) {
        rule = subject.change.index();
    } else if (const auto* resized = subject.as<RevisionResized>()) {
        rule = resized->reason.index();
    } else if (const auto* deleted = subject.as<PodDeleted>()) {
        rule = deleted->isByOwner() ? static_cast<std::size_t>(deleted->reason) : 0;
    } else if (const auto* exited = subject.as<ContainerExited>()) {
        rule = static_cast<std::size_t>(exited->exit->cause);
    }
    return {track, *step.topic, revisionOf(subject, trace.lastFrame()), rule};
}

bool isAlwaysShown(StepTopic topic)
{
    using enum StepTopic;
    return topic == Command || topic == Fault || topic == Guard || topic == Complete ||
           topic == Deadline || topic == Held || topic == Unreachable || topic == DrainDone ||
           topic == Autoscale || topic == RecordedEdit;
}

/// For each step, whether one like it has been seen since the last change from outside.
std::vector<bool> repeatedSteps(const Story& story)
{
    std::vector<bool> repeats(story.steps().size());
    std::set<StepKind> seen;
    for (std::size_t index = 0; index < repeats.size(); ++index) {
        const Step& step = story.steps()[index];
        if (!step.topic) {
            continue;
        }
        if (!isAlwaysShown(*step.topic)) {
            const std::size_t known = seen.size();
            for (const int track : step.tracks) {
                seen.insert(kindOfStep(story, step, track));
            }
            repeats[index] = seen.size() == known;
        } else if (step.topic == StepTopic::Fault || step.topic == StepTopic::RecordedEdit ||
                   (step.topic == StepTopic::Command &&
                    story.eventsOf(index, step.position.track).size() > 1)) {
            std::erase_if(seen, [&](const StepKind& kind) {
                return std::ranges::count(step.tracks, std::get<int>(kind)) > 0;
            });
        }
    }
    return repeats;
}

} // namespace

std::vector<PlaybackStop> stopsOf(const Story& story)
{
    const std::vector<bool> repeats = repeatedSteps(story);
    std::vector<PlaybackStop> stops;
    for (std::size_t first = 0; first < repeats.size(); first = stops.back().step + 1) {
        std::size_t end = first;
        while (end < repeats.size() && repeats[end]) {
            ++end;
        }
        stops.push_back({first, end - first >= shortestFold ? end - 1 : first});
    }
    return stops;
}

Explanation explainStop(const Story& story, const PlaybackStop& stop)
{
    if (!stop.hasRepeatedSteps()) {
        return story.explain(stop.step);
    }
    const std::span<const Step> steps =
        story.steps().subspan(stop.firstStep, stop.step + 1 - stop.firstStep);
    const Position& from = story.steps()[stop.firstStep - 1].position;
    const Position& to = steps.back().position;
    std::vector<RepeatedStepEvents> tracks;
    for (int track = 0; track < story.trackCount(); ++track) {
        const auto takesPart = [track](const Step& step) {
            return std::ranges::count(step.tracks, track) > 0;
        };
        if (std::ranges::any_of(steps, takesPart)) {
            const Trace& trace = story.track(track).trace;
            const auto index = static_cast<std::size_t>(track);
            tracks.push_back(
                {&trace, trace.events().first(to.played[index]).subspan(from.played[index])});
        }
    }
    return explainRepeatedSteps(tracks, story.trackCount(), to.time - from.time);
}

} // namespace rollscope::explanation
