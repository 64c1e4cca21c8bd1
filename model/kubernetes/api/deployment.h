#pragma once

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pod_template.h"

#include <memory>
#include <optional>
#include <string>

namespace rollscope::kubernetes {

/// A number of Pods, or a percentage of the replicas (IntOrString).
struct CountOrPercent {
    int value = 0;
    bool isPercent = false;

    int roundedUp(int total) const;
    int roundedDown(int total) const;
    /// "1" or "25%"
    std::string text() const;
    bool operator==(const CountOrPercent&) const = default;
};

enum class Strategy { RollingUpdate, Recreate };

std::string_view strategyName(Strategy strategy);

/// maxSurge and maxUnavailable as Pod counts; both are 0 under Recreate.
struct Bounds {
    int replicas = 0;
    int surge = 0;
    int unavailable = 0;

    /// The most Pods that a rollout may have.
    int ceiling() const { return replicas + surge; }
    /// The fewest Pods that must stay available.
    int floor() const { return replicas - unavailable; }
    bool operator==(const Bounds&) const = default;
};

struct Deployment {
    Metadata meta;
    int replicas = 1;
    Selector selector;
    std::shared_ptr<const PodTemplate> podTemplate;
    Strategy strategy = Strategy::RollingUpdate;
    CountOrPercent maxSurge{25, true};
    CountOrPercent maxUnavailable{25, true};
    Duration minReady = 0s;
    std::optional<Duration> progressDeadline = 600s; ///< nothing if written as 2147483647
    int revisionHistoryLimit = 10;
    bool paused = false;
    Value tree;         ///< with the strategy's defaults filled in, as the API server stores it
    Value unscaledTree; ///< the tree before an autoscaler changed its replicas, if one did
    Value dumpedStatus; ///< the `status` of a dump; not in the tree, and not simulated

    /// Mirrors ResolveFenceposts and MaxUnavailable: 25% of 6 is a surge of 2 and 1 unavailable.
    Bounds bounds() const;
};

} // namespace rollscope::kubernetes
