#pragma once

#include "model/base/layers.h"

#include <string>
#include <string_view>

namespace rollscope::explanation {

/// Accumulates a report's text. Throws InputError if it exceeds limits::outputBytes.
class Output {
public:
    Output& operator<<(std::string_view text);
    std::string take() { return std::move(m_text); }

private:
    std::string m_text;
};

} // namespace rollscope::explanation
