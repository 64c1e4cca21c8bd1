#include "model/kubernetes/cluster/track.h"

namespace rollscope::kubernetes {

Duration ImageBehaviour::startOf(const Container& container) const
{
    return container.role == Container::Role::Main ? start : init.value_or(start);
}

Duration ImageBehaviour::preStopOf(const Container& container) const
{
    const Value& hook = container.tree.at({"lifecycle", "preStop"});
    return preStop && hook.isSet() && !hook["sleep"].isSet() ? *preStop : container.preStop;
}

const ImageBehaviour& Track::image(std::string_view reference) const
{
    const auto found = images.find(reference);
    return found != images.end() ? found->second : defaultImage;
}

} // namespace rollscope::kubernetes
