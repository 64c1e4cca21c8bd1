#include "model/api/validation.h"

#include "model/source/field_reader.h"

namespace rollscope {

std::vector<Problem> validationWarnings(const Value& tree)
{
    Problems problems;
    if (tree["kind"].text() == "Deployment") {
        FieldReader(tree, "", problems)
            .checkKeys({"apiVersion", "kind", "metadata", "spec", "status"},
                       FieldReader::NearMiss::Warning);
    }
    return problems.warnings;
}

std::vector<Problem> validationWarnings(const Object& object)
{
    return validationWarnings(treeOf(object));
}

} // namespace rollscope
