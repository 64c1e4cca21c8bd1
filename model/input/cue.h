#pragma once

#include "model/input/view_kind.h"
#include "model/kubernetes/trace/event_key.h"

#include <optional>
#include <string>

namespace rollscope::input {

/// A position in a run, and the view to show there. It names an event instead of a time, so it
/// stays valid when the scenario is edited.
struct Cue {
    enum class Anchor { Start, Event, LastEvent, End };

    Anchor anchor = Anchor::Start;
    EventKey event;         ///< with LastEvent, its occurrence is ignored
    std::string eventTrack; ///< the track that has the event; empty means `track`
    std::string track;      ///< the track to show and to take figures from; may be empty
    std::optional<ViewKind> view;
};

} // namespace rollscope::input
