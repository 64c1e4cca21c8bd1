#pragma once

#include "model/base/time.h"
#include "model/base/yaml/value.h"

#include <optional>

namespace rollscope::kubernetes {

/// The scenario's `traffic`. The comments give the keys where they differ.
struct TrafficSettings {
    double requestsPerSecond = 0;
    Duration requestTime = 1s;         ///< requestSeconds
    std::optional<int> podConcurrency; ///< nothing: unlimited
    Duration endpointLag = 0s;         ///< endpointLagSeconds
    int retries = 0;
    std::optional<Duration> queueTimeout; ///< queueTimeoutSeconds; nullopt: no timeout
    int tokens = 0;                       ///< above 0, each response is a stream of this many
    Duration firstToken = 0s;             ///< firstTokenSeconds, a part of requestSeconds
    Value tree;
};

/// The scenario's `guards`: an operator's tooling that pauses, resumes and undoes a rollout.
struct GuardSettings {
    Duration window = 10s;        ///< windowSeconds
    int healthyWindows = 3;       ///< healthy windows needed before the rollout resumes
    double errorTolerance = 0.05; ///< over the old revision's error rate
    int failingWindows = 2;       ///< this many in a row over the tolerance cause an undo
    std::optional<int> maxQueue;
    std::optional<Duration> maxReadyTime; ///< maxReadySeconds
    double graceShare = 0.8;              ///< of the grace period, with requests still active
    Value tree;
};

} // namespace rollscope::kubernetes
