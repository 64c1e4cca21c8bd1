#pragma once

#include "model/explanation/story/story.h"
#include "model/input/lesson.h"

namespace rollscope::explanation {

/// The step, track and event that a position in a lesson refers to in one run.
struct ResolvedPosition {
    std::size_t step = 0;
    int track = 0; ///< the track that figures are read from
    std::optional<EventId> event;
    int eventTrack = 0;
    std::optional<Position> position; ///< if it is inside the step, or in the wait after it
};

bool isSchedulingAttempt(const Event& event);

Position positionOf(const Story& story, const ResolvedPosition& resolved);

std::optional<int> trackNamed(const Story& story, std::string_view name);

/// Returns nothing if the position's event, or a track that it names, is not in the run.
std::optional<ResolvedPosition> resolvePosition(const Story& story,
                                                const LessonPosition& lessonPosition);

/// A step with its subject event and that event's track.
ResolvedPosition resolvedStep(const Story& story, std::size_t step);

/// The last step, in the first track.
ResolvedPosition resolvedEnd(const Story& story);

} // namespace rollscope::explanation
