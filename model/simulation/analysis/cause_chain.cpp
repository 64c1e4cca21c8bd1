#include "model/simulation/analysis/cause_chain.h"

#include "model/base/overloaded.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/stateful_set.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/scheduler/framework.h"
#include "model/kubernetes/scheduler/preemption.h"
#include "model/simulation/analysis/resource_use.h"

#include <algorithm>
#include <functional>
#include <span>

namespace rollscope::simulation {
namespace {

/// The matching Pods that hold a resource, on nodes where removing them would free enough.
std::vector<PodId> matchingHolders(const Frame& frame, const Pod& waiting,
                                   std::string_view resource,
                                   const std::function<bool(const Pod&)>& matches)
{
    FilterChain filters(frame, *waiting.podTemplate);
    std::vector<PodId> holders;
    for (const NodeState& node : frame.nodes) {
        filters.observe(NodeInfo(frame, node.id));
        const std::optional<FilterFailure> first = filters.filterFailure(node.id);
        if (first && waiting.slot.node.value_or(node.id) == node.id &&
            std::holds_alternative<InsufficientResources>(*first) &&
            !filters.failureOn<InsufficientResources>(NodeInfo(frame, node.id, matches))) {
            std::ranges::copy_if(node.pods, std::back_inserter(holders), [&](PodId id) {
                return matches(frame.pods[id]) &&
                       requestOf(*frame.pods[id].podTemplate, resource) > 0;
            });
        }
    }
    return holders;
}

/// The Pod whose exit is most likely to let `waiting` be scheduled: a terminating Pod that no older
/// Pending Pod waits for, else a Pod that `waiting` replaces, else any Pod that holds the resource.
/// Nothing if `waiting` would not fit on an empty node.
std::optional<PodId> resourceHolder(const Frame& frame, const Pod& waiting,
                                    std::string_view resource)
{
    std::vector<PodId> leaving =
        matchingHolders(frame, waiting, resource, [](const Pod& pod) { return !pod.isActive(); });
    std::ranges::stable_sort(leaving, {},
                             [&](PodId id) { return expectedExit(frame, frame.pods[id]); });
    const std::vector<PodId> queue = queueOrder(frame);
    const auto ahead =
        std::count_if(queue.begin(), std::ranges::find(queue, waiting.id),
                      [&](PodId id) { return frame.pods[id].podTemplate == waiting.podTemplate; });
    if (ahead < std::ssize(leaving)) {
        return leaving[ahead];
    }

    const auto isReplaced = [&](const Pod& pod) {
        return pod.isActive() && pod.owner && pod.owner != waiting.owner &&
               frame.workloads[frame.ownerOf(pod)->owner].current == waiting.owner;
    };
    std::vector<PodId> holders = matchingHolders(frame, waiting, resource, isReplaced);
    if (holders.empty()) {
        holders = matchingHolders(frame, waiting, resource, [](const Pod&) { return true; });
    }
    const auto largest = std::ranges::max_element(holders, {}, [&](PodId id) {
        return std::pair(frame.pods[id].isActive(),
                         requestOf(*frame.pods[id].podTemplate, resource));
    });
    return largest == holders.end() ? std::nullopt : std::optional(*largest);
}

/// The Pod whose exit would free quota for a refused revision: a terminating Pod of its
/// workload, or else an old one.
std::optional<PodId> quotaHolder(const Frame& frame, const Revision& refused)
{
    if (refused.refusal->exceeded.empty()) {
        return std::nullopt;
    }
    std::vector<PodId> holders;
    for (const RevisionId id : frame.workloads[refused.owner].revisions) {
        std::ranges::copy_if(frame.revisions[id].pods, std::back_inserter(holders), [&](PodId pod) {
            return id != refused.id || frame.pods[pod].deleted;
        });
    }
    const auto first = std::ranges::min_element(
        holders, {}, [&](PodId id) { return expectedExit(frame, frame.pods[id]); });
    return first == holders.end() ? std::nullopt : std::optional(*first);
}

/// The Pod that holds the resource, port, claim or domain behind a filter failure, if there is one.
std::optional<HeldByPod> findHolder(const Frame& frame, const Pod& pod,
                                    const FilterFailure& filterFailure)
{
    using Holder = std::optional<HeldByPod>;
    const auto holders = Overloaded{
        [&](const InsufficientResources& room) -> Holder {
            const std::string& resource = room.lacks.front().resource;
            const std::optional<PodId> holder = resourceHolder(frame, pod, resource);
            return holder ? Holder({*holder, HeldByPod::What::Room, resource}) : std::nullopt;
        },
        [](const HostPortTaken& taken) -> Holder {
            return HeldByPod{taken.holder, HeldByPod::What::HostPort,
                             std::to_string(taken.port.hostPort)};
        },
        [](const ClaimInUse& use) -> Holder {
            return HeldByPod{use.holder, HeldByPod::What::Claim, use.claim};
        },
        [](const AntiAffinityConflict& repelled) -> Holder {
            return HeldByPod{repelled.pod, HeldByPod::What::Domain, repelled.topologyKey};
        },
        [](const auto&) -> Holder { return std::nullopt; }};
    return std::visit(holders, filterFailure);
}

std::optional<HeldByPod> findHolder(const Frame& frame, const Finding& finding)
{
    const Pod& pod = frame.pods[finding.pods.front()];
    if (finding.rejection) {
        return findHolder(frame, pod, finding.rejection->filterFailure);
    }
    if (finding.kind == FindingKind::AwaitsVictims) {
        const std::optional<FilterFailure> failure =
            explainAttempt(frame, pod, {}).verdicts[*pod.nominatedNode].filterFailure;
        return failure ? findHolder(frame, pod, *failure) : std::nullopt;
    }
    if (finding.kind == FindingKind::MultiAttach) {
        return HeldByPod{pod.volumeWait->holder, HeldByPod::What::Claim, pod.volumeWait->claim};
    }
    if (finding.kind == FindingKind::AwaitsLock) {
        const std::string& lock = frame.programOf(pod, finding.container).image->exclusive;
        if (const auto held = frame.simulator.locks.find(lock);
            held != frame.simulator.locks.end()) {
            return HeldByPod{held->second, HeldByPod::What::Lock, lock};
        }
    }
    return std::nullopt;
}

bool waitsForAnotherPod(const Frame& frame, const Pod& pod)
{
    return !pod.node || pod.volumeWait || awaitsLock(frame, pod);
}

/// Builds a cause chain. It stops at something that is not waiting, or at a cycle.
class CauseChainBuilder {
public:
    explicit CauseChainBuilder(const Frame& frame) : m_frame(frame) {}

