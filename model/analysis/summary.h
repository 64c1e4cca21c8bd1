#pragma once

#include "model/trace/trace.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope {

enum class Outcome { Complete, Stalled, Paused, Running };

std::string_view outcomeName(Outcome outcome);

struct Interval {
    Time from = 0s;
    Time to = 0s;
};

/// The focus Deployment at the end of one instant.
struct Sample {
    Time at = 0s;
    int replicas = 0;
    PodCounts counts;
    int versionsRunning = 0;
    Outcome outcome = Outcome::Running;
    std::optional<Duration> duration; ///< from the first template change, while it is complete
};

/// The figures of a rollout, up to some time.
struct Figures {
    Outcome outcome = Outcome::Running;
    std::optional<Duration> duration;
    Duration downtime = 0s;
    Duration overlap = 0s; ///< with containers of two versions running
    int minReady = 0;
    int peakPods = 0;
};

/// One resource over the whole cluster, in the units of Amount.
struct ResourcePeak {
    std::string resource;
    Amount capacity = 0;
    Amount peakOccupied = 0; ///< by bound Pods
    Amount peakDemand = 0;   ///< unbound ones too
};

struct Summary {
    Figures figures; ///< at the end
    std::vector<Sample> samples;
    std::vector<Interval> outages; ///< no Ready Pod, while replicas > 0
    std::vector<ResourcePeak> resources;
    int restarts = 0;

    Figures figuresUntil(Time time) const;
};

Summary summarize(const Trace& trace);

} // namespace rollscope
