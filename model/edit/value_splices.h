#pragma once

#include "model/edit/spliced_text.h"

namespace rollscope {

/// What a value stands in.
struct Surroundings {
    bool isFlow = false;
    bool isUnderKey = false;
    std::size_t indent = 0; ///< of its key or dash
};

/// Writes a value in the place of another, as a whole.
void replaceValue(SplicedText& text, const Value& old, const Value& wanted,
                  const Surroundings& around);

} // namespace rollscope
