#include "model/simulation/analysis/budget.h"

#include "model/input/fitted_cluster.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/simulation/analysis/deadline.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/resource_use.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/analysis/run_scope.h"
#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace rollscope::simulation {
namespace {

ReleaseFailure failureOf(const Figures& figures)
{
    switch (figures.outcome) {
    case Outcome::Refused: return ReleaseFailure::Refused;
    case Outcome::Stalled: return ReleaseFailure::Stalls;
    case Outcome::Paused:
        return figures.downAtEnd ? ReleaseFailure::EndsDown : ReleaseFailure::Paused;
    case Outcome::Running: return ReleaseFailure::Unfinished;
    case Outcome::Complete: break;
    }
    if (figures.downAtEnd) {
        return ReleaseFailure::EndsDown;
    }
    return figures.deadlineExceeded ? ReleaseFailure::PassesDeadline : ReleaseFailure::None;
}

const Event* firstRelease(const Trace& trace)
{
    const auto first = std::ranges::find_if(trace.events(), [&](const Event& event) {
        const auto* written = event.as<WorkloadWritten>();
        return written != nullptr && written->templateChanged &&
               written->workload == trace.lastFrame().focus;
    });
    return first == trace.events().end() ? nullptr : &*first;
}

/// The write that gives the focus the most replicas, if that is more than it starts with.
const Event* largestScaleUp(const Trace& trace)
{
    const Event* largest = nullptr;
    int most = trace.firstFrame().focused().desired();
    for (const Event& event : trace.events()) {
        const auto* written = event.as<WorkloadWritten>();
        if (written != nullptr && written->workload == trace.lastFrame().focus &&
            written->object->replicas > most) {
            most = written->object->replicas;
            largest = &event;
        }
    }
    return largest;
}

/// The cluster once the commands of the first release have run. Without a release, or if an
/// autoscaler adds Pods after it, it is taken when the focus has the most replicas.
Frame frameOfRelease(const Trace& trace)
{
    const Event* change = firstRelease(trace);
    if (const Event* scaleUp = largestScaleUp(trace);
        change == nullptr || (scaleUp != nullptr && scaleUp->at > change->at &&
                              trace.lastFrame().focused().autoscaling)) {
        change = scaleUp;
    }
    return trace.frameAfter(change == nullptr ? 0 : trace.eventCountAt(change->at));
}

/// False on a generated cluster. With only `--gpus`, true for Pods that request a device.
bool isRoomKnown(const Track& track, const PodTemplate& pod)
{
    return !track.nodesAreGenerated &&
           (!track.onlyGpusAreGiven || requestsResources(pod.tree["spec"], true));
}

/// The supply of a resource divided by the budget's need for it. The lowest is the scarcest.
double supplyShare(const Budget& budget, const FreeCapacity& room)
{
    Amount supply = room.usable;
    for (const UnusableCapacity& part : room.unusable) {
        supply += part.why == UnusableReason::ShortOfOther ? part.amount : 0;
    }
    return static_cast<double>(supply) /
           static_cast<double>(budget.steady + budget.surge + budget.largerPod);
}

/// The budget of the scarcest resource, with `terminating` not filled in. A device wins a tie.
Budget scarcestBudget(const Trace& trace, const Frame& release)
{
    const WorkloadObject& workload = *release.focused().object;
    const auto before = nextPodTemplate(trace.firstFrame(), trace.firstFrame().focused());
    const auto after = nextPodTemplate(release, release.focused());
    const Bounds bounds = workload.bounds();
    constexpr int oldAndNew = 2;
    const Frame emptied = withoutFocusPods(release);
    std::vector<Budget> budgets;
    for (const std::string& resource : requestedResources(trace)) {
        const Amount each = requestOf(*after, resource);
        if (each == 0) {
            continue;
        }
        const Amount larger = std::max(each, requestOf(*before, resource));
        budgets.push_back({.resource = resource,
                           .steady = larger * bounds.replicas,
                           .surge = each * std::min(bounds.surge, bounds.replicas),
                           .largerPod = larger,
                           .recoveryPods = workload.isScalable() ? usualRecoveryPods : 0});
        if (isRoomKnown(trace.track(), *after)) {
            budgets.back().room = freeCapacity(emptied, resource, oldAndNew);
        }
    }
    return std::ranges::min(budgets, {}, [](const Budget& budget) {
        return budget.room ? supplyShare(budget, *budget.room) : 0;
    });
}

Amount peakTerminating(const Trace& trace, std::string_view resource)
{
    Amount peak = 0;
    forEachInstant(trace, [&](const Frame& frame) {
        Amount held = 0;
        for (const Revision& revision : frame.revisions) {
            const bool isScaledDown =
                frame.focused().autoscaling && revision.id == frame.focused().current;
            if (revision.owner == frame.focus && revision.counts.terminating > 0 && !isScaledDown) {
                // A LimitRange may give a Pod requests that its template lacks.
                const auto& pod = revision.pods.empty()
                                      ? revision.podTemplate
                                      : frame.pods[revision.pods.front()].podTemplate;
                held += revision.counts.terminating * requestOf(*pod, resource);
            }
        }
        peak = std::max(peak, held);
    });
    return peak;
}

bool everLacksCapacity(const Trace& trace)
{
    const auto isRefused = [](const Revision& each) { return each.refusal != nullptr; };
    return !trace.firstFrame().pendingPods.empty() ||
           std::ranges::any_of(trace.firstFrame().revisions, isRefused) ||
           std::ranges::any_of(trace.events(), [](const Event& event) {
               const auto* changed = event.as<ConditionsChanged>();
               return (changed != nullptr && changed->to.revisionRefusal) ||
                      event.as<PodUnschedulable>() != nullptr ||
                      event.as<PodCreationRefused>() != nullptr ||
                      event.as<NodeHealthChanged>() != nullptr;
           });
}

/// Simulates a track on large enough nodes, without quotas and without node failures, which the
/// recovery margin covers.
Trace withUnlimitedRoom(Track track, const std::stop_token& stop)
{
    std::erase_if(track.objects, [](const Object& object) {
        return std::holds_alternative<std::shared_ptr<const ResourceQuota>>(object);
    });
    std::erase_if(track.script, [](const ScriptEntry& entry) {
        const auto* fault = std::get_if<Fault>(&entry.action);
        return fault != nullptr && fault->kind == Fault::Kind::NodeLost;
    });
    return simulate(std::make_shared<const Track>(withEnoughNodes(std::move(track))), stop);
}

StallReason stallReasonFrom(const Frame& frame, const Finding& finding)
{
    switch (finding.kind) {
    case FindingKind::VolumeElsewhere:
    case FindingKind::ClaimInUse:
    case FindingKind::MultiAttach: return StallReason::Volume;
    case FindingKind::AwaitsLock: return StallReason::Lock;
    case FindingKind::AwaitsVictims:
    case FindingKind::InsufficientResources:
    case FindingKind::PlacementRules: return StallReason::Room;
    case FindingKind::OverQuota: return StallReason::Quota;
    case FindingKind::AwaitsOldPods: return StallReason::OldPods;
    default: break;
    }
    const bool areNewPodsUnready =
        finding.revision &&
        (finding.revision == frame.focused().current ||
         frame.focused().wait == RolloutWait::Ordinal) &&
        !finding.areReady &&
        std::ranges::any_of(finding.pods, [&](PodId id) { return frame.pods[id].isActive(); });
    return areNewPodsUnready ? StallReason::NeverReady : StallReason::None;
}

std::shared_ptr<const CreationRefusal> refusalOfFocus(const Frame& frame)
{
    const Workload& focus = frame.focused();
    return focus.current ? frame.revisions[*focus.current].refusal : focus.revisionRefusal();
}

PodWaits waitsAmong(const Trace& trace, const std::set<WorkloadId>& workloads)
{
    const Frame& last = trace.lastFrame();
    PodWaits waits;
    for (const Pod& pod : last.pods) {
        const Time until = pod.node ? pod.bound : pod.deleted.value_or(last.now);
        const Duration waited = until - std::max<Time>(pod.created, 0s);
        if (pod.owner && workloads.contains(last.ownerOf(pod)->owner) && waited > 0s) {
            ++waits.pods;
            waits.stillPending += !pod.node && !pod.deleted ? 1 : 0;
            waits.longest = std::max(waits.longest, waited);
        }
    }
    waits.forQuota = std::ranges::any_of(trace.events(), [&](const Event& event) {
        if (const auto* changed = event.as<ConditionsChanged>()) {
            return changed->to.revisionRefusal && workloads.contains(changed->workload);
        }
        const auto* refused = event.as<PodCreationRefused>();
        return refused != nullptr && workloads.contains(last.revisions[refused->revision].owner);
    });
    return waits;
}

void checkOtherWorkloads(CapacityCheck& check, const Trace& trace)
{
    const std::vector<Summary> summaries = summarizeAll(trace);
    std::set<WorkloadId> others;
    std::set<ReleaseFailure> failures;
    for (const Summary& other : std::span(summaries).subspan(1)) {
        others.insert(other.workload);
        failures.insert(failureOf(other.figures));
    }
    failures.erase(ReleaseFailure::None);
    check.othersFailure = failures.empty() ? ReleaseFailure::None : *failures.begin();
    check.othersWait = waitsAmong(trace, others).any();
}

bool awaitsNewNode(const Frame& frame)
{
    return !frame.upcomingNodes.empty() &&
           std::ranges::any_of(diagnose(frame).findings, [&](const Finding& finding) {
               return finding.kind == FindingKind::AwaitsNode && finding.workload == frame.focus;
           });
}

int preemptedPodsOf(const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    return static_cast<int>(std::ranges::count_if(trace.events(), [&](const Event& event) {
        const auto* deleted = event.as<PodDeleted>();
        return deleted != nullptr && deleted->preemptor &&
               belongsTo(last, last.pods[deleted->pod], last.focus);
    }));
}

bool stopsRollout(ReleaseFailure failure)
{
    return failure == ReleaseFailure::Refused || failure == ReleaseFailure::Stalls;
}

} // namespace

