#include "model/explanation/report/first_attempts.h"

#include "model/base/limits.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <set>

namespace rollscope::explanation {

void forEachFirstAttempt(const Trace& trace,
                         const std::function<void(const Frame&, const Attempt&)>& visit)
{
    // Explaining an attempt scans the whole cluster, at about 100 units of work for each node.
    const Frame& last = trace.lastFrame();
    const std::size_t newPods = last.pods.size() - trace.firstFrame().pods.size();
    if (newPods * (100 * last.nodes.size() + last.pods.size()) > limits::looks) {
        throw InputError({}, fmt::format("--scheduling would exceed the limit of {} Pod and node "
                                         "checks; use fewer replicas or nodes",
                                         limits::looks));
    }
    Frame frame = trace.firstFrame();
    std::set<PodId> seen;
    for (const Event& event : trace.events()) {
        frame.now = event.at;
        const auto* bound = event.as<PodBound>();
        const auto* failed = event.as<PodUnschedulable>();
        const bool isAttempt = (bound != nullptr && bound->feasibleNodes > 0) ||
                               (failed != nullptr && failed->failure->rejection.empty());
        if (isAttempt && seen.insert(*podOf(event)).second) {
            visit(frame, explainAttempt(frame, frame.pods[*podOf(event)],
                                        bound != nullptr ? bound->firstNode : NodeId{}));
        }
        apply(frame, event);
    }
}

} // namespace rollscope::explanation
