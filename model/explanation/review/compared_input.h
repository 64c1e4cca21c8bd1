#pragma once

#include "model/input/document.h"

#include <map>
#include <tuple>

namespace rollscope::explanation {

/// Kind, namespace and name.
using ObjectKey = std::tuple<std::string, std::string, std::string>;

ObjectKey objectKeyOf(const Object& object);
ObjectKey objectKeyOf(const WorkloadObject& workload);

struct WrittenObject {
    Object object;
    Value tree; ///< without defaults
};

/// The old or the new side of a change: manifests, a scenario, or nothing at all.
struct ComparedInput {
    /// The sources, with a scenario without objects added if they hold none.
    std::vector<std::shared_ptr<const SourceText>> sources;
    Value scenario;                     ///< absent for plain manifests
    std::vector<WrittenObject> objects; ///< in file order, without duplicates
    std::map<ObjectKey, std::size_t> positions;
    std::vector<Value> documents; ///< every one, also those that were skipped or repeated
    std::vector<Problem> warnings;

    /// Null if there is none.
    const WrittenObject* find(const ObjectKey& key) const;
    bool hasKind(std::string_view kind) const;
};

/// Throws InputError for an invalid object, but not for a side without a workload.
ComparedInput readComparedInput(const Document& document);

} // namespace rollscope::explanation
