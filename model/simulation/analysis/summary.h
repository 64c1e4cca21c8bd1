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

/// The first that holds: refused, complete, stalled, paused, running.
Outcome outcomeOf(const DeploymentState& deployment);

/// How many rollouts the focus Deployment has begun by a frame. An undo is one too.
int rolloutsUntil(const Trace& trace, const Frame& frame);

struct Interval {
    Time from = 0s;
    Time to = 0s;
};

/// The figures of one Deployment from t = 0 up to some time.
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

/// One Deployment from the end of an instant until the next sample.
struct Sample {
    Time at = 0s;
    int replicas = 0;
    PodCounts counts;
    int versionsRunning = 0;
    bool isFirstStart = false; ///< it began with no replicas, and has not answered a request yet
    Figures figures;           ///< up to this instant

    /// As they stand at a later time, if nothing has changed by then.
    Figures figuresAt(Time time) const;
    bool operator==(const Sample&) const = default;
};

/// One resource over the whole cluster, in the units of Amount.
struct ResourcePeak {
    std::string resource;
    Amount capacity = 0;
    Amount peakOccupied = 0; ///< by bound Pods
    Amount peakDemand = 0;   ///< unbound ones too
};

struct Summary {
    DeploymentId deployment{};
    bool isChanged = false;        ///< a command wrote it or its Service, or tried to release it
    Figures figures;               ///< at the end
    std::vector<Sample> samples;   ///< the first is at t = 0, and the last at the end
    std::vector<Interval> outages; ///< what `downtime` adds up
    std::vector<ResourcePeak> resources;

    const Sample& sampleAt(Time time) const;
    /// Once everything of that instant has happened.
    Figures figuresUntil(Time time) const;
    /// For a frame within an instant. It tells nothing of that instant's later events.
    Figures figuresWithin(const Frame& frame) const;
};

/// Of the focus.
Summary summarize(const Trace& trace);
/// Of the focus, and then of every other Deployment that is changed, in one pass.
std::vector<Summary> summarizeAll(const Trace& trace);

} // namespace rollscope::simulation
