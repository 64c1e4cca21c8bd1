#pragma once

#include "model/kubernetes/trace/event.h"

#include <optional>
#include <string>

namespace rollscope::explanation {

/// One line of a Pod's history: "Bound to node-2".
struct HistoryLine {
    std::string text;
    bool isHarm = false;
};

/// For an event of this Pod, in any frame from after it. Nothing for bookkeeping.
std::optional<HistoryLine> historyLineOf(const Event& event, const Frame& frame, const Pod& pod);

/// What the timers of a Pod's termination mean for its requests. Without traffic there is no lag.
std::string terminationText(const StopPlan& plan, Time deleted, std::optional<Duration> lag);

} // namespace rollscope::explanation
