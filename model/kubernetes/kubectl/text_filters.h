#pragma once

#include "model/base/layers.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

struct FilteredText {
    std::string text;
    bool ok = true;
    bool needsWholeInput = false; ///< as wc does; it prints nothing until its input ends
    bool readsNoMore = false;     ///< as head does, once it has its lines
};

/// Whether Rollscope imitates this program: grep, head, tail, wc and the like.
bool isTextFilter(std::string_view program);

/// Removes the words of a filter that name files to read, and returns them.
std::vector<std::string> takeFileNames(std::vector<std::string>& words);

/// Whether the words, without their files, are those of `grep -r`.
bool readsFolders(std::span<const std::string> words);

struct NamedText {
    std::string name;
    std::string text;
};

/// Runs a filter on files, whose names `words` no longer has. Throws Failure.
FilteredText filterFiles(std::span<const std::string> words, std::span<const NamedText> files);

/// `words` are the program and its arguments. Throws Failure.
FilteredText filterText(std::span<const std::string> words, std::string_view input);

} // namespace rollscope::kubernetes::kubectl
