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

/// The history line for an event of this Pod, or nothing for a minor event. `frame` may be any
/// frame after the event.
std::optional<HistoryLine> historyLineOf(const Event& event, const Frame& frame, const Pod& pod);

/// Explains how preStop, SIGTERM and SIGKILL affect a Pod's requests. `lag` is the endpoint lag, or
/// nothing if there is no traffic.
std::string terminationText(const StopPlan& plan, Time deleted, std::optional<Duration> lag);

} // namespace rollscope::explanation
