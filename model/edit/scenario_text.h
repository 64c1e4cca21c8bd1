#pragma once

#include "model/scenario/document.h"
#include "model/source/print.h"

#include <string>

namespace rollscope {

/// One scenario file that plays as the document does, with its overlay folded in. A scenario that
/// is written in that syntax already keeps its comments and layout. Throws InputError.
std::string scenarioText(const Document& document, Syntax syntax = Syntax::Yaml);

} // namespace rollscope
