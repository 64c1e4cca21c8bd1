#pragma once

#include "model/base/layers.h"

#include <span>
#include <string>
#include <string_view>

namespace rollscope::kubernetes::kubectl {

struct FilteredText {
    std::string text;
    bool ok = true;
    bool needsWholeInput = false; ///< as wc does; it prints nothing until its input ends
    bool readsNoMore = false;     ///< as head does, once it has its lines
};

/// Whether Rollscope imitates this program: grep, head, tail, wc and the like.
bool isTextFilter(std::string_view program);

/// `words` are the program and its arguments. Throws Failure.
FilteredText filterText(std::span<const std::string> words, std::string_view input);

} // namespace rollscope::kubernetes::kubectl
