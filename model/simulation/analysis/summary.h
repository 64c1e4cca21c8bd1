#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <string>
#include <vector>

// The one definition of each figure of a rollout. The window, the reports, lessons and drills all
// read them here.

namespace rollscope::simulation {

enum class Outcome { Complete, Stalled, Paused, Running, Refused };

std::string_view outcomeName(Outcome outcome);

/// The first that applies: refused, complete, stalled, paused, running.
Outcome outcomeOf(const Workload& workload);

/// How many rollouts the focus workload has started up to a frame. An undo counts as one.
int rolloutsUntil(const Trace& trace, const Frame& frame);

struct Interval {
    Time from = 0s;
    Time to = 0s;
};

/// The figures of one workload from t = 0 up to some time.
struct Figures {
    Outcome outcome = Outcome::Running;
    /// From the first change of template until the last rollout completed, if it did.
    std::optional<Duration> duration;
    bool deadlineExceeded = false; ///< at any time
    Duration downtime = 0s;        ///< in which no endpoint can answer any request
    bool downAtEnd = false;
    Duration noReady = 0s; ///< with no Ready Pod, while it has replicas
    Duration overlap = 0s; ///< with containers of two revisions running
    int minReady = 0;
    int minServing = 0;
    int peakPods = 0; ///< in existence: Pending and terminating ones too
    int restarts = 0;
    bool operator==(const Figures&) const = default;
};

/// One workload from the end of an instant until the next sample.
struct WorkloadSample {
    Time at = 0s;
    int replicas = 0;
    PodCounts counts;
    int versionsRunning = 0;
    bool isFirstStart = false; ///< it began with no replicas, and has not answered a request yet
    Figures figures;           ///< up to this instant

    /// The figures at a later time, assuming that nothing changes until then.
    Figures figuresAt(Time time) const;
    bool operator==(const WorkloadSample&) const = default;
};

/// One resource over the whole cluster, in the units of Amount.
struct ResourcePeak {
    std::string resource;
    Amount capacity = 0;
    Amount peakOccupied = 0; ///< by bound Pods
    Amount peakDemand = 0;   ///< by bound and Pending Pods
};

struct Summary {
    WorkloadId workload{};
    bool isChanged = false; ///< a command wrote it or its Service, or tried to release it
    Figures figures;        ///< at the end
    std::vector<WorkloadSample> samples; ///< the first is at t = 0, and the last at the end
    std::vector<Interval> outages;       ///< the intervals that add up to `downtime`
    std::vector<ResourcePeak> resources;

    const WorkloadSample& sampleAt(Time time) const;
    /// The figures after all the events at that time.
    Figures figuresUntil(Time time) const;
    /// The figures at a frame partway through an instant, without that instant's later events.
    Figures figuresWithin(const Frame& frame) const;
};

/// The summary of the focus workload.
Summary summarize(const Trace& trace);
/// The summaries of the focus and then of every other changed workload, computed in one pass.
std::vector<Summary> summarizeAll(const Trace& trace);

} // namespace rollscope::simulation
