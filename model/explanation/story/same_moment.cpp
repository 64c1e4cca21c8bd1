#include "model/explanation/story/same_moment.h"

#include "model/input/read_script.h"

#include <algorithm>

namespace rollscope::explanation {

Position sameMomentIn(const Story& edited, const Story& original, const Position& position)
{
    Bookmark moment = original.bookmark(position);
    const Position found = edited.find(moment);
    if (found.time == position.time || moment.track >= edited.trackCount() ||
        std::ranges::equal(original.track(moment.track).trace.track().script,
                           edited.track(moment.track).trace.track().script, {}, scriptEntryTree,
                           scriptEntryTree)) {
        return found;
    }
    moment.event.reset();
    return edited.find(moment);
}

} // namespace rollscope::explanation