    std::vector<CauseLink> links() && { return std::move(m_links); }

    void startFrom(const Pod& pod)
    {
        if (pod.stage() != PodStage::Ready || !pod.available || pod.evictionBlocker) {
            followPod(pod);
        } else if (isBeingReplaced(pod)) {
            followHolder(pod);
        }
    }

    void followRollout(const Workload& workload)
    {
        if (workload.isHeld()) {
            m_links.emplace_back(Finding{FindingKind::Paused, workload.id});
        } else if (workload.current && !workload.object->hasReplicaSets()) {
            followPlaces(workload);
        } else if (workload.wait == RolloutWait::OldPods) {
            followRecreate(workload);
        } else if (workload.revisionRefusal()) {
            m_links.emplace_back(Finding{FindingKind::OverQuota, workload.id});
        } else if (workload.current) {
            const Revision& current = m_frame.revisions[*workload.current];
            if (workload.wait == RolloutWait::Bounds) {
                if (canStillScale(workload)) {
                    return;
                }
                // When the chain arrives from a holder, only the reason why that old Pod stays is
                // relevant.
                if (m_links.empty() && current.desired < workload.desired()) {
                    m_links.emplace_back(AtMaxSurge{workload.id});
                }
                m_links.emplace_back(AtMaxUnavailable{workload.id});
            }
            followNewPods(current);
        }
    }

private:
    bool isBeingReplaced(const Pod& pod) const
    {
        return pod.owner && m_frame.workloads[m_frame.ownerOf(pod)->owner].current != pod.owner;
    }

