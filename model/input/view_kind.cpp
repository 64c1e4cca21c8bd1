#include "model/input/view_kind.h"

#include <algorithm>

namespace rollscope::input {

std::optional<ViewKind> viewNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(viewNames, name);
    if (found == viewNames.end()) {
        return std::nullopt;
    }
    return static_cast<ViewKind>(found - viewNames.begin());
}

} // namespace rollscope::input
