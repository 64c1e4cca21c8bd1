#include "model/kubernetes/cluster/autoscaling.h"

#include "model/base/limits.h"
#include "model/kubernetes/cluster/cpu_usage.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rollscope::kubernetes {
namespace {

constexpr double scalingTolerance = 0.1;
constexpr Duration cpuInitializationPeriod = 300s;

int saturatedCount(double number)
{
    return static_cast<int>(std::min<double>(number, std::numeric_limits<int>::max()));
}

int percentOfRequests(Amount usage, Amount requests)
{
    return saturatedCount(100 * static_cast<double>(usage) / static_cast<double>(requests));
}

/// Mirrors calculatePodRequests. Names the first container without a request in `lacking`.
Amount cpuRequestOf(const PodTemplate& pod, std::string& lacking)
{
    if (const Amount whole = pod.podLevelRequests.of(cpuResource); whole > 0) {
        return whole;
    }
    Amount sum = 0;
    for (const Container& container : pod.containers) {
        if (container.role != Container::Role::Init) {
            sum += container.requests.of(cpuResource);
            if (!container.requests.has(cpuResource) && lacking.empty()) {
                lacking = container.name;
            }
        }
    }
    if (sum == 0 && lacking.empty()) {
        lacking = pod.mainContainer().name;
    }
    return sum;
}

/// Mirrors groupPods. Returns the requests of the Pods that are set aside.
Amount measurePods(const Frame& frame, const Workload& workload, Time now,
                   AutoscalerDecision& decision)
{
    const CpuUsage usage(frame, now);
    Amount setAside = 0;
    for (const RevisionId revision : workload.revisions) {
        for (const PodId id : frame.revisions[revision].pods) {
            const Pod& pod = frame.pods[id];
            const Amount request = cpuRequestOf(*pod.podTemplate, decision.container);
            if (pod.deleted) {
                continue;
            }
            if (!pod.ready || (now < pod.bound + cpuInitializationPeriod &&
                               now < pod.readySince + autoscalerPeriod)) {
                ++decision.setAsidePods;
                setAside += request;
            } else {
                ++decision.measuredPods;
                decision.requests += request;
                decision.usage += usage.of(pod);
            }
        }
    }
    return setAside;
}

} // namespace

std::map<WorkloadId, std::vector<const Autoscaler*>> autoscalersByTarget(const Frame& frame)
{
    std::map<WorkloadId, std::vector<const Autoscaler*>> found;
    for (const Autoscaler* each : frame.all<Autoscaler>()) {
        const Workload* workload = frame.findTarget(*each);
        if (workload != nullptr && !workload->deleted && each->minReplicas <= limits::replicas) {
            found[workload->id].push_back(each);
        }
    }
    return found;
}

const Autoscaler* autoscalerOf(const Frame& frame, const Workload& workload)
{
    return workload.autoscaling ? frame.find<Autoscaler>(workload.autoscaling->autoscaler,
                                                         workload.object->meta.namespaceName)
                                : nullptr;
}

AutoscalerDecision recommendReplicas(const Frame& frame, const Workload& workload,
                                     const Autoscaler& autoscaler, Time now)
{
    using enum AutoscalerDecision::Basis;
    const int replicas = workload.desired();
    AutoscalerDecision decision{.autoscaler = autoscaler.meta.name,
                                .target = autoscaler.targetUtilization.value_or(0)};
    decision.from = decision.recommended = decision.stabilized = decision.to = replicas;
    if (replicas == 0 || replicas < autoscaler.minReplicas || replicas > autoscaler.maxReplicas) {
        decision.basis = replicas == 0 ? ZeroReplicas : OutOfBounds;
        return decision;
    }
    if (!autoscaler.targetUtilization || !CpuUsage::isKnown(frame, workload)) {
        return decision;
    }
    const Amount setAside = measurePods(frame, workload, now, decision);
    if (!decision.container.empty() || decision.measuredPods == 0) {
        decision.basis = decision.container.empty() ? NoSamples : MissingRequest;
        return decision;
    }
    decision.utilization = percentOfRequests(decision.usage, decision.requests);
    int pods = decision.measuredPods;
    if (decision.utilization > decision.target && decision.setAsidePods > 0) {
        decision.dampedUtilization =
            percentOfRequests(decision.usage, decision.requests + setAside);
        pods += decision.setAsidePods;
    }
    const double ratio =
        static_cast<double>(decision.dampedUtilization.value_or(*decision.utilization)) /
        decision.target;
    const int wanted = saturatedCount(std::ceil(ratio * pods));
    const bool isTolerated = 1 - scalingTolerance <= ratio && ratio <= 1 + scalingTolerance;
    if (decision.dampedUtilization && (isTolerated || ratio < 1 || wanted < replicas)) {
        decision.basis = Damped;
    } else if (isTolerated) {
        decision.basis = WithinTolerance;
    } else {
        decision.basis = Ratio;
        decision.recommended = wanted;
    }
    return decision;
}

} // namespace rollscope::kubernetes
