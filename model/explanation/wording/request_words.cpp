#include "model/explanation/wording/request_words.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/traffic/traffic_log.h"

#include <fmt/format.h>

namespace rollscope::explanation {

std::string requestHarmText(const Trace& trace, Interval stretch)
{
    if (trace.traffic() == nullptr) {
        return {};
    }
    const TrafficMark first = trace.traffic()->markAt(stretch.from);
    const TrafficMark last = trace.traffic()->markAt(stretch.to);
    const RequestTotals& before = first.totals;
    const RequestTotals& after = last.totals;
    std::vector<std::string> parts;
    const auto add = [&](std::int64_t count, std::string_view fate) {
        if (count > 0) {
            const std::string_view noun =
                parts.empty() ? agree(count, " request", " requests") : "";
            parts.push_back(
                fmt::format("{}{} {} {}", count, noun, agree(count, "has", "have"), fate));
        }
    };
    add(after.failed - before.failed, "failed");
    add(after.cut - before.cut, "been cut");
    const std::int64_t cutAndRetried =
        (after.interrupted - after.cut) - (before.interrupted - before.cut);
    add(cutAndRetried, "been cut and retried");
    add(after.retries - before.retries - cutAndRetried, "been retried");
    constexpr int ripple = 5; // a steady queue still varies by a few
    if (parts.empty() && last.queued > first.queued + ripple) {
        parts.push_back(
            fmt::format("the queue has grown from {} to {} requests", first.queued, last.queued));
    }
    return parts.empty() ? std::string()
                         : fmt::format("since {}, {}", clockText(stretch.from), listed(parts));
}

} // namespace rollscope::explanation
