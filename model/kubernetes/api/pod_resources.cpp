#include "model/kubernetes/api/pod_resources.h"

#include "model/kubernetes/api/field_rules.h"

#include <algorithm>
#include <ranges>

namespace rollscope::kubernetes {
namespace {

bool canBeSetAtPodLevel(std::string_view resource)
{
    return resource == cpuResource || resource == memoryResource ||
           resource.starts_with("hugepages-");
}

Resources podLevelAmounts(const Resources& amounts)
{
    Resources supported;
    for (const auto& [name, amount] : amounts) {
        if (canBeSetAtPodLevel(name)) {
            supported.set(name, amount);
        }
    }
    return supported;
}

void fillMissingAmounts(Resources& amounts, const Resources& defaults)
{
    for (const auto& [name, amount] : defaults) {
        if (!amounts.has(name)) {
            amounts.set(name, amount);
        }
    }
}

/// Mirrors PodRequests and PodLimits: a Pod-level amount replaces the containers' total.
void addUpResources(PodTemplate& pod)
{
    pod.requests = pod.podLevelRequests;
    fillMissingAmounts(pod.requests, containerTotal(pod, &Container::requests));
    pod.requests += pod.overhead;
    pod.limits = pod.podLevelLimits;
    fillMissingAmounts(pod.limits, containerTotal(pod, &Container::limits));
    for (const auto& [name, amount] : pod.overhead) {
        if (pod.limits.of(name) > 0) {
            pod.limits.set(name, pod.limits.of(name) + amount);
        }
    }
}

/// Within one LimitRange the last item wins; between LimitRanges, the first.
Resources containerDefaults(std::span<const Object> objects, const std::string& namespaceName,
                            Resources LimitRange::Item::* amounts)
{
    Resources defaults;
    for (const Object& object : objects) {
        const auto* range = std::get_if<std::shared_ptr<const LimitRange>>(&object);
        if (range == nullptr || (*range)->meta.namespaceName != namespaceName) {
            continue;
        }
        for (const LimitRange::Item& item : std::views::reverse((*range)->items)) {
            if (item.type == LimitRange::Type::Container) {
                fillMissingAmounts(defaults, item.*amounts);
            }
        }
    }
    return defaults;
}

Value withAmountsWritten(Value container, std::string_view side, const Resources& amounts)
{
    for (const auto& [name, amount] : amounts) {
        if (!container.at({"resources", side, name}).isSet()) {
            container = container.withAt(
                {"resources", side, name},
                Value::string(quantityText(name, amount)).withPlace({}, Origin::Default));
        }
    }
    return container;
}

void writeContainerResources(PodTemplate& pod)
{
    std::vector<Value> init;
    std::vector<Value> main;
    for (Container& container : pod.containers) {
        container.tree = withAmountsWritten(container.tree, "limits", container.limits);
        container.tree = withAmountsWritten(container.tree, "requests", container.requests);
        (container.role == Container::Role::Main ? main : init).push_back(container.tree);
    }
    pod.tree = pod.tree.withAt({"spec", "containers"}, Value::list(std::move(main)));
    if (!init.empty()) {
        pod.tree = pod.tree.withAt({"spec", "initContainers"}, Value::list(std::move(init)));
    }
}

} // namespace

Resources validQuantities(const Value& amounts)
{
    Problems ignored;
    return readQuantities(FieldReader(amounts, "", ignored));
}

void readPodResources(const FieldReader& spec, PodTemplate& pod)
{
    const Value& resources = spec.value()["resources"];
    pod.overhead = readQuantities(spec["overhead"]);
    pod.podLevelRequests = podLevelAmounts(validQuantities(resources["requests"]));
    pod.podLevelLimits = podLevelAmounts(validQuantities(resources["limits"]));
    // Mirrors defaultPodRequests.
    if (!pod.podLevelLimits.empty()) {
        fillMissingAmounts(pod.podLevelRequests,
                           podLevelAmounts(containerTotal(pod, &Container::requests)));
        fillMissingAmounts(pod.podLevelRequests, pod.podLevelLimits);
    }
    addUpResources(pod);
}

Resources containerTotal(const PodTemplate& pod, Resources Container::* amounts)
{
    Resources running;
    Resources starting;
    for (const Container& container : pod.containers) {
        if (container.role == Container::Role::Init) {
            Resources moment = running;
            starting.raiseTo(moment += container.*amounts);
        } else {
            running += container.*amounts;
        }
    }
    running.raiseTo(starting);
    return running;
}

std::string_view qosClass(const PodTemplate& pod)
{
    bool asksAny = false;
    bool pinsAll = true;
    const auto consider = [&](const Resources& requests, const Resources& limits) {
        for (const std::string_view resource : {cpuResource, memoryResource}) {
            const Amount limit = limits.of(resource);
            asksAny = asksAny || limit > 0 || requests.of(resource) > 0;
            pinsAll = pinsAll && limit > 0 && limit == requests.of(resource);
        }
    };
    if (pod.hasPodLevelResources()) {
        consider(pod.podLevelRequests, pod.podLevelLimits);
    } else {
        for (const Container& container : pod.containers) {
            consider(container.requests, container.limits);
        }
    }
    return pinsAll ? "Guaranteed" : asksAny ? "Burstable" : "BestEffort";
}

/// Mirrors mergePodResourceRequirements.
std::shared_ptr<const PodTemplate> withLimitDefaults(const std::shared_ptr<const PodTemplate>& pod,
                                                     std::span<const Object> objects)
{
    const Resources limits =
        containerDefaults(objects, pod->namespaceName, &LimitRange::Item::defaultLimits);
    const Resources requests =
        containerDefaults(objects, pod->namespaceName, &LimitRange::Item::defaultRequests);
    if (limits.empty() && requests.empty()) {
        return pod;
    }
    auto filled = std::make_shared<PodTemplate>(*pod);
    for (Container& container : filled->containers) {
        fillMissingAmounts(container.limits, limits);
        fillMissingAmounts(container.requests, requests);
    }
    if (std::ranges::equal(
            filled->containers, pod->containers, [](const Container& left, const Container& right) {
                return left.requests == right.requests && left.limits == right.limits;
            })) {
        return pod;
    }
    writeContainerResources(*filled);
    addUpResources(*filled);
    return filled;
}

Object withLimitDefaults(const Object& object, std::span<const Object> objects)
{
    const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
    if (pod == nullptr || (*pod)->wasAdmitted()) {
        return object;
    }
    BarePod filled = **pod;
    filled.podTemplate = withLimitDefaults(filled.podTemplate, objects);
    if (filled.podTemplate == (*pod)->podTemplate) {
        return object;
    }
    return std::make_shared<const BarePod>(std::move(filled));
}

} // namespace rollscope::kubernetes
