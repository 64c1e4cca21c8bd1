#pragma once

#include "model/kubernetes/runtime/simulation.h"
#include "model/kubernetes/traffic/request_flow.h"

#include <map>
#include <set>

namespace rollscope::simulation {

/// Routes requests to the entry Service's endpoints, and takes time to add and to drop
/// one. It does nothing in a track without traffic.
class Gateway : public Component {
public:
    explicit Gateway(Simulation& simulation);

    void notice(const Event& event) override;
    void act();
    /// Call at t = 0, before that instant's events. Traffic starts in its steady state.
    void begin();
    void endInstant();
    void playUntil(Time time);
    /// Stores the request counts in the trace.
    void finish();

    /// Null without traffic.
    const RequestFlow* flow() const { return m_flow ? &*m_flow : nullptr; }

private:
    /// A change of endpoints that has not reached the gateway yet.
    struct Update {
        RouteChanged route;
        EventId cause{};
    };

    void observePods();
    void updateEndpoints();
    void queueRouteUpdate(PodId pod, EventId cause);

    std::optional<RequestFlow> m_flow;
    std::map<PodId, EventId> m_staleEndpoints; ///< Pods whose endpoints may have changed, and why
    std::set<PodId> m_staleResponses;          ///< Pods whose answers may have changed
    std::set<PodId> m_ready;
    std::set<PodId> m_servingTerminating;
    std::set<PodId> m_endpoints; ///< whichever of the two sets above is in use
    std::map<int, Update> m_updates;
    int m_updateCount = 0;
    std::map<PodId, int> m_lastApplied; ///< the number of each Pod's newest update that has arrived
    std::optional<std::size_t> m_recordedAtLastInstant;
};

} // namespace rollscope::simulation
