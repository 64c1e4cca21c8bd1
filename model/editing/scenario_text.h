#pragma once

#include "model/base/yaml/print.h"
#include "model/input/document.h"

#include <string>

namespace rollscope::editing {

/// The text of one scenario file that is equivalent to the document and its overlay. A scenario
/// that is already in that syntax keeps its comments and layout. Throws InputError.
std::string scenarioText(const Document& document, Syntax syntax = Syntax::Yaml);

} // namespace rollscope::editing
