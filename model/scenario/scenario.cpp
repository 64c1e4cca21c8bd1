#include "model/scenario/scenario.h"

namespace rollscope {

const ImageBehaviour& Track::image(std::string_view reference) const
{
    const auto found = images.find(reference);
    return found != images.end() ? found->second : defaultImage;
}

} // namespace rollscope