StallReason stallReasonOf(const Trace& trace, Outcome outcome)
{
    const Frame& last = trace.lastFrame();
    const PodCounts& counts = last.focused().counts;
    const bool isCutShort = trace.track().until && outcome == Outcome::Running &&
                            counts.starting + counts.terminating > 0;
    if ((outcome != Outcome::Running && outcome != Outcome::Stalled) || isCutShort ||
        awaitsNewNode(last)) {
        return StallReason::None;
    }
    std::set<StallReason> found;
    for (const Finding& finding : diagnose(last).findings) {
        if (finding.workload == last.focus) {
            found.insert(stallReasonFrom(last, finding));
        }
    }
    found.erase(StallReason::None);
    return found.empty() ? StallReason::None : *found.begin();
}

PodWaits waitsOf(const Trace& trace)
{
    return waitsAmong(trace, {trace.lastFrame().focus});
}

AddedNodes addedNodesOf(const Trace& trace)
{
    AddedNodes added;
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<NodeWritten>();
            written != nullptr && written->isProvisioned) {
            ++added.count;

            added.nodeTime += trace.end() - event.at;
        }
    }
    return added;
}

bool isDeadlock(StallReason stallReason)
{
    return stallReason != StallReason::None && stallReason != StallReason::NeverReady;
}

