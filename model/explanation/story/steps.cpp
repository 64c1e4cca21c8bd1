#include "model/explanation/story/steps.h"

#include "model/explanation/wording/step_topic.h"
#include "model/explanation/wording/step_words.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/trace/trace.h"
#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace rollscope::explanation {
namespace {

/// The consecutive events of one track that form one step. They all have the same time.
struct EventGroup {
    Time at = 0s;
    std::size_t begin = 0;
    std::size_t end = 0;
    StepTopic topic = StepTopic::Command;
    EventId subject{};
};

/// Whether two events of the same topic belong in one step.
bool areSimilar(StepTopic topic, const Event& first, const Event& next, const Frame& frame)
{
    if (first.change.index() != next.change.index()) {
        return false;
    }
    if (const auto* resized = next.as<RevisionResized>()) {
        const auto& earlier = *first.as<RevisionResized>();
        return topic != StepTopic::ScaleUp && resized->reason.index() == earlier.reason.index() &&
               workloadOf(first, frame) == workloadOf(next, frame);
    }
    if (topic == StepTopic::HistoryCleanup || topic == StepTopic::NodeAdded) {
        return true;
    }
    if (topic == StepTopic::Fault || !podOf(next) ||
        revisionOf(first, frame) != revisionOf(next, frame)) {
        return false;
    }
    if (topic == StepTopic::ControllerDeletesPod) {
        return next.as<PodDeleted>()->reason == first.as<PodDeleted>()->reason;
    }
    if (const auto* exited = next.as<ContainerExited>()) {
        const auto& earlier = *first.as<ContainerExited>();
        return exited->restart == earlier.restart && exited->exit->cause == earlier.exit->cause;
    }
    return containerOf(first) == containerOf(next);
}

/// The index at which a step begins. It includes the kubelet's events for the same Pod just before
/// the subject, such as the probe that makes it Ready.
std::size_t groupStart(std::span<const Event> events, const Event& subject, std::size_t earliest,
                       const Frame& frame)
{
    std::size_t begin = indexOf(subject.id);
    while (begin > earliest && podOf(subject) && podOf(events[begin - 1]) == podOf(subject) &&
           actorOf(events[begin - 1], frame) == Actor::Kubelet) {
        --begin;
    }
    return begin;
}

/// Splits a trace into steps. Similar events are grouped, and minor events (those without a topic)
/// join the step before them. A time with only minor events has no step.
std::vector<EventGroup> eventGroupsOf(const Trace& trace)
{
    std::vector<EventGroup> groups;
    Frame frame = trace.firstFrame();
    std::size_t instantBegin = 0;
    std::size_t lastMajorEnd = 0; ///< just past the last event that had a topic
    for (const Event& event : trace.events()) {
        const std::size_t index = indexOf(event.id);
        if (event.at > frame.now) {
            instantBegin = index;
        }
        const std::optional<StepTopic> topic = topicOf(trace, event, frame);
        apply(frame, event);

        EventGroup* open =
            !groups.empty() && groups.back().at == event.at ? &groups.back() : nullptr;
        if (topic == StepTopic::Complete && open != nullptr && open->topic == StepTopic::Ready) {
            open->topic = *topic;
            open->subject = event.id;
        } else if (topic && open == nullptr) {
            groups.push_back({event.at, instantBegin, index, *topic, event.id});
        } else if (topic && (open->topic != topic ||
                             !areSimilar(*topic, trace[open->subject], event, frame))) {
            open->end = groupStart(trace.events(), event, lastMajorEnd, frame);
            groups.push_back({event.at, open->end, index, *topic, event.id});
        }
        if (topic) {
            lastMajorEnd = index + 1;
        }
        if (!groups.empty() && groups.back().at == event.at) {
            groups.back().end = index + 1;
        }
    }
    return groups;
}

/// Explaining a step replays frames, which is too slow above this many Pods and nodes.
constexpr std::size_t maxObjectsToMergeSteps = 200;

/// Iterates over the steps of one track.
struct TrackCursor {
    const Trace* trace = nullptr;
    std::vector<EventGroup> groups;
    std::size_t next = 0;

