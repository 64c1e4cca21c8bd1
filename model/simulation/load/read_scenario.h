#pragma once

#include "model/input/document.h"

namespace rollscope::simulation {

/// Throws InputError, with every problem that one reading finds.
Scenario readScenario(const Document& document);

} // namespace rollscope::simulation
