#pragma once

#include "model/base/yaml/print.h"
#include "model/input/document.h"

#include <string>

namespace rollscope::editing {

/// One scenario file that plays as the document does, with its overlay folded in. A scenario that
/// is written in that syntax already keeps its comments and layout. Throws InputError.
std::string scenarioText(const Document& document, Syntax syntax = Syntax::Yaml);

} // namespace rollscope::editing
