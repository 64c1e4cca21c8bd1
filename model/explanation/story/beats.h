#pragma once

#include "model/explanation/wording/step_topic.h"
#include "model/kubernetes/trace/trace.h"

#include <vector>

namespace rollscope::explanation {

/// One track's share of a step: a run of events within one instant.
struct Beat {
    Time at = 0s;
    std::size_t begin = 0;
    std::size_t end = 0;
    StepTopic topic = StepTopic::Command;
    EventId subject{};
};

/// Like events of one round are one beat, and bookkeeping joins the beat that caused it.
/// An instant of nothing but bookkeeping has none.
std::vector<Beat> beatsOf(const Trace& trace);

} // namespace rollscope::explanation
