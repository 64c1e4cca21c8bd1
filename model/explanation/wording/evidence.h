#pragma once

#include "model/kubernetes/kubectl/event_log.h"
#include "model/simulation/analysis/diagnosis.h"

#include <string>
#include <vector>

namespace rollscope::explanation {

/// A kubectl command and the relevant lines of its output.
struct KubectlEvidence {
    std::string command;
    std::vector<std::string> lines;
};

/// The kubectl commands that reveal a finding. If it has several Pods, uses the first.
std::vector<KubectlEvidence> evidenceOf(const Frame& frame, const Finding& finding,
                                        EventLog& events);

} // namespace rollscope::explanation
