#pragma once

#include "model/base/yaml/value.h"

#include <memory>

namespace rollscope::editing {

/// The source in which `written`, a map or a list that was parsed from it, says `wanted`.
/// Only what differs is touched: comments, order, quoting, layout and line ends survive.
/// What came by an alias or a merge key is overridden where it is used, and the aliases of a
/// changed or removed anchor keep their old value. Throws InputError if other values would change.
std::shared_ptr<const SourceText> rewritten(const Value& written, const Value& wanted);

} // namespace rollscope::editing
