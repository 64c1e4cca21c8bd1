#pragma once

#include "model/explanation/story/story.h"
#include "model/input/cue.h"

namespace rollscope::explanation {

/// Where a cue lies in one run.
struct CueSpot {
    std::size_t step = 0;
    int track = 0; ///< whose figures are meant
    std::optional<EventId> event;
    int eventTrack = 0;
};

std::optional<int> trackNamed(const Story& story, std::string_view name);

/// Nothing if its event, or a track that it names, is not in the run.
std::optional<CueSpot> findCue(const Story& story, const Cue& cue);

/// A step, with its own subject and track.
CueSpot spotOfStep(const Story& story, std::size_t step);

/// The last step, in the first track.
CueSpot spotOfEnd(const Story& story);

} // namespace rollscope::explanation
