#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// How often the autoscaler decides, and also the length of one CPU sample.
inline constexpr Duration autoscalerPeriod = 15s;

/// What one sync of a HorizontalPodAutoscaler measured and decided.
struct AutoscalerDecision {
    enum class Basis {
        OutOfBounds,     ///< the replicas go to the nearer bound, and nothing is measured
        ZeroReplicas,    ///< it leaves those alone
        Ambiguous,       ///< another autoscaler has the same target
        UnknownMetric,   ///< Rollscope cannot compute any of its metrics
        MissingRequest,  ///< of CPU, in `container`
        NoSamples,       ///< every Pod is set aside
        WithinTolerance, ///< of the target
        Damped,          ///< it is over the target, but not with the Pods that are set aside
        Ratio,           ///< of the utilization to the target
    };
    /// What kept `to` from being `recommended`.
    enum class Limit { None, OtherMetric, Window, Rate, Bound };

    std::string autoscaler; ///< its name
    int target = 0;         ///< in percent
    Basis basis = Basis::UnknownMetric;
    std::string container;
    int measuredPods = 0;
    int setAsidePods = 0; ///< not Ready, or not for a whole sample
    Amount usage = 0;     ///< of the measured Pods
    Amount requests = 0;
    std::optional<int> utilization;
    std::optional<int> dampedUtilization; ///< with the Pods that are set aside, as idle

    int from = 0;
    int recommended = 0;
    int stabilized = 0; ///< after the window
    int to = 0;
    Limit limit = Limit::None;

    bool operator==(const AutoscalerDecision&) const = default;
};

/// The autoscalers of each workload that has any, oldest first.
std::map<WorkloadId, std::vector<const Autoscaler*>> autoscalersByTarget(const Frame& frame);
/// The autoscaler behind Workload::autoscaling; null if there is none.
const Autoscaler* autoscalerOf(const Frame& frame, const Workload& workload);

/// Measures the Pods and fills in a decision as far as `recommended` (GetResourceReplicas). It
/// keeps the replicas.
AutoscalerDecision recommendReplicas(const Frame& frame, const Workload& workload,
                                     const Autoscaler& autoscaler, Time now);

} // namespace rollscope::kubernetes
