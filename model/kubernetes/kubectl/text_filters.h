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

/// How many of a filter's words, the program included, cannot name a file to read.
std::size_t wordsBeforeFiles(std::span<const std::string> words);

/// `words` are the program and its arguments. Throws Failure.
FilteredText filterText(std::span<const std::string> words, std::string_view input);

} // namespace rollscope::kubernetes::kubectl
