#pragma once

#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/summary.h"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace rollscope::explanation {

/// Whole numbers print as integers.
nlohmann::ordered_json numberJson(double number);
nlohmann::ordered_json secondsJson(Duration duration);

/// A `summary`. The diagnosis is that of the trace's last frame.
nlohmann::ordered_json summaryJson(const Trace& trace, const Summary& summary,
                                   const Diagnosis& diagnosis);
nlohmann::ordered_json summaryJson(const Trace& trace, const Summary& summary);

/// On one line.
std::string jsonText(const nlohmann::ordered_json& json);

} // namespace rollscope::explanation
