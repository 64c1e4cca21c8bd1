#pragma once

#include "model/api/metadata.h"
#include "model/source/value.h"

#include <string>

namespace rollscope {

/// That of an object as it is written: "default" if it names none.
std::string namespaceOf(const Value& tree);

/// "shop/api"
std::string qualifiedName(const Metadata& meta);

/// The end of a kubectl line for an object there: " -n shop", or nothing for the default.
std::string namespaceFlag(const std::string& namespaceName);

} // namespace rollscope
