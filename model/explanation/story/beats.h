#pragma once

#include "model/explanation/wording/step_topic.h"
#include "model/kubernetes/trace/trace.h"

#include <vector>

namespace rollscope::explanation {

/// The consecutive events of one track that form one step. They all have the same time.
struct Beat {
    Time at = 0s;
    std::size_t begin = 0;
    std::size_t end = 0;
    StepTopic topic = StepTopic::Command;
    EventId subject{};
};

/// Splits a trace into steps. Similar events are grouped, and minor events (those without a topic)
/// join the step before them. A time with only minor events has no step.
std::vector<Beat> beatsOf(const Trace& trace);

} // namespace rollscope::explanation
