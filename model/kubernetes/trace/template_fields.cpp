#include "model/kubernetes/trace/template_fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

/// The location of a setting. For a map or list it is the key's, since the value's is that of its
/// first entry.
Place placeOfSetting(const Value& parent, std::string_view key)
{
    const auto members = parent.members();
    const auto member = std::ranges::find(members, key, &Member::key);
    const bool isBlock = parent[key].isMap() || parent[key].isList();
    return isBlock && member->keyPlace.source ? member->keyPlace : parent[key].place();
}

} // namespace

Field containerField(const Container& container, std::string_view key)
{
    return {fmt::format("containers[{}].{}", container.name, key),
            placeOfSetting(container.tree, key)};
}

Field podSpecField(const PodTemplate& podTemplate, std::string_view key)
{
    return {std::string(key), placeOfSetting(podTemplate.tree["spec"], key)};
}

} // namespace rollscope::kubernetes
