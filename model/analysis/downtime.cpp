#include "model/analysis/downtime.h"

#include <algorithm>

namespace rollscope {

Time inServiceFrom(const Track& track, const Summary& summary)
{
    if (track.focus->replicas > 0) {
        return longAgo;
    }
    const auto first = std::ranges::find_if(
        summary.samples, [](const Sample& sample) { return sample.counts.ready > 0; });
    return first == summary.samples.end() ? never : first->at;
}

std::span<const Interval> timesDown(const Track& track, const Summary& summary)
{
    return {std::ranges::lower_bound(summary.outages, inServiceFrom(track, summary), {},
                                     &Interval::from),
            summary.outages.end()};
}

Duration timeDown(const Track& track, const Summary& summary, Time until)
{
    Duration down = 0s;
    for (const Interval& outage : timesDown(track, summary)) {
        down += std::min(outage.to, until) - std::min(outage.from, until);
    }
    return down;
}

} // namespace rollscope
