#include "model/explanation/story/resolved_position.h"

#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <ranges>

namespace rollscope::explanation {
namespace {

std::optional<EventId> findLastEvent(const Trace& trace, EventKey key)
{
    const auto occurrences = std::views::iota(1, static_cast<int>(trace.events().size()) + 1);
    const auto missing = std::ranges::partition_point(occurrences, [&](int occurrence) {
        return findEvent(trace, {key.kind, key.object, occurrence}).has_value();
    });
    key.occurrence = static_cast<int>(missing - occurrences.begin());
    return findEvent(trace, key);
}

/// A step may schedule several Pods. This stops it after the event's own attempt.
std::optional<Position> endOfAttempt(const Story& story, const ResolvedPosition& resolved)
{
    const std::span<const Event> events = story.eventsOf(resolved.step, resolved.eventTrack);
    const auto next = std::ranges::find_if(events, [&](const Event& event) {
        return event.id > *resolved.event && isSchedulingAttempt(event);
    });
    if (next == events.end()) {
        return std::nullopt;
    }
    Position position = story.steps()[resolved.step].position;
    position.played[resolved.eventTrack] = indexOf(next->id);
    return position;
}

ResolvedPosition delayed(const Story& story, ResolvedPosition resolved, Duration after)
{
    if (after > 0s) {
        const Position later = story.positionAt(story.steps()[resolved.step].position.time + after);
        resolved.step = story.stepAt(later);
        resolved.position = later;
    }
    return resolved;
}

} // namespace

bool isSchedulingAttempt(const Event& event)
{
    return event.as<PodBound>() != nullptr || event.as<PodUnschedulable>() != nullptr;
}

Position positionOf(const Story& story, const ResolvedPosition& resolved)
{
    return resolved.position.value_or(story.steps()[resolved.step].position);
}

std::optional<int> trackNamed(const Story& story, std::string_view name)
{
    for (int track = 0; track < story.trackCount(); ++track) {
        if (story.track(track).trace.track().name == name) {
            return track;
        }
    }
    return std::nullopt;
}

std::optional<ResolvedPosition> resolvePosition(const Story& story,
                                                const LessonPosition& lessonPosition)
{
    const auto trackOr = [&](const std::string& name, const std::string& other) {
        return name.empty() && other.empty() ? 0 : trackNamed(story, name.empty() ? other : name);
    };
    const std::optional<int> track = trackOr(lessonPosition.track, lessonPosition.eventTrack);
    const std::optional<int> eventTrack = trackOr(lessonPosition.eventTrack, lessonPosition.track);
    if (!track || !eventTrack) {
        return std::nullopt;
    }
    const std::size_t last = story.steps().size() - 1;
    if (lessonPosition.anchor == LessonPosition::Anchor::Start ||
        lessonPosition.anchor == LessonPosition::Anchor::End) {
        return delayed(story,
                       {lessonPosition.anchor == LessonPosition::Anchor::End ? last : 0, *track},
                       lessonPosition.after);
    }
    const Trace& trace = story.track(*eventTrack).trace;
    const auto event = lessonPosition.anchor == LessonPosition::Anchor::LastEvent
                           ? findLastEvent(trace, lessonPosition.event)
                           : findEvent(trace, lessonPosition.event);
    if (!event) {
        return std::nullopt;
    }
    ResolvedPosition resolved{std::min(story.stepOf(*eventTrack, *event), last), *track, event,
                              *eventTrack};
    if (isSchedulingAttempt(trace[*event]) &&
        (lessonPosition.phase || lessonPosition.view == ViewKind::Scheduler)) {
        resolved.position = endOfAttempt(story, resolved);
    }
    return delayed(story, resolved, lessonPosition.after);
}

ResolvedPosition resolvedStep(const Story& story, std::size_t step)
{
    const Step& current = story.steps()[step];
    const int track = current.subject ? current.position.track : 0;
    return {step, track, current.subject, track};
}

ResolvedPosition resolvedEnd(const Story& story)
{
    return resolvedStep(story, story.steps().size() - 1);
}

} // namespace rollscope::explanation
