#include "model/kubernetes/api/last_applied.h"

#include "model/base/yaml/parse.h"
#include "model/kubernetes/api/spellings.h"

namespace rollscope::kubernetes {

bool isDump(const Value& tree)
{
    const Value& metadata = tree["metadata"];
    return metadata["uid"].isSet() || metadata["resourceVersion"].isSet() ||
           metadata["managedFields"].isSet() || metadata["creationTimestamp"].isSet() ||
           metadata.at({"annotations", revisionAnnotation}).isSet();
}

Value withoutDefaults(const Value& tree)
{
    Value written = tree;
    for (const Member& member : tree.members()) {
        const bool isDefault = member.value.origin() == Origin::Default;
        if (isDefault || member.value.isMap()) {
            written = written.with(member.key, isDefault ? Value() : withoutDefaults(member.value));
        }
    }
    return written;
}

std::optional<Value> lastAppliedOf(const Object& object)
{
    const auto* deployment = std::get_if<std::shared_ptr<const Deployment>>(&object);
    const Value& tree = deployment != nullptr && (*deployment)->unscaledTree.isSet()
                            ? (*deployment)->unscaledTree
                            : treeOf(object);
    const std::string& noted = tree.at({"metadata", "annotations", lastAppliedAnnotation}).text();
    if (noted.empty()) {
        return isDump(tree) ? Value() : withoutDefaults(tree);
    }
    try {
        Problems ignored;
        const std::vector<Value> documents = parseDocuments(
            std::make_shared<SourceText>(SourceText{"applied.json", noted}), ignored);
        if (documents.size() == 1 && documents.front().isMap() &&
            noted[noted.find_first_not_of(" \t\r\n")] == '{') {
            return documents.front();
        }
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace rollscope::kubernetes
