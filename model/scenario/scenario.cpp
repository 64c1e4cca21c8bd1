#include "model/scenario/scenario.h"

#include "model/scenario/view_kind.h"

#include <algorithm>

namespace rollscope {

const ImageBehaviour& Track::image(std::string_view reference) const
{
    const auto found = images.find(reference);
    return found != images.end() ? found->second : defaultImage;
}

std::optional<ViewKind> viewNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(viewNames, name);
    if (found == viewNames.end()) {
        return std::nullopt;
    }
    return static_cast<ViewKind>(found - viewNames.begin());
}

} // namespace rollscope
