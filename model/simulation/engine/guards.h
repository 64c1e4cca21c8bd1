#pragma once

#include "model/simulation/engine/api_server.h"
#include "model/simulation/engine/gateway.h"

#include <set>

namespace rollscope::simulation {

/// Simulates release automation, which is not part of Kubernetes: it watches the focus workload's
/// rollouts and runs `kubectl rollout pause`, `resume` and `undo`. It does not watch a rollback.
class RolloutGuards : public Component {
public:
    RolloutGuards(Simulation& simulation, ApiServer& api, const Gateway& gateway);

    void notice(const Event& event) override;
    void act();

private:
    /// Request attempts sent to some Pods, and how many of them failed.
    struct Attempts {
        std::int64_t sent = 0;
        std::int64_t errors = 0;

        double errorRateSince(const Attempts& earlier) const;
    };

    /// The counts when a window opened.
    struct Window {
        Time opened = 0s;
        Attempts ofNew;
        Attempts ofOld;
    };

    /// The state of the rollout that is being watched.
    struct Watch {
        std::set<PodId> timed;     ///< Pods with a timer for their start or their shutdown
        std::set<PodId> everReady; ///< the new Pods
        bool hasUncheckedPods = false;
        /// A Pod has become Ready for the first time since the last act().
        bool hasNewlyReadyPods = false;
        bool isHolding = false;
        Time lastReadinessChange = 0s;
        std::optional<Window> window;
        int healthyWindows = 0;
        int failingWindows = 0;
        int windowsSinceNewlyReady = 0;
    };

    void noticeWorkload(const WorkloadWritten& written);
    void noticePod(const Event& event, const Pod& pod);
    void setTimer(PodId pod, Time due);
    void stopWatching();

    void checkPod(const Pod& pod);
    void checkWindow();
    void handleNewlyReadyPods();
    void openWindow();
    Window countAttemptsSoFar() const;
    GuardDecision measure() const;
    bool isOverTolerance(const GuardDecision& decision) const;
    void decide(GuardDecision::Verdict verdict, GuardDecision decision);

    const GuardSettings& settings() const { return *frame().track().guards; }

    ApiServer& m_api;
    const Gateway& m_gateway;
    std::optional<Watch> m_watch;
    CommandKind m_lastCommand = CommandKind::Unknown;
};

} // namespace rollscope::simulation
