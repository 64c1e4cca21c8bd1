#pragma once

#include "model/kubernetes/trace/event.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace rollscope::simulation {

/// Counts the endpoints of some Deployments' Services while a trace is replayed. It recounts only
/// the Pods that events have changed.
class EndpointCounter {
public:
    struct Counts {
        int serving = 0;   ///< Ready Pods that answer every request
        int answering = 0; ///< Ready Pods that answer at least some requests
        bool operator==(const Counts&) const = default;
    };

    /// `frame` starts at t = 0. The caller applies each event to it.
    EndpointCounter(const Frame& frame, const std::set<DeploymentId>& deployments);

    /// Call it once the event has been applied.
    void follow(const Event& event);
    /// Brings the counts up to date, and gives the Deployments whose counts may have changed.
    std::set<DeploymentId> update();

    /// The Service is one of servicesOf(deployment).
    Counts countsOf(DeploymentId deployment, const Service* service) const;

private:
    /// The endpoints of one Service, or the Pods of one Deployment that has none.
    struct Group {
        std::vector<DeploymentId> deployments;
        std::size_t serviceIndex = 0; ///< among the first Deployment's Services
        std::map<PodId, Counts> pods;
        Counts total;
    };
    using Key = std::pair<std::string, DeploymentId>;

    static Key keyOf(DeploymentId deployment, const Service* service);
    const Service* serviceOf(const Group& group) const;
    const std::vector<Group*>& groupsOf(const Pod& pod);
    void recount(Group& group, const Pod& pod, std::set<DeploymentId>& changed);

    const Frame& m_frame;
    std::map<Key, Group> m_groups;
    std::map<const PodTemplate*, std::vector<Group*>> m_groupsByTemplate;
    std::set<PodId> m_changedPods;
    bool m_recountsAll = true;
};

} // namespace rollscope::simulation
