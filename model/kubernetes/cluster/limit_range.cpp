#include "model/kubernetes/cluster/limit_range.h"

#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/priority.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {
namespace {

/// Checks requests and limits against one item of a LimitRange, using the API server's messages.
class ConstraintCheck {
public:
    ConstraintCheck(std::string_view type, const Resources& requests, const Resources& limits,
                    std::vector<std::string>& violations)
        : m_type(type), m_requests(requests), m_limits(limits), m_violations(violations)
    {
    }

    void checkMin(const Resources& minimums)
    {
        for (const auto& [name, least] : minimums) {
            const std::string rule = fmt::format("minimum {} usage per {} is {}", name, m_type,
                                                 quantityText(name, least));
            if (!m_requests.has(name)) {
                report(rule + ".  No request is specified");
            } else if (m_requests.of(name) < least) {
                report(rule + ", but request is " + quantityText(name, m_requests.of(name)));
            } else if (m_limits.has(name) && m_limits.of(name) < least) {
                report(rule + ", but limit is " + quantityText(name, m_limits.of(name)));
            }
        }
    }

    /// A claim has only a request to check.
    void checkMax(const Resources& maximums, bool needsLimit)
    {
        for (const auto& [name, most] : maximums) {
            const std::string rule = fmt::format("maximum {} usage per {} is {}", name, m_type,
                                                 quantityText(name, most));
            if (needsLimit && !m_limits.has(name)) {
                report(rule + ".  No limit is specified");
            } else if (m_limits.of(name) > most) {
                report(rule + ", but limit is " + quantityText(name, m_limits.of(name)));
            } else if (m_requests.of(name) > most) {
                report(rule + ", but request is " + quantityText(name, m_requests.of(name)));
            }
        }
    }

    void checkAll(const LimitRange::Item& item)
    {
        checkMin(item.min);
        checkMax(item.max, true);
        for (const auto& [name, thousandths] : item.maxRatios) {
            const std::string rule = fmt::format("{} max limit to request ratio per {} is {}", name,
                                                 m_type, quantityText(cpuResource, thousandths));
            const auto request = static_cast<double>(m_requests.of(name));
            const auto limit = static_cast<double>(m_limits.of(name));
            if (request == 0) {
                report(rule + ", but no request is specified or request is 0");
            } else if (limit == 0) {
                report(rule + ", but no limit is specified or limit is 0");
            } else if (limit / request * 1000 > static_cast<double>(thousandths)) {
                report(fmt::format("{}, but provided ratio is {:f}", rule, limit / request));
            }
        }
    }

private:
    void report(std::string violation)
    {
        if (std::ranges::count(m_violations, violation) == 0) {
            m_violations.push_back(std::move(violation));
        }
    }

    std::string_view m_type;
    const Resources& m_requests;
    const Resources& m_limits;
    std::vector<std::string>& m_violations;
};

/// The validation errors that a LimitRange's defaults can cause in a Pod.
std::vector<std::string> invalidResources(const PodTemplate& pod)
{
    std::vector<std::string> errors;
    const int firstMain = pod.mainContainerIndex();
    for (int index = 0; index < std::ssize(pod.containers); ++index) {
        const Container& container = pod.containers[index];
        const std::string path = index < firstMain
                                     ? fmt::format("initContainers[{}]", index)
                                     : fmt::format("containers[{}]", index - firstMain);
        for (const auto& [name, limit] : container.limits) {
            if (const Amount request = container.requests.of(name); request > limit) {
                errors.push_back(fmt::format("spec.{}.resources.requests: Invalid value: \"{}\": "
                                             "must be less than or equal to {} limit of {}",
                                             path, quantityText(name, request), name,
                                             quantityText(name, limit)));
            }
            if (index >= firstMain && pod.podLevelLimits.has(name) &&
                limit > pod.podLevelLimits.of(name)) {
                errors.push_back(fmt::format("spec.resources.{}[{}].limits: Invalid value: \"{}\": "
                                             "must be less than or equal to pod limits of {}",
                                             path, name, quantityText(name, limit),
                                             quantityText(name, pod.podLevelLimits.of(name))));
            }
        }
    }
    for (const auto& [name, total] : containerTotal(pod, &Container::requests)) {
        if (pod.podLevelRequests.has(name) && pod.podLevelRequests.of(name) < total) {
            errors.push_back(
                fmt::format("spec.resources.requests[{}]: Invalid value: \"{}\": must be greater "
                            "than or equal to aggregate container requests of {}",
                            name, quantityText(name, pod.podLevelRequests.of(name)),
                            quantityText(name, total)));
        }
    }
    return errors;
}

std::vector<const LimitRange*> limitRangesIn(const Frame& frame, const std::string& namespaceName)
{
    std::vector<const LimitRange*> ranges = frame.all<LimitRange>();
    std::erase_if(ranges, [&](const LimitRange* range) {
        return range->meta.namespaceName != namespaceName;
    });
    return ranges;
}

bool givesDefaults(const LimitRange* range)
{
    return std::ranges::any_of(range->items, [](const LimitRange::Item& item) {
        return item.type == LimitRange::Type::Container && !item.defaultRequests.empty();
    });
}

} // namespace

