#pragma once

#include "model/simulation/load/read_scenario.h"

#include <stop_token>
#include <string>

// Each target takes any bytes. It may throw InputError or Cancelled; all else is a finding.
namespace rollscope::fuzzing {

using namespace teaching;

/// The text of a scenario or of manifests, which is read, played, told, and edited by a knob.
void tryScenario(const std::string& text, const std::stop_token& stop);

/// A dump or a watch log, which is also saved as a scenario.
void tryCapture(const std::string& text, const std::stop_token& stop);

/// A quantity, which is printed back, and played as a request and as a node's room.
void tryQuantity(const std::string& text, const std::stop_token& stop);

/// Lines for the console, which are completed and run. Those that change something are played.
void tryKubectl(const std::string& lines, const std::stop_token& stop);

} // namespace rollscope::fuzzing
