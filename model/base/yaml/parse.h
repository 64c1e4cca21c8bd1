#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"

#include <memory>
#include <vector>

namespace rollscope {

/// Every non-empty document of a JSON or YAML text, with aliases and merge keys resolved.
/// Of Helm's report on a release, only the manifests are read. Throws InputError for bad syntax
/// or a limit passed. What can be read in spite of a mistake is returned, and the mistake is left
/// in `problems`: a warning for a repeated key, and an error for a shell prompt or a missing `---`.
std::vector<Value> parseDocuments(const std::shared_ptr<const SourceText>& source,
                                  Problems& problems);

} // namespace rollscope
