#include "model/kubernetes/api/validation.h"

#include "model/kubernetes/api/validation/rules.h"
#include "model/kubernetes/api/validation/schema.h"

namespace rollscope::kubernetes {

std::vector<Problem> validationWarnings(const Value& tree)
{
    // A dumped object that a controller created was already accepted, and nobody applies it.
    const Value& metadata = tree["metadata"];
    if (!tree["kind"].isString() ||
        (metadata["uid"].isSet() && !metadata["ownerReferences"].items().empty() &&
         validation::isAmong(tree["kind"].text(), {"Pod", "ReplicaSet"}))) {
        return {};
    }
    validation::ValidationState state;
    const validation::Cursor object(tree, state);
    validation::checkKind(object);
    if (validation::checkFields(object).isTyped) {
        validation::checkValues(object);
    }
    return std::move(state.warnings);
}

std::vector<Problem> updateWarnings(const Value& before, const Value& after)
{
    validation::ValidationState state;
    validation::checkUpdate(before, {after, state});
    return std::move(state.warnings);
}

std::vector<std::string> unknownFields(const Value& tree)
{
    validation::ValidationState state;
    return validation::checkFields({tree, state}).unknownFields;
}

} // namespace rollscope::kubernetes