    /// Whether the controllers can still act in this instant, so that the rollout is not really
    /// waiting.
    bool canStillScale(const Workload& workload) const
    {
        return workload.counts.available > workload.bounds().floor() ||
               std::ranges::any_of(workload.revisions, [&](RevisionId id) {
                   return m_frame.revisions[id].counts.active() > m_frame.revisions[id].desired;
               });
    }

    /// Adds a Pod to the path. If it is already there, adds a Deadlock link and returns false.
    bool arriveAt(PodId pod)
    {
        const auto earlier = std::ranges::find(m_path, pod);
        if (earlier == m_path.end()) {
            m_path.push_back(pod);
            return true;
        }
        m_links.emplace_back(Deadlock{{earlier, m_path.end()}, m_refusedAt.has_value()});
        return false;
    }

    /// Adds the links that explain why a Pod is not available, or has not finished terminating.
    void followPod(const Pod& pod)
    {
        if (pod.gone || !arriveAt(pod.id)) {
            return;
        }
        const std::vector<Finding> findings = diagnose(m_frame, pod);
        if (pod.deleted && findings.empty()) {
            addStopping(pod);
        } else if (pod.evictionBlocker && (pod.ready || findings.size() == 1)) {
            m_links.emplace_back(findings.back());
            if (pod.owner) {
                followReplacement(*m_frame.ownerOf(pod), pod.id);
            }
        } else if (pod.stage() == PodStage::Ready) {
            if (const Revision* owner = m_frame.ownerOf(pod); owner != nullptr && !pod.available) {
                m_links.emplace_back(WaitingForMinReady{pod.id, pod.readySince + owner->minReady});
            }
        } else if (!findings.empty()) {
            followFindings(findings);
        }
    }

    /// Adds every finding, and follows one that another Pod's deletion would resolve.
    void followFindings(const std::vector<Finding>& findings)
    {
        std::optional<HeldByPod> held;
        const Finding* followed = &findings.front();
        for (const Finding& finding : findings) {
            const std::optional<HeldByPod> candidate = findHolder(m_frame, finding);
            if (candidate &&
                (!held || (!willBeDeleted(held->holder) && willBeDeleted(candidate->holder)))) {
                held = candidate;
                followed = &finding;
            }
        }
        for (const Finding& finding : findings) {
            if (&finding != followed) {
                m_links.emplace_back(finding);
            }
        }
        m_links.emplace_back(*followed);
        if (held) {
            m_links.emplace_back(*held);
            if (const Pod& holder = m_frame.pods[held->holder];
                holder.deleted || !mayStillGetRoom(m_frame.pods[followed->pods.front()])) {
                followHolder(holder);
            }
        }
    }

    /// Whether preemption or the node autoscaler can still act for this Pod in this instant.
    bool mayStillGetRoom(const Pod& pod) const
    {
        return pod.unschedulable && pod.created == m_frame.now &&
               (outranksSomePod(m_frame, pod) ||
                (m_frame.isSimulated() && !m_frame.track().nodeGroups.empty()));
    }

    bool willBeDeleted(PodId pod) const
    {
        return m_frame.pods[pod].deleted || isBeingReplaced(m_frame.pods[pod]);
    }

    /// Adds the links that explain why a Pod has not released what it holds.
    void followHolder(const Pod& holder)
    {
        if (holder.deleted) {
            followPod(holder);
        } else if (!isBeingReplaced(holder)) {
            m_links.emplace_back(HolderNotDeleted{holder.id});
        } else if (arriveAt(holder.id)) {
            followRollout(m_frame.workloads[m_frame.ownerOf(holder)->owner]);
        }
    }

