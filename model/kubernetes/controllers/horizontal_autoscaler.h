#pragma once

#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/runtime/simulation.h"

#include <deque>
#include <map>

namespace rollscope::kubernetes {

/// The controller of HorizontalPodAutoscalers (reconcileAutoscaler). It syncs at multiples of
/// autoscalerPeriod, and skips the syncs that would repeat the last.
class HorizontalAutoscaler : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    /// Gives the initial state a first measurement.
    void begin();
    /// Whether it synced. It does so at most once in an instant.
    bool act();
    /// Whether it keeps scaling up and down with nothing else going on, so the run would not end.
    bool oscillates() const;

private:
    struct Count {
        Time at = 0s;
        int replicas = 0;
    };

    struct ScalingHistory {
        std::string autoscaler;
        std::deque<Count> recommendations; ///< each with the last sync that made it
        std::deque<Count> changes;         ///< negative for a scale-down
        bool isRecommending = false;       ///< at the last sync, and so at the skipped ones
        int lastChange = 0;
    };

    /// Whether a later sync may decide otherwise, even if nothing happens.
    bool sync(const Workload& workload, const Autoscaler& autoscaler, bool isAmbiguous);
    void stabilize(AutoscalerDecision& decision, const Autoscaler& autoscaler,
                   ScalingHistory& memory) const;
    void limitRate(AutoscalerDecision& decision, const Autoscaler& autoscaler,
                   const ScalingHistory& memory) const;
    void rescale(const Workload& workload, int replicas, ScalingHistory& memory, EventId cause);
    void forgetRemovedAutoscalers();
    void scheduleNextSync(bool isUnsettled);

    std::map<WorkloadId, ScalingHistory> m_histories;
    Time m_lastActed = setupTime;
    Time m_lastActivity = 0s;    ///< other than restarts and retries
    Duration m_longestWait = 0s; ///< for a window, a policy or the end of a startCpu
    bool m_isMeasuring = false;
    bool m_hasNewObjects = false;
    int m_reversals = 0; ///< of direction, since the last script entry or step of the load
};

} // namespace rollscope::kubernetes
