#include "model/kubernetes/api/priority.h"

#include "model/base/parse_number.h"

namespace rollscope::kubernetes {

Priority writtenPriority(const Value& podSpec)
{
    return {podSpec["priorityClassName"].text(),
            parsedNumber<int>(podSpec["priority"].text()).value_or(0),
            podSpec["preemptionPolicy"].text() != "Never"};
}

std::optional<Priority> findPriority(std::string_view className, std::span<const Object> objects)
{
    if (className == "system-cluster-critical") {
        return Priority{std::string(className), 2'000'000'000};
    }
    if (className == "system-node-critical") {
        return Priority{std::string(className), 2'000'001'000};
    }
    std::optional<Priority> found;
    for (const Object& object : objects) {
        const auto* given = std::get_if<std::shared_ptr<const PriorityClass>>(&object);
        if (given != nullptr &&
            (className.empty() ? (*given)->isGlobalDefault : (*given)->meta.name == className) &&
            (!found || (*given)->priority.value < found->value)) {
            found = (*given)->priority;
        }
    }
    return found;
}

std::shared_ptr<const PodTemplate> withPriority(const std::shared_ptr<const PodTemplate>& pod,
                                                std::span<const Object> objects)
{
    const std::optional<Priority> priority = findPriority(pod->priority.className, objects);
    if (!priority || *priority == pod->priority) {
        return pod;
    }
    auto filled = std::make_shared<PodTemplate>(*pod);
    filled->priority = *priority;
    return filled;
}

Object withPriority(const Object& object, std::span<const Object> objects)
{
    const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
    if (pod == nullptr || (*pod)->tree.at({"spec", "priority"}).isSet()) {
        return object;
    }
    const auto podTemplate = withPriority((*pod)->podTemplate, objects);
    if (podTemplate == (*pod)->podTemplate) {
        return object;
    }
    auto filled = std::make_shared<BarePod>(**pod);
    filled->podTemplate = podTemplate;
    return filled;
}

/// Mirrors GetDeletionCostFromPodAnnotations, which refuses a leading zero or plus sign.
std::optional<int> deletionCostIn(const Labels& annotations)
{
    const auto found = annotations.find(deletionCostAnnotation);
    if (found == annotations.end() || found->second == "0") {
        return 0;
    }
    return found->second.starts_with('0') ? std::nullopt : parsedNumber<int>(found->second);
}

} // namespace rollscope::kubernetes