    Time nextTime() const { return next < groups.size() ? groups[next].at : never; }
    const EventGroup& current() const { return groups[next]; }

    bool isSmall() const
    {
        const Frame& last = trace->lastFrame();
        return last.pods.size() + last.nodes.size() <= maxObjectsToMergeSteps;
    }

    Explanation explanationOfNext() const
    {
        const auto events =
            trace->events().subspan(current().begin, current().end - current().begin);
        return explainStep(StepFacts(*trace, events, current().subject));
    }
};

bool isSameLine(const CalculationLine& left, const CalculationLine& right)
{
    return std::tie(left.label, left.sum, left.result) ==
           std::tie(right.label, right.sum, right.result);
}

/// Whether the next steps of two tracks have the same explanation, and so can be merged.
bool haveSameExplanation(const TrackCursor& one, const TrackCursor& other)
{
    if (other.nextTime() != one.nextTime() || other.current().topic != one.current().topic) {
        return false;
    }
    if (const auto* ran = (*one.trace)[one.current().subject].as<CommandRan>()) {
        const Command& theirs = *(*other.trace)[other.current().subject].as<CommandRan>()->command;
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
    const Explanation ours = one.explanationOfNext();
    const Explanation theirs = other.explanationOfNext();
    return ours.headline == theirs.headline && ours.why == theirs.why &&
           std::ranges::equal(ours.arithmetic, theirs.arithmetic, isSameLine);
}

void mergeStepsAt(std::vector<TrackCursor>& cursors, Time time, std::vector<Step>& steps)
{
    Position position{time};
    for (std::size_t track = 0; track < cursors.size(); ++track) {
        const TrackCursor& cursor = cursors[track];
        position.played[track] =
            cursor.nextTime() == time ? cursor.current().begin : cursor.trace->eventCountAt(time);
    }
    for (std::size_t lead = 0; lead < cursors.size(); ++lead) {
        while (cursors[lead].nextTime() == time) {
            Step step{.tracks = {static_cast<int>(lead)},
                      .subject = cursors[lead].current().subject,
                      .topic = cursors[lead].current().topic};
            for (std::size_t other = lead + 1; other < cursors.size(); ++other) {
                if (haveSameExplanation(cursors[lead], cursors[other])) {
                    step.tracks.push_back(static_cast<int>(other));
                }
            }
            for (const int track : step.tracks) {
                TrackCursor& cursor = cursors[track];
                position.played[track] = cursor.current().end;
                ++cursor.next;
            }
            position.track = static_cast<int>(lead);
            step.position = position;
            steps.push_back(std::move(step));
        }
    }
}

} // namespace

std::vector<Step> mergeSteps(std::span<const PlayedTrack> tracks, const std::stop_token& stop)
{
    std::vector<TrackCursor> cursors;
    Step allTracks{.tracks = std::vector<int>(tracks.size())};
    std::iota(allTracks.tracks.begin(), allTracks.tracks.end(), 0);
    std::vector<Step> steps{allTracks};
    for (const PlayedTrack& track : tracks) {
        allTracks.position.time = std::max(allTracks.position.time, track.trace.end());
        allTracks.position.played[cursors.size()] = track.trace.events().size();
        cursors.push_back({&track.trace, eventGroupsOf(track.trace)});
    }
    const auto earliest = [&] {
        return std::ranges::min_element(cursors, {}, &TrackCursor::nextTime)->nextTime();
    };
    for (Time time = earliest(); time != never; time = earliest()) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        mergeStepsAt(cursors, time, steps);
    }
    if (allTracks.position != steps.front().position) {
        // Give the ending a later time than the last step, so that their positions differ.
        allTracks.position.time =
            std::max(allTracks.position.time, steps.back().position.time + 1s);
        steps.push_back(std::move(allTracks));
    }
    return steps;
}

} // namespace rollscope::explanation
