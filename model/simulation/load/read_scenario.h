#pragma once

#include "model/input/document.h"

namespace rollscope::simulation {

/// Reads a document into a Scenario. Throws InputError with all the errors that it finds.
Scenario readScenario(const Document& document);

} // namespace rollscope::simulation
