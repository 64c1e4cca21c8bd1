#pragma once

#include "model/simulation/analysis/diagnosis.h"

#include <optional>
#include <string>

namespace rollscope::explanation {

/// A description of a problem and its fix, as plain text.
struct Advice {
    std::string headline; ///< "Two v2 Pods run out of memory"
    std::string why;
    std::string fix;
    std::optional<Field> field; ///< the setting to change

    /// The headline and why, as one text.
    std::string message() const { return headline + ". " + why; }
};

Advice adviceOn(const Frame& frame, const Finding& finding);

/// A Deployment's most serious finding as a sentence with a trailing space; empty if it has none.
std::string stallText(const Frame& frame, WorkloadId workload);

/// A short summary: "2 Pods not serving", "Rollout paused". Empty if no finding needs attention.
std::string diagnosisSummary(const Frame& frame, const Diagnosis& diagnosis);

} // namespace rollscope::explanation
