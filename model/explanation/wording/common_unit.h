#pragma once

#include "model/kubernetes/api/resources.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

/// Writes amounts of one resource in one unit, so that a sum of them is easy to check.
class CommonUnit {
public:
    CommonUnit(std::string_view resource, const std::vector<Amount>& amounts);

    /// "1800"
    std::string number(Amount amount) const;
    /// "1800m"
    std::string quantity(Amount amount) const;

private:
    Amount m_size = 1;
    std::string_view m_suffix;
};

} // namespace rollscope::explanation
