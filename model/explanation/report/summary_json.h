#pragma once

#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/summary.h"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace rollscope::explanation {

/// Whole numbers print as integers.
nlohmann::ordered_json numberJson(double number);
nlohmann::ordered_json secondsJson(Duration duration);

/// The `summary` object of `run --json`. `diagnosis` must be that of the trace's last frame.
nlohmann::ordered_json summaryJson(const Trace& trace, const Summary& summary,
                                   const Diagnosis& diagnosis);

/// Serializes on one line.
std::string jsonText(const nlohmann::ordered_json& json);

} // namespace rollscope::explanation
