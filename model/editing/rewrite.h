#pragma once

#include "model/base/yaml/value.h"

#include <memory>

namespace rollscope::editing {

/// Returns the source text of `written`, a parsed map or list, edited so that it parses as
/// `wanted`. Only what differs is changed: comments, order, quoting, layout and line ends are kept.
/// A value from an alias or a merge key is overridden where it is used, and the aliases of a
/// changed or removed anchor keep their old value. Throws InputError if other values would change.
std::shared_ptr<const SourceText> rewritten(const Value& written, const Value& wanted);

} // namespace rollscope::editing
