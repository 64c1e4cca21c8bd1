#include "model/simulation/analysis/comparison.h"

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/traffic/traffic_log.h"

#include <algorithm>
#include <utility>

namespace rollscope::simulation {
namespace {

/// The versions that the Deployments and the Service ask for at the end of an instant.
struct DesiredVersions {
    std::set<ReplicaSetId> running; ///< the current ReplicaSets of Deployments that have replicas
    std::set<ReplicaSetId> live;    ///< those of them that should receive traffic
    bool awaitsReplicaSet = false;  ///< a new template has no ReplicaSet yet
    bool operator==(const DesiredVersions&) const = default;
};

/// Computes TrackCosts from the changes of DesiredVersions, so that a rolling update, a blue-green
/// switch and a canary are all measured the same way.
class CostCounter {
public:
    CostCounter(const Trace& trace, std::span<const Event> past)
        : m_deployments(trafficDeployments(trace, past)), m_frame(trace.firstFrame()),
          m_desired(desiredNow()), m_firstLive(m_desired.live)
    {
        m_costs.startingPods =
            serviceLevel(m_frame, trafficService(m_frame), m_frame.focus).desired;
        rankNewVersions();
        for (const Pod& pod : m_frame.pods) {
            m_routes[pod.owner] += pod.routed ? 1 : 0;
        }
    }

    void follow(const Event& event)
    {
        advanceTo(event.at);
        apply(m_frame, event);
        if (const auto* route = event.as<RouteChanged>()) {
            m_routes[m_frame.pods[route->pod].owner] += route->routed ? 1 : -1;
        }
    }

    TrackCosts finish(Time end)
    {
        advanceTo(end);
        endInstant();
        return m_costs;
    }

private:
    void advanceTo(Time time)
    {
        if (time > m_frame.now) {
            endInstant();
            m_frame.now = time;
        }
    }

    void endInstant()
    {
        int pods = 0;
        forEachDeployment([&](const auto& deployment) {
            pods += deployment.counts.existing() - deployment.counts.pending;
        });
        m_costs.peakOnNodes = std::max(m_costs.peakOnNodes, pods);
        if (DesiredVersions versions = desiredNow(); versions != m_desired) {
            change(std::move(versions));
        }
        if (m_costs.hasRelease && !m_costs.timeToFinish && m_abandoned.empty() && hasTakenOver()) {
            m_costs.timeToFinish = m_frame.now - m_releasedAt;
        }
        if (!m_abandoned.empty()) {
            timeRollback();
        }
    }

    void change(DesiredVersions versions)
    {
        const DesiredVersions before = std::exchange(m_desired, std::move(versions));
        rankNewVersions();
        if (!std::exchange(m_costs.hasRelease, true)) {
            m_releasedAt = m_frame.now;
        }
        if (m_desired.live == before.live &&
            m_desired.awaitsReplicaSet == before.awaitsReplicaSet) {
            return;
        }
        m_abandoned.clear();
        for (const ReplicaSetId id : before.live) {
            const auto isOlder = [&](ReplicaSetId kept) { return m_ranks[kept] < m_ranks[id]; };
            if (!m_desired.awaitsReplicaSet && !m_desired.live.empty() &&
                std::ranges::all_of(m_desired.live, isOlder)) {
                m_abandoned.push_back(id);
            }
        }
        if (m_abandoned.empty()) {
            m_costs.timeToFinish.reset();
        } else {
            m_costs.rollback = Rollback{m_frame.now};
        }
    }

    void rankNewVersions()
    {
        for (const ReplicaSetId id : m_desired.live) {
            m_ranks.try_emplace(id, m_ranks.size());
        }
    }

    void timeRollback()
    {
        Rollback& rollback = *m_costs.rollback;
        const bool getsRequests = std::ranges::any_of(m_abandoned, [&](ReplicaSetId id) {
            return m_frame.track->traffic ? m_routes[id] > 0 : hasEndpoint(id);
        });
        rollback.took = getsRequests
                            ? std::nullopt
                            : std::optional(rollback.took.value_or(m_frame.now - rollback.began));
    }

