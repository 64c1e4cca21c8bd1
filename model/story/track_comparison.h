#pragma once

#include "model/story/story.h"
#include "model/wording/comparison_words.h"

namespace rollscope {

inline ComparisonTable compareTracks(const Story& story)
{
    std::vector<const Trace*> traces;
    traces.reserve(static_cast<std::size_t>(story.trackCount()));
    for (int track = 0; track < story.trackCount(); ++track) {
        traces.push_back(&story.track(track).trace);
    }
    return comparisonTable(traces);
}

} // namespace rollscope
