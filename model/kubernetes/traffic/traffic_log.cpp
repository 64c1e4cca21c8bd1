#include "model/kubernetes/traffic/traffic_log.h"

#include <algorithm>

namespace rollscope::kubernetes {

void RequestCounts::extend(const RequestCounts& later)
{
    sent += later.sent;
    served += later.served;
    failed += later.failed;
    cut += later.cut;
    retried += later.retried;
    active = later.active;
    latency += later.latency;
    firstToken += later.firstToken;
    tokenGap += later.tokenGap;
}

void TrafficInterval::extend(const TrafficInterval& later)
{
    for (const auto& [revision, counts] : later.revisions) {
        revisions[revision].extend(counts);
    }
    queued = later.queued;
}

TrafficIntervals TrafficLog::intervalsUntil(Time time) const
{
    TrafficIntervals grain;
    for (const std::vector<TrafficInterval>& earlier : finer) {
        if (time <= grain.length * std::ssize(earlier)) {
            return {grain.length, earlier};
        }
        grain.length *= 2;
    }
    return {intervalLength, intervals};
}

TrafficSample TrafficLog::sampleAt(Time time) const
{
    const auto after = std::ranges::upper_bound(marks, time, {}, &TrafficSample::at);
    return after == marks.begin() ? TrafficSample{} : *std::prev(after);
}

int TrafficLog::activeOn(PodId pod, Time time) const
{
    const auto found = loads.find(pod);
    if (found == loads.end()) {
        return 0;
    }
    const auto after = std::ranges::upper_bound(found->second, time, {}, &PodLoad::at);
    return after == found->second.begin() ? 0 : std::prev(after)->active;
}

int TrafficLog::interruptedOn(PodId pod, Time time) const
{
    const auto then = std::ranges::equal_range(interruptions, time, {}, &Interruption::at);
    const auto found = std::ranges::find(then, pod, &Interruption::pod);
    return found == then.end() ? 0 : found->requests;
}

} // namespace rollscope::kubernetes