    void addStopping(const Pod& pod)
    {
        const std::span programs(&m_frame.programOf(pod, 0),
                                 m_frame.isSimulated() ? pod.containers.size() : 1);
        const auto last = std::ranges::max_element(programs, {}, [](const Program& program) {
            return program.stop ? program.stop->exit() : Time::min();
        });
        m_links.emplace_back(Stopping{pod.id, static_cast<int>(last - programs.begin())});
    }

    /// For a StatefulSet or a DaemonSet.
    void followPlaces(const Workload& workload)
    {
        const Revision& current = m_frame.revisions[*workload.current];
        if (workload.object->as<StatefulSet>() != nullptr) {
            if (const std::optional<PodId> awaited = planSync(m_frame, workload).awaited) {
                m_links.emplace_back(AwaitsOrdinal{*awaited});
                followPod(m_frame.pods[*awaited]);
                return;
            }
        } else if (workload.wait == RolloutWait::Bounds) {
            m_links.push_back(workload.bounds().surge > 0 ? CauseLink(AtMaxSurge{workload.id})
                                                          : AtMaxUnavailable{workload.id});
        }
        const std::vector<const Pod*> pods = podsOf(m_frame, workload);
        const auto leaving = std::ranges::find(pods, PodStage::Terminating, &Pod::stage);
        if (leaving != pods.end() && !current.refusal &&
            closestToAvailable(current, std::nullopt) == nullptr) {
            followPod(**leaving);
        } else {
            followNewPods(current);
        }
    }

    void followRecreate(const Workload& workload)
    {
        m_links.emplace_back(
            Finding{FindingKind::AwaitsOldPods, workload.id, {}, {}, workload.desired()});
        const Pod* last = nullptr;
        for (const Pod& pod : m_frame.pods) {
            if (pod.stage() == PodStage::Terminating && belongsTo(m_frame, pod, workload.id) &&
                (last == nullptr || expectedExit(m_frame, pod) > expectedExit(m_frame, *last))) {
                last = &pod;
            }
        }
        if (last != nullptr) {
            followPod(*last);
        }
    }

    /// The Pod that is closest to being available. Following it means that a deadlock is reported
    /// only if no Pod can make progress.
    const Pod* closestToAvailable(const Revision& revision, std::optional<PodId> except) const
    {
        const bool hasTerminatingPods =
            std::ranges::count(m_frame.pods, PodStage::Terminating, &Pod::stage) > 0;
        const auto progress = [&](const Pod& pod) {
            const bool isOnPath = std::ranges::count(m_path, pod.id) > 0;
            return std::tuple(pod.ready, !waitsForAnotherPod(m_frame, pod),
                              !isFailing(m_frame, pod), isOnPath != hasTerminatingPods);
        };
        const Pod* best = nullptr;
        for (const PodId id : revision.pods) {
            const Pod& pod = m_frame.pods[id];
            const bool isAwaited = except ? !pod.ready && id != except : !pod.available;
            if (pod.isActive() && isAwaited &&
                (best == nullptr || progress(pod) > progress(*best))) {
                best = &pod;
            }
        }
        return best;
    }

    /// A PodDisruptionBudget allows the next eviction once another Pod is Ready.
    void followReplacement(const Revision& revision, PodId blocked)
    {
        if (const Pod* awaited = closestToAvailable(revision, blocked)) {
            followPod(*awaited);
        }
    }

