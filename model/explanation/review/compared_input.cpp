#include "model/explanation/review/compared_input.h"

#include "model/base/yaml/parse.h"
#include "model/input/combined_input.h"

#include <algorithm>

namespace rollscope::explanation {
namespace {

ComparedInput combinedSide(const Document& document)
{
    Problems problems;
    const CombinedInput combined = combineInput(document, problems);
    problems.throwIfAnyError();
    ComparedInput side{.sources = document.sources,
                       .scenario = combined.written,
                       .warnings = std::move(problems.warnings)};
    const std::vector<Object>& objects = combined.objects.objects();
    side.objects.reserve(objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
        side.positions[objectKeyOf(objects[index])] = index;
        side.objects.push_back({objects[index], combined.objects.trees()[index]});
    }
    return side;
}

/// Manifests that join a scenario need no workload, and get no generated release.
ComparedInput sideAsScenario(const Document& document)
{
    const Document plain{.sources = document.sources, .warnings = document.warnings};
    const auto empty = makeSource("review", R"({"format": 1, "objects": []})");
    Document joined = plain;
    joined.sources.push_back(empty);
    try {
        ComparedInput side = combinedSide(joined);
        side.scenario = {};
        return side;
    } catch (const InputError& error) {
        const bool isSecondScenario = error.problems().front().place.source == empty;
        if (!isSecondScenario) {
            throw;
        }
    }
    return combinedSide(plain);
}

} // namespace

ObjectKey objectKeyOf(const Object& object)
{
    return {kindOf(object), metadataOf(object).namespaceName, metadataOf(object).name};
}

ObjectKey objectKeyOf(const WorkloadObject& workload)
{
    return {std::string(workload.kind()), workload.meta.namespaceName, workload.meta.name};
}

const WrittenObject* ComparedInput::find(const ObjectKey& key) const
{
    const auto found = positions.find(key);
    return found == positions.end() ? nullptr : &objects[found->second];
}

bool ComparedInput::hasKind(std::string_view kind) const
{
    return std::ranges::any_of(
        objects, [&](const WrittenObject& each) { return kindOf(each.object) == kind; });
}

ComparedInput readComparedInput(const Document& document)
{
    ComparedInput side = sideAsScenario(document);
    for (const auto& source : document.sources) {
        Problems reportedAlready;
        std::ranges::move(unpackLists(parseDocuments(source, reportedAlready)),
                          std::back_inserter(side.documents));
    }
    return side;
}

} // namespace rollscope::explanation
