#pragma once

#include "model/source/value.h"

#include <string>
#include <vector>

namespace rollscope {

/// Bytes of a text to replace. The new lines end in LF.
struct Splice {
    std::size_t start = 0;
    std::size_t end = 0;
    std::string text;
};

/// The least changes that bring a parsed document nearer to `wanted`, in order; none if it is
/// there. One round may not be enough: a map first gains keys and then loses others, and an alias
/// is written out only once its anchor has changed, or just before that goes.
std::vector<Splice> splicesToward(const Value& document, const Value& wanted);

} // namespace rollscope
