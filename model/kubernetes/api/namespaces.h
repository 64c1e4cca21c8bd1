#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/api/metadata.h"

#include <string>

namespace rollscope::kubernetes {

/// That of an object as it is written: "default" if it names none.
std::string namespaceOf(const Value& tree);

/// "shop/api"
std::string qualifiedName(const Metadata& meta);

/// The end of a kubectl line for an object there: " -n shop", or nothing for the default.
std::string namespaceFlag(const std::string& namespaceName);

} // namespace rollscope::kubernetes
