#pragma once

#include "model/explanation/story/story.h"
#include "model/explanation/wording/comparison_words.h"

namespace rollscope::explanation {

inline ComparisonTable compareTracks(const Story& story)
{
    std::vector<ComparedTrack> tracks;
    tracks.reserve(static_cast<std::size_t>(story.trackCount()));
    for (int track = 0; track < story.trackCount(); ++track) {
        tracks.push_back({&story.track(track).trace, story.track(track).summary.figures});
    }
    return comparisonTable(tracks);
}

} // namespace rollscope::explanation
