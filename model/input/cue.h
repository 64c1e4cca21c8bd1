#pragma once

#include "model/input/view_kind.h"
#include "model/kubernetes/trace/event_key.h"

#include <optional>
#include <string>

namespace rollscope::input {

/// A place in a run that outlives an edit, and what to show there.
struct Cue {
    enum class Anchor { Start, Event, LastEvent, End };

    Anchor anchor = Anchor::Start;
    EventKey event;         ///< under LastEvent, its occurrence plays no part
    std::string eventTrack; ///< where the event happens; empty for `track`
    std::string track;      ///< the one to look at, and whose figures are meant; may be empty
    std::optional<ViewKind> view;
};

} // namespace rollscope::input