std::string_view verdictName(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Fits: return "fits";
    case Verdict::Tight: return "tight";
    case Verdict::Waits: return "waits";
    case Verdict::Deadlocks: return "deadlocks";
    case Verdict::Refused: return "refused";
    }
    return {};
}

bool isCertainProblem(ReleaseFailure failure, std::span<const Note> notes)
{
    return hasDecisiveNote(notes) ? failure == ReleaseFailure::Refused
                                  : failure != ReleaseFailure::None;
}

std::optional<Verdict> CapacityCheck::verdict() const
{
    if (!budget.room || !decisiveNotes.empty()) {
        return std::nullopt;
    }
    if (const ReleaseFailure stop = failsDueToOtherWorkload() ? othersFailure : failure();
        stopsRollout(stop)) {
        return stop == ReleaseFailure::Refused ? Verdict::Refused : Verdict::Deadlocks;
    }
    if (waits.any() || othersWait) {
        return Verdict::Waits;
    }
    return budget.shortfall() > 0 ? Verdict::Tight : Verdict::Fits;
}

bool CapacityCheck::failsDueToOtherWorkload() const
{
    return !stopsRollout(failure()) && stopsRollout(othersFailure);
}

ReleaseFailure CapacityCheck::failure() const
{
    if (endsBeforeNewNode && figures.outcome == Outcome::Stalled) {
        return ReleaseFailure::Unfinished;
    }
    // Without a progress deadline, a rollout that never ends is not reported as stalled.
    return stallReason != StallReason::None ? ReleaseFailure::Stalls : failureOf(figures);
}

