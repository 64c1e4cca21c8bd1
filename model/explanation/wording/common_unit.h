#pragma once

#include "model/kubernetes/api/resources.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::explanation {

/// Formats several amounts of a resource in the same unit, so that their sum is easy to check.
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
