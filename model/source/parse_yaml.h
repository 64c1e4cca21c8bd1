#pragma once

#include "model/source/tree_builder.h"

namespace rollscope {

/// The documents, or what is wrong with the syntax. Throws InputError for a limit passed.
Parsed parseYaml(const std::shared_ptr<const SourceText>& source, Problems& problems);

} // namespace rollscope