    void followNewPods(const Revision& current)
    {
        if (const Pod* awaited = closestToAvailable(current, std::nullopt)) {
            followPod(*awaited);
            return;
        }
        const int missing = missingPods(m_frame.workloads[current.owner], current);
        if (!current.refusal || missing <= 0) {
            return;
        }
        if (m_refusedAt) {
            m_links.emplace_back(Deadlock{{m_path.begin() + *m_refusedAt, m_path.end()}, true});
            return;
        }
        m_refusedAt = std::ssize(m_path);
        m_links.emplace_back(
            Finding{FindingKind::OverQuota, current.owner, current.id, {}, missing});
        if (const std::optional<PodId> holder = quotaHolder(m_frame, current)) {
            m_links.emplace_back(
                HeldByPod{*holder, HeldByPod::What::Quota, current.refusal->quota});
            followHolder(m_frame.pods[*holder]);
        }
    }

    const Frame& m_frame;
    std::vector<CauseLink> m_links;
    std::vector<PodId> m_path;
    /// The index in m_path at which a quota refused a Pod.
    std::optional<std::ptrdiff_t> m_refusedAt;
};

EventId eventBehind(const Frame& frame, const Finding& finding)
{
    const Pod* pod = finding.pods.empty() ? nullptr : &frame.pods[finding.pods.front()];
    switch (finding.kind) {
    case FindingKind::NodeLost: return frame.nodes[*pod->node].healthEvent;
    case FindingKind::OutOfMemory:
    case FindingKind::Crashes:
    case FindingKind::RejectsConfig: return pod->events.exited;
    case FindingKind::KilledByProbe: return pod->events.stopBegan;
    case FindingKind::OverQuota:
        return finding.revision ? frame.revisions[*finding.revision].refusalEvent
                                : frame.workloads[*finding.workload].events.refusal;
    case FindingKind::Paused: return frame.workloads[*finding.workload].events.paused;
    case FindingKind::AwaitsOldPods: return frame.workloads[*finding.workload].events.resized;
    default: return pod != nullptr ? pod->events.any : noEvent;
    }
}

} // namespace

std::vector<CauseLink> causeChain(const Frame& frame, PodId pod)
{
    CauseChainBuilder walk(frame);
    walk.startFrom(frame.pods[pod]);
    return std::move(walk).links();
}

std::vector<CauseLink> causeChain(const Frame& frame, WorkloadId workload)
{
    CauseChainBuilder walk(frame);
    walk.followRollout(frame.workloads[workload]);
    return std::move(walk).links();
}

std::optional<PodId> podOf(const CauseLink& link)
{
    using MaybePod = std::optional<PodId>;
    return std::visit(
        Overloaded{[](const Finding& finding) {
                       return finding.pods.empty() ? MaybePod() : finding.pods.front();
                   },
                   [](const HeldByPod& held) -> MaybePod { return held.holder; },
                   [](const AwaitsOrdinal& awaits) -> MaybePod { return awaits.pod; },
                   [](const Stopping& stopping) -> MaybePod { return stopping.pod; },
                   [](const HolderNotDeleted& notDeleted) -> MaybePod { return notDeleted.pod; },
                   [](const WaitingForMinReady& notYetAvailable) -> MaybePod {
                       return notYetAvailable.pod;
                   },
                   [](const auto&) { return MaybePod(); }},
        link);
}

std::optional<EventId> causingEvent(const CauseLink& link, const Frame& frame)
{
    const EventId event = std::visit(
        Overloaded{
            [&](const Finding& finding) { return eventBehind(frame, finding); },
            [&](const HeldByPod& held) { return frame.pods[held.holder].events.bound; },
            [&](const Stopping& stopping) { return frame.pods[stopping.pod].events.deleted; },
            [&](const WaitingForMinReady& wait) { return frame.pods[wait.pod].events.readiness; },
            [&](const AtMaxSurge& at) { return frame.workloads[at.workload].events.resized; },
            [&](const AtMaxUnavailable& at) { return frame.workloads[at.workload].events.resized; },
            [](const auto&) { return noEvent; }},
        link);
    return event == noEvent ? std::nullopt : std::optional(event);
}

} // namespace rollscope::simulation