std::shared_ptr<const PodTemplate>
admittedTemplate(const Frame& frame, const std::shared_ptr<const PodTemplate>& written)
{
    return withPriority(withLimitDefaults(written, frame.objects.ofKind<LimitRange>()),
                        frame.objects.ofKind<PriorityClass>());
}

std::shared_ptr<const PodTemplate> nextPodTemplate(const Frame& frame, const Workload& workload)
{
    return admittedTemplate(frame, workload.object->podTemplate);
}

/// Mirrors ValidatePod, as far as resources go, and then PodValidateLimitFunc.
std::optional<CreationRefusal> checkLimitRanges(const Frame& frame, const PodTemplate& written,
                                                const PodTemplate& pod)
{
    const std::vector<const LimitRange*> ranges = limitRangesIn(frame, pod.namespaceName);
    if (const auto defaulter = std::ranges::find_if(ranges, givesDefaults);
        defaulter != ranges.end() && invalidResources(written).empty()) {
        if (std::vector<std::string> errors = invalidResources(pod); !errors.empty()) {
            return CreationRefusal{.limitRange = (*defaulter)->meta.name,
                                   .violations = std::move(errors),
                                   .isInvalid = true};
        }
    }
    for (const LimitRange* range : ranges) {
        CreationRefusal refusal{.limitRange = range->meta.name};
        for (const LimitRange::Item& item : range->items) {
            if (item.type == LimitRange::Type::Pod) {
                ConstraintCheck("Pod", pod.requests, pod.limits, refusal.violations).checkAll(item);
            } else if (item.type == LimitRange::Type::Container) {
                for (const Container& each : pod.containers) {
                    ConstraintCheck("Container", each.requests, each.limits, refusal.violations)
                        .checkAll(item);
                }
            }
        }
        if (!refusal.violations.empty()) {
            return refusal;
        }
    }
    return std::nullopt;
}

/// Mirrors PersistentVolumeClaimValidateLimitFunc.
std::optional<CreationRefusal> checkLimitRanges(const Frame& frame, const VolumeClaim& claim)
{
    const Resources requests = validQuantities(claim.tree.at({"spec", "resources", "requests"}));
    const Resources noLimits;
    for (const LimitRange* range : limitRangesIn(frame, claim.meta.namespaceName)) {
        CreationRefusal refusal{.limitRange = range->meta.name};
        ConstraintCheck check("PersistentVolumeClaim", requests, noLimits, refusal.violations);
        for (const LimitRange::Item& item : range->items) {
            if (item.type == LimitRange::Type::Claim) {
                check.checkMin(item.min);
                check.checkMax(item.max, false);
            }
        }
        if (!refusal.violations.empty()) {
            return refusal;
        }
    }
    return std::nullopt;
}

} // namespace rollscope::kubernetes
