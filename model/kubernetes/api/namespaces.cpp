#include "model/kubernetes/api/namespaces.h"

namespace rollscope::kubernetes {

std::string namespaceOf(const Value& tree)
{
    const std::string& name = tree.at({"metadata", "namespace"}).text();
    return name.empty() ? Metadata().namespaceName : name;
}

std::string qualifiedName(const Metadata& meta)
{
    return meta.namespaceName + '/' + meta.name;
}

std::string namespaceFlag(const std::string& namespaceName)
{
    return namespaceName == Metadata().namespaceName ? "" : " -n " + namespaceName;
}

} // namespace rollscope::kubernetes
