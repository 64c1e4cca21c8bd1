#pragma once

#include <string>

namespace rollscope::kubernetes::kubectl {

/// jq's `test`, whose patterns are written as in Perl. Throws Failure.
bool matchesJqPattern(const std::string& text, const std::string& pattern,
                      const std::string& flags);

} // namespace rollscope::kubernetes::kubectl
