#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/api/metadata.h"

#include <string>

namespace rollscope::kubernetes {

/// The namespace in an object's metadata, or "default" if it has none.
std::string namespaceOf(const Value& tree);

/// "shop/api"
std::string qualifiedName(const Metadata& meta);

/// The flag to append to a kubectl command: " -n shop", or "" for the default namespace.
std::string namespaceFlag(const std::string& namespaceName);

} // namespace rollscope::kubernetes
