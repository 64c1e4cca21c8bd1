#pragma once

#include "model/base/layers.h"

#include <span>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

struct Term {
    std::string_view name;
    std::string_view definition;
    /// Alternative spellings. These and the name also match when capitalized or plural.
    std::vector<std::string_view> spellings;
};

/// The terms, in teaching order.
std::span<const Term> glossary();

/// An occurrence of a term in a text. The offset and length are in bytes.
struct TermMention {
    std::size_t offset = 0;
    std::size_t length = 0;
    const Term* term = nullptr;
};

/// Finds the first occurrence of each term, in text order. Skips “quoted” text and names such as
/// `node-1`.
std::vector<TermMention> findTerms(std::string_view text);

} // namespace rollscope::explanation
