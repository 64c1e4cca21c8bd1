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

/// The versions that the workloads and the Service ask for at the end of an instant.
struct DesiredVersions {
    std::set<RevisionId> running; ///< the current revisions of workloads that have replicas
    std::set<RevisionId> live;    ///< those of them that should receive traffic
    bool awaitsRevision = false;  ///< a new template has no revision yet
    bool operator==(const DesiredVersions&) const = default;
};

/// Computes TrackCosts from the changes of DesiredVersions, so that a rolling update, a blue-green
/// switch and a canary are all measured the same way.
class CostCounter {
public:
    CostCounter(const Trace& trace, std::span<const Event> past)
        : m_workloads(trafficWorkloads(trace, past)), m_frame(trace.firstFrame()),
          m_desired(desiredNow()), m_firstLive(m_desired.live)
    {
        m_costs.startingPods =
            servicePodCounts(m_frame, trafficService(m_frame), m_frame.focus).desired;
        rankNewVersions();
        for (const Pod& pod : m_frame.pods) {
            m_routes[pod.owner] += m_frame.isRouted(pod) ? 1 : 0;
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
        forEachWorkload([&](const auto& workload) {
            pods += workload.counts.existing() - workload.counts.pending;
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
        if (m_desired.live == before.live && m_desired.awaitsRevision == before.awaitsRevision) {
            return;
        }
        m_abandoned.clear();
        for (const RevisionId id : before.live) {
            const auto isOlder = [&](RevisionId kept) { return m_ranks[kept] < m_ranks[id]; };
            if (!m_desired.awaitsRevision && !m_desired.live.empty() &&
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
        for (const RevisionId id : m_desired.live) {
            m_ranks.try_emplace(id, m_ranks.size());
        }
    }

    void timeRollback()
    {
        Rollback& rollback = *m_costs.rollback;
        const bool getsRequests = std::ranges::any_of(m_abandoned, [&](RevisionId id) {
            return m_frame.track().traffic ? m_routes[id] > 0 : hasEndpoint(id);
        });
        rollback.took = getsRequests
                            ? std::nullopt
                            : std::optional(rollback.took.value_or(m_frame.now - rollback.began));
    }

    bool hasTakenOver() const
    {
        bool areComplete = true;
        forEachWorkload([&](const Workload& workload) {
            areComplete &= !isSelected(workload) ||
                           (workload.rolledOut && workload.counts.available >= workload.desired());
        });
        return areComplete && !m_desired.live.empty() &&
               !std::ranges::includes(m_desired.live, m_firstLive);
    }

    bool isSelected(const Workload& workload) const
    {
        return std::ranges::any_of(workload.revisions, [&](RevisionId id) {
            return takesTraffic(m_frame, m_frame.revisions[id]);
        });
    }

    bool hasEndpoint(RevisionId id) const
    {
        const Revision& revision = m_frame.revisions[id];
        return revision.counts.ready > 0 && takesTraffic(m_frame, revision);
    }

    DesiredVersions desiredNow() const
    {
        DesiredVersions versions;
        forEachWorkload([&](const Workload& workload) {
            if (workload.desired() == 0) {
                return;
            }
            if (!workload.current) {
                versions.awaitsRevision = true;
                return;
            }
            versions.running.insert(*workload.current);
            if (takesTraffic(m_frame, m_frame.revisions[*workload.current])) {
                versions.live.insert(*workload.current);
            }
        });
        return versions;
    }

    template <typename Visitor>
    void forEachWorkload(Visitor visit) const
    {
        for (const WorkloadId id : m_workloads) {
            if (m_frame.workloads.contains(id)) {
                visit(m_frame.workloads[id]);
            }
        }
    }

    std::set<WorkloadId> m_workloads;
    Frame m_frame;
    DesiredVersions m_desired;
    std::set<RevisionId> m_firstLive;
    std::map<RevisionId, std::size_t> m_ranks; ///< in the order that they first went live
    std::map<std::optional<RevisionId>, int> m_routes;
    std::vector<RevisionId> m_abandoned; ///< if the last change was a rollback
    Time m_releasedAt = 0s;
    TrackCosts m_costs;
};

} // namespace

const Service* trafficService(const Frame& frame)
{
    return frame.track().traffic ? entryService(frame) : servicesOf(frame.focused()).front();
}

bool takesTraffic(const Frame& frame, const Revision& revision)
{
    const Service* service = trafficService(frame);
    return service != nullptr ? serviceSelects(*service, *revision.podTemplate)
                              : revision.owner == frame.focus;
}

std::set<WorkloadId> trafficWorkloads(const Trace& trace, std::span<const Event> past)
{
    std::set<WorkloadId> selected;
    const auto addSelectedBy = [&](const Service& service) {
        for (const Revision& revision : trace.lastFrame().revisions) {
            if (serviceSelects(service, *revision.podTemplate)) {
                selected.insert(revision.owner);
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
        if (trace.traffic() != nullptr && trace.lastFrame().mainProgramOf(pod).hung) {
            costs.hungRequests += trace.traffic()->activeOn(pod.id, trace.end());
        }
    }
    return costs;
}

} // namespace rollscope::simulation