    bool hasTakenOver() const
    {
        bool areComplete = true;
        forEachDeployment([&](const DeploymentState& deployment) {
            areComplete &= !isSelected(deployment) ||
                           (deployment.rolledOut &&
                            deployment.counts.available >= deployment.object->replicas);
        });
        return areComplete && !m_desired.live.empty() &&
               !std::ranges::includes(m_desired.live, m_firstLive);
    }

    bool isSelected(const DeploymentState& deployment) const
    {
        return std::ranges::any_of(deployment.replicaSets, [&](ReplicaSetId id) {
            return takesTraffic(m_frame, m_frame.replicaSets[id]);
        });
    }

    bool hasEndpoint(ReplicaSetId id) const
    {
        const ReplicaSet& replicaSet = m_frame.replicaSets[id];
        return replicaSet.counts.ready > 0 && takesTraffic(m_frame, replicaSet);
    }

    DesiredVersions desiredNow() const
    {
        DesiredVersions versions;
        forEachDeployment([&](const DeploymentState& deployment) {
            if (deployment.object->replicas == 0) {
                return;
            }
            if (!deployment.current) {
                versions.awaitsReplicaSet = true;
                return;
            }
            versions.running.insert(*deployment.current);
            if (takesTraffic(m_frame, m_frame.replicaSets[*deployment.current])) {
                versions.live.insert(*deployment.current);
            }
        });
        return versions;
    }

    template <typename Visitor>
    void forEachDeployment(Visitor visit) const
    {
        for (const DeploymentId id : m_deployments) {
            if (m_frame.deployments.contains(id)) {
                visit(m_frame.deployments[id]);
            }
        }
    }

    std::set<DeploymentId> m_deployments;
    Frame m_frame;
    DesiredVersions m_desired;
    std::set<ReplicaSetId> m_firstLive;
    std::map<ReplicaSetId, std::size_t> m_ranks; ///< in the order that they first went live
    std::map<std::optional<ReplicaSetId>, int> m_routes;
    std::vector<ReplicaSetId> m_abandoned; ///< if the last change was a rollback
    Time m_releasedAt = 0s;
    TrackCosts m_costs;
};

} // namespace

const Service* trafficService(const Frame& frame)
{
    return frame.track->traffic ? entryService(frame) : servicesOf(frame.focused()).front();
}

bool takesTraffic(const Frame& frame, const ReplicaSet& replicaSet)
{
    const Service* service = trafficService(frame);
    return service != nullptr ? serviceSelects(*service, *replicaSet.podTemplate)
                              : replicaSet.owner == frame.focus;
}

std::set<DeploymentId> trafficDeployments(const Trace& trace, std::span<const Event> past)
{
    std::set<DeploymentId> selected;
    const auto addSelectedBy = [&](const Service& service) {
        for (const ReplicaSet& replicaSet : trace.lastFrame().replicaSets) {
            if (serviceSelects(service, *replicaSet.podTemplate)) {
                selected.insert(replicaSet.owner);
            }
        }
    };
    if (const Service* first = trafficService(trace.firstFrame())) {
        addSelectedBy(*first);
        for (const Event& event : past) {
            const auto* written = event.as<ObjectWritten>();
            const auto* service =
                written ? std::get_if<std::shared_ptr<const Service>>(&written->object) : nullptr;
            if (service && qualifiedName((*service)->meta) == qualifiedName(first->meta)) {
                addSelectedBy(**service);
            }
        }
    }
    return selected.empty() ? std::set{trace.firstFrame().focus} : selected;
}

TrackCosts costsSoFar(const Trace& trace, std::span<const Event> past, Time now)
{
    CostCounter tally(trace, past);
    for (const Event& event : past) {
        tally.follow(event);
    }
    return tally.finish(now);
}

TrackCosts costsOf(const Trace& trace)
{
    TrackCosts costs = costsSoFar(trace, trace.events(), trace.end());
    costs.requests = trace.requests();
    costs.hasFailedUndo = std::ranges::any_of(trace.events(), [](const Event& event) {
        const auto* ran = event.as<CommandRan>();
        return ran != nullptr && ran->command->kind == CommandKind::RolloutUndo &&
               !ran->command->ok;
    });
    for (const Pod& pod : trace.lastFrame().pods) {
        if (trace.traffic() != nullptr && pod.mainContainer().hung) {
            costs.hungRequests += trace.traffic()->activeOn(pod.id, trace.end());
        }
    }
    return costs;
}

} // namespace rollscope::simulation
