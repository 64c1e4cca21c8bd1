#pragma once

#include "model/scenario/document.h"

namespace rollscope {

/// Throws InputError, with every problem that one reading finds.
Scenario readScenario(const Document& document);

} // namespace rollscope
