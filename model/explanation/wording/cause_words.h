#pragma once

#include "model/simulation/analysis/cause_chain.h"

#include <optional>
#include <string>

namespace rollscope::explanation {

/// The sentence for one link in a chain of causes.
struct CauseSentence {
    std::string text;
    std::optional<Field> field; ///< the setting behind it
    bool isHarm = false;
};

CauseSentence sentenceOf(const Frame& frame, const CauseLink& link);

} // namespace rollscope::explanation
