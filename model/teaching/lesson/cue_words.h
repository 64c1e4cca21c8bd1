#pragma once

#include "model/explanation/story/cue_spot.h"

namespace rollscope::teaching {

/// "the second time that a v2 Pod becomes Ready", "the end"
std::string cueText(const Cue& cue);

/// Why findCue failed, as a clause.
std::string missingCueText(const Story& story, const Cue& cue);
std::string missingTrackText(std::string_view name);

/// " in “Recreate”"; nothing in a story of one track.
std::string inTrackText(const Story& story, int track);

} // namespace rollscope::teaching