bool CapacityCheck::findsProblem() const
{
    return isCertainProblem(failure(), decisiveNotes) ||
           isCertainProblem(othersFailure, decisiveNotes) ||
           verdict().value_or(Verdict::Fits) != Verdict::Fits;
}

CapacityCheck checkCapacity(const Trace& trace, const Summary& summary, std::span<const Note> notes,
                            const std::stop_token& stop)
{
    const Frame release = frameOfRelease(trace);
    const bool hasRelease = firstRelease(trace) != nullptr;
    // Scaling up is no rollout, so the outcome stays complete even if the added Pods never run.
    const bool onlyScales = !hasRelease && summary.figures.outcome == Outcome::Complete &&
                            largestScaleUp(trace) != nullptr;
    CapacityCheck check{.workload = release.focused().object,
                        .budget = scarcestBudget(trace, release),
                        .figures = summary.figures,
                        .stallReason = stallReasonOf(trace, onlyScales ? Outcome::Running
                                                                       : summary.figures.outcome),
                        .refusal = refusalOfFocus(trace.lastFrame()),
                        .hasRelease = hasRelease,
                        .rollouts = rolloutsUntil(trace, trace.lastFrame()),
                        .waits = waitsOf(trace),
                        .addedNodes = addedNodesOf(trace),
                        .endsBeforeNewNode = awaitsNewNode(trace.lastFrame()),
                        .preemptedPods = preemptedPodsOf(trace)};
    if (const bool isStuck = isDeadlock(check.stallReason);
        isStuck || summary.figures.deadlineExceeded) {
        check.deadlineWithMoreRoom = raisedDeadline(
            *check.workload, estimatedStall(trace.track(), *check.workload, isStuck));
    }
    std::ranges::copy_if(notes, std::back_inserter(check.decisiveNotes), &Note::decisive);
    const std::string& resource = check.budget.resource;
    // Without ReplicaSets or surge, a terminating Pod only holds the room of its own replacement.
    if (check.workload->hasReplicaSets() || check.workload->bounds().surge > 0) {
        check.budget.terminating =
            everLacksCapacity(trace)
                ? peakTerminating(withUnlimitedRoom(trace.track(), stop), resource)
                : peakTerminating(trace, resource);
    }
    const Frame& last = trace.lastFrame();
    if (last.workloads.size() > 1) {
        checkOtherWorkloads(check, trace);
    }
    check.hasOldPodsLeft = std::ranges::any_of(last.pods, [&](const Pod& pod) {
        return belongsTo(last, pod, last.focus) && pod.isActive() &&
               pod.owner != last.focused().current;
    });
    if (requestOf(*nextPodTemplate(last, last.focused()), resource) > 0) {
        check.roomAtEnd = freeCapacity(last, resource);
    }
    return check;
}

std::string scarcestResource(const Trace& trace)
{
    return scarcestBudget(trace, frameOfRelease(trace)).resource;
}

Track withEnoughNodes(Track track)
{
    std::erase_if(track.objects, [](const Object& object) {
        return isPlaceholderPod(object) ||
               std::holds_alternative<std::shared_ptr<const PersistentVolume>>(object);
    });
    PeakDemands demands = track.demands;
    for (auto& [name, demand] : demands) {
        // With other bounds, a second release may start while all Pods of the first are
        // terminating.
        if (demand.isPerNode) {
            demand.mostPods = std::max(demand.mostPods, 3);
            continue;
        }
        if (demand.templates.size() > 1 && track.script.size() > 1) {
            demand.mostPods = std::max(demand.mostPods, 3 * demand.replicas);
        }
        demand.likelyPods = demand.mostPods;
    }
    GeneratedCluster cluster = generateCluster(demands, std::nullopt);
    track.nodes = std::move(cluster.nodes);
    track.nodeGroups.clear();

    track.isRecorded = false;
    track.objects.insert(track.objects.begin(), cluster.placeholderPods.begin(),
                         cluster.placeholderPods.end());
    return track;
}

} // namespace rollscope::simulation
