#include "views/common/time_scale.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rollscope::views {

namespace {

Duration scaledBy(Duration duration, double factor)
{
    return Duration(std::llround(static_cast<double>(duration.count()) * factor));
}

std::optional<Interval> keptWithin(Interval whole, Time from, Duration length)
{
    if (length >= whole.to - whole.from) {
        return std::nullopt;
    }
    const Time start = std::clamp(from, whole.from, whole.to - length);
    return Interval{start, start + length};
}

Duration roundStep(Duration least)
{
    constexpr std::array<Duration, 19> steps{100ms, 200ms, 500ms, 1s,   2s,   5s,    10s,
                                             15s,   30s,   1min,  2min, 5min, 10min, 15min,
                                             30min, 1h,    2h,    6h,   12h};
    const auto* found = std::ranges::lower_bound(steps, least);
    return found != steps.end() ? *found : Duration(std::chrono::ceil<std::chrono::days>(least));
}

} // namespace

double TimeScale::x(Time time) const
{
    const Duration along = std::clamp(time, window.from, window.to) - window.from;
    return std::lerp(left, right, toSeconds(along) / toSeconds(window.to - window.from));
}

Time TimeScale::timeAt(double position) const
{
    const double share = right > left ? (position - left) / (right - left) : 0;
    return window.from + scaledBy(window.to - window.from, std::clamp(share, 0.0, 1.0));
}

std::vector<Time> TimeScale::ticks(double spacing) const
{
    const Duration step =
        roundStep(scaledBy(window.to - window.from, spacing / std::max(right - left, 1.0)));
    std::vector<Time> times;
    for (Time time = (window.from + step - 1ms) / step * step; time <= window.to; time += step) {
        times.push_back(time);
    }
    return times;
}

std::optional<Interval> zoomed(Interval window, Interval whole, Time anchor, double factor)
{
    const Duration before = window.to - window.from;
    const Duration length = std::max<Duration>(scaledBy(before, factor), 1s);
    const Duration lead = scaledBy(anchor - window.from, toSeconds(length) / toSeconds(before));
    return keptWithin(whole, anchor - lead, length);
}

std::optional<Interval> panned(Interval window, Interval whole, Duration by)
{
    return keptWithin(whole, window.from + by, window.to - window.from);
}

} // namespace rollscope::views
