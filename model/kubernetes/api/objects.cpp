#include "model/kubernetes/api/objects.h"

namespace rollscope::kubernetes {

bool BarePod::wasAdmitted() const
{
    return !podTemplate->placement.nodeName.empty() &&
           (!ownerKind.empty() || tree.at({"status", "phase"}).isSet());
}

const Metadata& metadataOf(const Object& object)
{
    return std::visit([](const auto& typed) -> const Metadata& { return typed->meta; }, object);
}

const Value& treeOf(const Object& object)
{
    return std::visit([](const auto& typed) -> const Value& { return typed->tree; }, object);
}

const std::string& kindOf(const Object& object)
{
    return treeOf(object)["kind"].text();
}

bool isSameObject(const Object& left, const Object& right)
{
    return metadataOf(left).name == metadataOf(right).name &&
           metadataOf(left).namespaceName == metadataOf(right).namespaceName &&
           kindOf(left) == kindOf(right);
}

} // namespace rollscope::kubernetes
