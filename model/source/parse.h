#pragma once

#include "model/base/problem.h"
#include "model/source/value.h"

#include <memory>
#include <vector>

namespace rollscope {

/// Every non-empty document of a JSON or YAML text, with aliases and merge keys resolved.
/// A repeated key is a warning. Throws InputError for bad syntax or a limit passed.
std::vector<Value> parseDocuments(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems);

} // namespace rollscope
