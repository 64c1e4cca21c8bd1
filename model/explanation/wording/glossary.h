#pragma once

#include "model/base/layers.h"

#include <span>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

struct Term {
    std::string_view name;
    std::string_view definition;
    /// Other ways to write it. Each, like the name, may gain a capital or a plural s.
    std::vector<std::string_view> spellings;
};

/// In the order of teaching.
std::span<const Term> glossary();

/// Where a text uses a term, in bytes.
struct Mention {
    std::size_t offset = 0;
    std::size_t length = 0;
    const Term* term = nullptr;
};

/// The first use of each term, in the order of the text. What is “quoted” is somebody else's
/// words, and a name such as `node-1` is no use of a term.
std::vector<Mention> mentionsIn(std::string_view text);

} // namespace rollscope::explanation
