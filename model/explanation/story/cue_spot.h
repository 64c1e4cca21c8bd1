#pragma once

#include "model/explanation/story/story.h"
#include "model/input/cue.h"

namespace rollscope::explanation {

/// The step, track and event that a position in a lesson refers to in one run.
struct CueSpot {
    std::size_t step = 0;
    int track = 0; ///< the track that figures are read from
    std::optional<EventId> event;
    int eventTrack = 0;
};

std::optional<int> trackNamed(const Story& story, std::string_view name);

/// Returns nothing if the position's event, or a track that it names, is not in the run.
std::optional<CueSpot> findCue(const Story& story, const Cue& cue);

/// A step with its subject event and that event's track.
CueSpot cueAtStep(const Story& story, std::size_t step);

/// The last step, in the first track.
CueSpot spotOfEnd(const Story& story);

} // namespace rollscope::explanation
