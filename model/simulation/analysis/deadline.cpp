#include "model/simulation/analysis/deadline.h"

#include <algorithm>
#include <ranges>

namespace rollscope::simulation {
namespace {

/// An estimate of the time from binding until a Pod has started and a probe has noticed.
Duration startupTime(const Track& track, const PodTemplate& podTemplate)
{
    Duration oneByOne = 0s;
    Duration slowest = 0s;
    for (const Container& container : podTemplate.containers) {
        const ImageBehaviour& image = track.image(container.image);
        Duration start = image.startOf(container) + image.warmUp +
                         fromSeconds(image.modelGigabytes / track.linkGigabytesPerSecond);
        for (const auto& probe : {container.startupProbe, container.readinessProbe}) {
            if (probe) {
                start = std::max(start, probe->initialDelay) + probe->period;
            }
        }
        oneByOne += image.pull + container.postStart;
        if (container.role == Container::Role::Main) {
            slowest = std::max(slowest, start);
        } else {
            oneByOne += start;
        }
    }
    const Duration gates = track.gateDelay(podTemplate);
    return oneByOne + slowest + (gates == never ? 0s : gates);
}

} // namespace

std::map<WorkloadId, Duration> stallsPastDeadline(const Trace& trace)
{
    std::map<WorkloadId, Duration> pauses;
    for (const Event& event : trace.events()) {
        const auto* changed = event.as<ConditionsChanged>();
        if (changed != nullptr && changed->from.isPastDeadline() && !changed->to.isPastDeadline()) {
            Duration& longest = pauses[changed->workload];
            longest = std::max(longest, event.at - changed->from.lastProgress);
        }
    }
    return pauses;
}

Duration shutdownTime(const Track& track, const PodTemplate& podTemplate)
{
    Duration longest = 0s;
    for (const Container& each : podTemplate.containers | std::views::reverse) {
        const ImageBehaviour& image = track.image(each.image);
        if (each.role == Container::Role::Main) {
            longest = std::max(longest, image.preStopOf(each) + image.drain);
        } else if (each.role == Container::Role::Sidecar) {
            longest = std::max(longest, image.preStopOf(each)) + image.drain;
        }
    }
    return longest;
}

Duration estimatedStall(const Track& track, const WorkloadObject& workload, bool oldPodExitsFirst)
{
    const PodTemplate& podTemplate = *workload.podTemplate;
    const Duration start = startupTime(track, podTemplate);
    const Duration stop = std::min(shutdownTime(track, podTemplate), podTemplate.gracePeriod);
    if (workload.recreates()) {
        return std::max(start, stop); // creating the new Pods, in between, counts as progress
    }
    return oldPodExitsFirst ? stop + start : start;
}

std::optional<Duration> raisedDeadline(const WorkloadObject& workload, Duration pause)
{
    if (pause < workload.progressDeadline.value_or(never)) {
        return std::nullopt;
    }
    return std::chrono::ceil<std::chrono::minutes>(pause + pause / 4);
}

} // namespace rollscope::simulation
