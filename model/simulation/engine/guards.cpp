#include "model/simulation/engine/guards.h"

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope::simulation {
namespace {

/// The work charged for each window. Windows record no event, so only this limits their number.
constexpr std::size_t workPerWindow = 200;

/// Whether pausing has any effect. A paused workload still scales its old revisions to zero
/// once the new one is saturated (IsSaturated), which is when the last new Pod is Ready.
bool canPause(const Frame& frame)
{
    const Workload& workload = frame.focused();
    const PodCounts& fresh = frame.revisions[*workload.current].counts;
    return workload.object->hasReplicaSets() && !workload.object->paused &&
           fresh.ready < workload.desired() && workload.counts.active() > fresh.active();
}

} // namespace

double RolloutGuards::Attempts::errorRateSince(const Attempts& earlier) const
{
    // A request that is cut now may have been sent in an earlier window.
    const std::int64_t wrong = errors - earlier.errors;
    return wrong == 0 ? 0
                      : static_cast<double>(wrong) /
                            static_cast<double>(std::max(sent - earlier.sent, wrong));
}

RolloutGuards::RolloutGuards(Simulation& simulation, ApiServer& api, const Gateway& gateway)
    : Component(simulation), m_api(api), m_gateway(gateway)
{
}

void RolloutGuards::notice(const Event& event)
{
    if (!frame().track().guards || sim().isSetup()) {
        return;
    }
    if (const auto* ran = event.as<CommandRan>()) {
        m_lastCommand = ran->command->kind;
    } else if (const auto* written = event.as<WorkloadWritten>()) {
        noticeWorkload(*written);
    } else if (const std::optional<PodId> pod = podOf(event); pod && m_watch) {
        noticePod(event, frame().pods[*pod]);
    }
}

void RolloutGuards::noticeWorkload(const WorkloadWritten& written)
{
    if (written.workload != frame().focus) {
        return;
    }
    const bool isHolding = m_watch && m_watch->isHolding && written.object->paused;
    if (written.templateChanged) {
        stopWatching();
        if (m_lastCommand != CommandKind::RolloutUndo) {
            m_watch = Watch{};
        }
    }
    if (m_watch) {
        m_watch->isHolding = isHolding;
        // A release that arrives while the guard has paused the previous one must be resumed.
        if (written.templateChanged && isHolding) {
            sim().wake(WorkKind::GuardWindow, 0);
        }
    }
}

void RolloutGuards::noticePod(const Event& event, const Pod& pod)
{
    const Workload& workload = frame().focused();
    if (!belongsTo(frame(), pod, workload.id)) {
        return;
    }
    const bool isNew = pod.owner == workload.current;
    if (event.as<PodRemoved>() != nullptr) {
        setTimer(pod.id, never);
    } else if (workload.rolledOut) {
        return;
    } else if (event.as<PodCreated>() != nullptr && isNew && settings().maxReadyTime) {
        setTimer(pod.id, now() + *settings().maxReadyTime);
    } else if (event.as<PodDeleted>() != nullptr) {
        const auto share = std::chrono::round<Duration>(pod.gracePeriod * settings().graceShare);
        setTimer(pod.id, isNew ? never : now() + share);
    } else if (event.as<ReadinessChanged>() != nullptr && isNew && pod.isActive()) {
        setTimer(pod.id, never);
        m_watch->lastReadinessChange = now();
        m_watch->hasNewlyReadyPods |= pod.ready && m_watch->everReady.insert(pod.id).second;
    }
}

void RolloutGuards::setTimer(PodId pod, Time due)
{
    m_watch->timed.insert(pod);
    sim().workQueue().set(WorkKind::GuardedPod, pod, due);
}

void RolloutGuards::stopWatching()
{
    if (m_watch) {
        for (const PodId pod : m_watch->timed) {
            sim().workQueue().set(WorkKind::GuardedPod, pod, never);
        }
        sim().workQueue().set(WorkKind::GuardWindow, 0, never);
        m_watch.reset();
    }
}

void RolloutGuards::act()
{
    const bool isWindowDue = !sim().takeDue<int>(WorkKind::GuardWindow).empty();
    const std::vector<PodId> duePods = sim().takeDue<PodId>(WorkKind::GuardedPod);
    if (m_watch && isWindowDue) {
        if (m_watch->window) {
            checkWindow();
        } else {
            decide(GuardDecision::Verdict::Resume, {});
        }
    }
    for (const PodId pod : duePods) {
        if (m_watch) {
            checkPod(frame().pods[pod]);
        }
    }
    if (m_watch && std::exchange(m_watch->hasNewlyReadyPods, false)) {
        handleNewlyReadyPods();
    }
}

void RolloutGuards::checkPod(const Pod& pod)
{
    GuardDecision decision = measure();
    decision.pod = pod.id;
    decision.elapsed = now() - pod.deleted.value_or(pod.created);
    decision.activeRequests = m_gateway.flow() != nullptr ? m_gateway.flow()->activeOn(pod.id) : 0;
    if (!pod.deleted) {
        decide(GuardDecision::Verdict::RollBackSlowStart, decision);
    } else if (decision.activeRequests > 0) {
        decide(GuardDecision::Verdict::RollBackSlowShutdown, decision);
    }
}

void RolloutGuards::checkWindow()
{
    Watch& watch = *m_watch;
    GuardDecision decision = measure();
    const bool isFailing = isOverTolerance(decision);
    const bool wereReady = watch.lastReadinessChange <= watch.window->opened &&
                           std::ranges::none_of(watch.everReady, [&](PodId pod) {
                               return frame().pods[pod].stage() == PodStage::Starting;
                           });
    sim().chargeWork(workPerWindow + watch.everReady.size());
    watch.failingWindows = isFailing ? watch.failingWindows + 1 : 0;
    watch.healthyWindows = !isFailing && wereReady ? watch.healthyWindows + 1 : 0;
    ++watch.windowsSinceNewlyReady;

    if (watch.failingWindows >= settings().failingWindows) {
        decision.windows = watch.failingWindows;
        decide(GuardDecision::Verdict::RollBackErrors, decision);
        return;
    }
    if (watch.healthyWindows >= std::max(settings().healthyWindows, 1) &&
        decision.queued <= settings().maxQueue.value_or(decision.queued)) {
        watch.hasUncheckedPods = false;
        if (watch.isHolding) {
            decision.windows = watch.healthyWindows;
            decide(GuardDecision::Verdict::Resume, decision);
        }
    }
    if (watch.hasUncheckedPods || !frame().focused().rolledOut) {
        openWindow();
    } else {
        watch.window.reset();
    }
}

void RolloutGuards::handleNewlyReadyPods()
{
    Watch& watch = *m_watch;
    watch.hasUncheckedPods = true;
    watch.healthyWindows = 0;
    watch.windowsSinceNewlyReady = 0;
    const GuardDecision decision = measure();
    // Do not restart a failing window, or a stream of new Pods could hide the errors.
    if (!watch.window || (!isOverTolerance(decision) && watch.failingWindows == 0)) {
        openWindow();
    }
    if (settings().healthyWindows > 0 && canPause(frame())) {
        decide(GuardDecision::Verdict::Hold, decision);
        watch.isHolding = true;
    }
}

/// Only windows that a decision needs keep the run from ending, since a queue may never shrink.
void RolloutGuards::openWindow()
{
    m_watch->window = countAttemptsSoFar();
    const bool awaitsVerdict =
        m_watch->hasUncheckedPods &&
        m_watch->windowsSinceNewlyReady <= settings().healthyWindows + settings().failingWindows;
    sim().workQueue().set(WorkKind::GuardWindow, 0, now() + settings().window,
                          awaitsVerdict ? Recurrence::Finite : Recurrence::Endless);
}

RolloutGuards::Window RolloutGuards::countAttemptsSoFar() const
{
    Window window{now()};
    if (const RequestFlow* flow = m_gateway.flow()) {
        sim().chargeWork(frame().revisions.size());
        for (const Revision& revision : frame().revisions) {
            if (revision.owner == frame().focus) {
                const RequestCounts counts = flow->recorder().countsOf(revision.id);
                Attempts& tries =
                    revision.id == frame().focused().current ? window.ofNew : window.ofOld;
                tries.sent += counts.sent;
                tries.errors += counts.errors();
            }
        }
    }
    return window;
}

/// Measures the queue, and the error rates in the open window.
GuardDecision RolloutGuards::measure() const
{
    GuardDecision decision;
    decision.queued = m_gateway.flow() != nullptr ? m_gateway.flow()->queued() : 0;
    if (const std::optional<Window>& window = m_watch->window) {
        const Window counted = countAttemptsSoFar();
        decision.newErrorRate = counted.ofNew.errorRateSince(window->ofNew);
        decision.oldErrorRate = counted.ofOld.errorRateSince(window->ofOld);
    }
    return decision;
}

bool RolloutGuards::isOverTolerance(const GuardDecision& decision) const
{
    return decision.newErrorRate > decision.oldErrorRate + settings().errorTolerance;
}

void RolloutGuards::decide(GuardDecision::Verdict verdict, GuardDecision decision)
{
    decision.verdict = verdict;
    const EventId decided =
        sim().record(GuardDecided{std::make_shared<const GuardDecision>(decision)});
    const auto run = [&](std::string_view verb) {
        const WorkloadObject& focus = *frame().focused().object;
        m_api.runForGuard(fmt::format("kubectl rollout {} {}{}", verb, focus.reference(),
                                      namespaceFlag(focus.meta.namespaceName)),
                          decided);
    };
    if (verdict == GuardDecision::Verdict::Hold) {
        run("pause");
        return;
    }
    // Undo refuses a paused workload.
    if (frame().focused().object->paused) {
        run("resume");
    }
    if (verdict != GuardDecision::Verdict::Resume) {
        stopWatching();
        run("undo");
    }
}

} // namespace rollscope::simulation
