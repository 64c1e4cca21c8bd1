#include "model/kubernetes/controllers/horizontal_autoscaler.h"

#include "model/base/limits.h"
#include "model/kubernetes/cluster/cpu_usage.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::kubernetes {
namespace {

Time firstSyncFrom(Time time)
{
    return (std::max<Time>(time, 0s) + autoscalerPeriod - 1ms) / autoscalerPeriod *
           autoscalerPeriod;
}

/// The longest that it looks back.
Duration memoryOf(const Autoscaler& autoscaler)
{
    Duration longest = std::max(autoscaler.scaleUp.window, autoscaler.scaleDown.window);
    for (const ScalingRules* rules : {&autoscaler.scaleUp, &autoscaler.scaleDown}) {
        for (const ScalingRules::Policy& policy : rules->policies) {
            longest = std::max(longest, policy.period);
        }
    }
    return longest;
}

bool hasStartCpu(const Frame& frame, const Workload& workload)
{
    return std::ranges::any_of(workload.revisions, [&](RevisionId revision) {
        return std::ranges::any_of(frame.revisions[revision].pods, [&](PodId id) {
            const Pod& pod = frame.pods[id];
            for (std::size_t index = 0; index < pod.containers.size(); ++index) {
                if (pod.containers[index].since + frame.programOf(pod, index).image->startCpuTime >
                    frame.now) {
                    return true;
                }
            }
            return false;
        });
    });
}

} // namespace

void HorizontalAutoscaler::notice(const Event& event)
{
    if (m_histories.empty() && frame().objects.ofKind<Autoscaler>().empty()) {
        return;
    }
    const bool isScripted =
        event.as<CommandRan>() != nullptr || event.as<FaultInjected>() != nullptr;
    const bool writes =
        event.as<WorkloadWritten>() != nullptr || event.as<ObjectWritten>() != nullptr;
    const std::optional<PodId> pod = podOf(event);
    if (isScripted) {
        m_reversals = 0;
    }
    m_hasNewObjects |= writes;
    if (!writes && !(m_isMeasuring && (isScripted || pod))) {
        return;
    }
    if (!pod || (frame().pods[*pod].restarts() == 0 && event.as<PullStarted>() == nullptr &&
                 event.as<PullFailed>() == nullptr)) {
        m_lastActivity = std::max(m_lastActivity, now());
    }
    scheduleNextSync(true);
}

void HorizontalAutoscaler::begin()
{
    for (const auto& [id, autoscalers] : autoscalersByTarget(frame())) {
        AutoscalerDecision decision =
            recommendReplicas(frame(), frame().workloads[id], *autoscalers.front(), 0s);
        decision.recommended = decision.from;
        sim().record(AutoscalerDecided{id, std::make_shared<const AutoscalerDecision>(decision)});
    }
}

bool HorizontalAutoscaler::act()
{
    if (std::exchange(m_hasNewObjects, false)) {
        forgetRemovedAutoscalers();
    }
    m_lastActed = now();
    if (sim().takeDue<int>(WorkKind::Autoscaler).empty()) {
        return false;
    }
    const std::vector<LoadStep>& load = frame().track().load;
    if (!load.empty() && load.back().at > now() - autoscalerPeriod) {
        m_reversals = 0;
        m_lastActivity = now();
    }
    bool isUnsettled = false;
    m_isMeasuring = false;
    for (const auto& [id, autoscalers] : autoscalersByTarget(frame())) {
        isUnsettled |= sync(frame().workloads[id], *autoscalers.front(), autoscalers.size() > 1);
    }
    scheduleNextSync(isUnsettled);
    return true;
}

bool HorizontalAutoscaler::oscillates() const
{
    const std::vector<ScriptEntry>& script = frame().track().script;
    return m_reversals >= (frame().focused().rolledOut ? 6 : 200) &&
           (script.empty() || script.back().at <= now());
}

void HorizontalAutoscaler::forgetRemovedAutoscalers()
{
    const auto targets = autoscalersByTarget(frame());
    sim().chargeWork(frame().objects.ofKind<Autoscaler>().size());
    std::erase_if(m_histories, [&](const auto& entry) {
        const auto found = targets.find(entry.first);
        if (found != targets.end() && found->second.front()->meta.name == entry.second.autoscaler) {
            return false;
        }
        sim().record(AutoscalerDecided{entry.first, nullptr});
        return true;
    });
}

void HorizontalAutoscaler::scheduleNextSync(bool isUnsettled)
{
    const std::vector<LoadStep>& load = frame().track().load;
    const auto step = std::ranges::upper_bound(load, now(), {}, &LoadStep::at);
    const bool awaitsLoad = step != load.end() && m_isMeasuring;
    const Time due = isUnsettled  ? firstSyncFrom(std::max(now(), m_lastActed + 1ms))
                     : awaitsLoad ? firstSyncFrom(step->at)
                                  : never;
    // Pods that restart for ever keep it unsettled for ever.
    const bool isFinite =
        awaitsLoad || due <= m_lastActivity + m_longestWait + 3 * autoscalerPeriod;
    sim().workQueue().set(WorkKind::Autoscaler, 0, due,
                          isFinite ? Recurrence::Finite : Recurrence::Endless);
}

bool HorizontalAutoscaler::sync(const Workload& workload, const Autoscaler& autoscaler,
                                bool isAmbiguous)
{
    using enum AutoscalerDecision::Basis;
    using Limit = AutoscalerDecision::Limit;
    ScalingHistory& memory = m_histories[workload.id];
    if (memory.autoscaler.empty()) {
        memory = {autoscaler.meta.name, {{now(), workload.desired()}}};
        for (const auto& [name, image] : frame().track().images) {
            m_longestWait = std::max(m_longestWait, image.startCpuTime + memoryOf(autoscaler));
        }
    } else if (memory.isRecommending) {
        memory.recommendations.back().at = now() - autoscalerPeriod;
    }
    m_longestWait = std::max(m_longestWait, memoryOf(autoscaler));
    const auto isForgotten = [&](const Count& old) {
        return old.at < now() - memoryOf(autoscaler);
    };
    std::erase_if(memory.recommendations, isForgotten);
    std::erase_if(memory.changes, isForgotten);
    sim().chargeWork(static_cast<std::size_t>(workload.counts.existing()) + 1);

    AutoscalerDecision decision = recommendReplicas(frame(), workload, autoscaler, now());
    if (decision.basis != OutOfBounds && isAmbiguous) {
        decision = {
            .autoscaler = decision.autoscaler, .target = decision.target, .basis = Ambiguous};
        decision.from = decision.recommended = decision.stabilized = decision.to =
            workload.desired();
    }
    // While one metric fails, the others may only scale up (computeReplicasForMetrics).
    if (!autoscaler.otherMetrics.empty() && decision.recommended < decision.from) {
        decision.limit = Limit::OtherMetric;
    }
    memory.isRecommending = decision.utilization && decision.limit == Limit::None;
    if (memory.isRecommending) {
        stabilize(decision, autoscaler, memory);
        limitRate(decision, autoscaler, memory);
    }
    const auto bounded = [&](int replicas) {
        return std::clamp(replicas, std::max(autoscaler.minReplicas, 1),
                          std::min(autoscaler.maxReplicas, limits::replicas));
    };
    if (bounded(decision.to) != decision.to && decision.basis != ZeroReplicas) {
        decision.to = bounded(decision.to);
        // An old recommendation above maxReplicas holds it there until the window runs out.
        decision.limit = memory.isRecommending && decision.to != bounded(decision.recommended)
                             ? Limit::Window
                             : Limit::Bound;
    }
    if (!workload.autoscaling || *workload.autoscaling != decision ||
        decision.to != decision.from) {
        const EventId decided = sim().record(
            AutoscalerDecided{workload.id, std::make_shared<const AutoscalerDecision>(decision)});
        if (decision.to != decision.from) {
            rescale(workload, decision.to, memory, decided);
        }
    }
    const bool measures = autoscaler.targetUtilization && CpuUsage::isKnown(frame(), workload);
    m_isMeasuring |= measures;
    const int unready = workload.counts.pending + workload.counts.starting;
    return decision.to != decision.from ||
           (measures && (decision.limit == Limit::Window || decision.limit == Limit::Rate ||
                         decision.setAsidePods > unready || hasStartCpu(frame(), workload)));
}

/// Mirrors stabilizeRecommendation and stabilizeRecommendationWithBehaviors.
void HorizontalAutoscaler::stabilize(AutoscalerDecision& decision, const Autoscaler& autoscaler,
                                     ScalingHistory& memory) const
{
    int lowest = decision.recommended;
    int highest = decision.recommended;
    for (const auto& [at, replicas] : memory.recommendations) {
        lowest = at > now() - autoscaler.scaleUp.window ? std::min(lowest, replicas) : lowest;
        highest = at > now() - autoscaler.scaleDown.window ? std::max(highest, replicas) : highest;
    }
    memory.recommendations.push_back({now(), decision.recommended});
    decision.stabilized = decision.to =
        autoscaler.hasBehavior ? std::clamp(decision.from, lowest, highest) : highest;
    if (decision.stabilized != decision.recommended) {
        decision.limit = AutoscalerDecision::Limit::Window;
    }
}

/// Mirrors calculateScaleUpLimit and convertDesiredReplicasWithBehaviorRate.
void HorizontalAutoscaler::limitRate(AutoscalerDecision& decision, const Autoscaler& autoscaler,
                                     const ScalingHistory& memory) const
{
    const bool isUp = decision.to > decision.from;
    const int sign = isUp ? 1 : -1;
    const ScalingRules& rules = isUp ? autoscaler.scaleUp : autoscaler.scaleDown;
    std::vector<double> steps; // how far each policy allows it to go from here
    for (const auto& [change, period] : rules.policies) {
        double start = decision.from;
        for (const auto& [at, replicas] : memory.changes) {
            start -= at > now() - period ? replicas : 0;
        }
        const double scaled = start * (1 + sign * (change.value / 100.0));
        const double limit = !change.isPercent ? start + sign * static_cast<double>(change.value)
                             : isUp            ? std::ceil(scaled)
                                               : std::trunc(scaled);
        steps.push_back(std::max(sign * (limit - decision.from), 0.0));
    }
    double allowed = rules.select == ScalingRules::Select::Max   ? std::ranges::max(steps)
                     : rules.select == ScalingRules::Select::Min ? std::ranges::min(steps)
                                                                 : 0;
    if (!autoscaler.hasBehavior) {
        allowed = isUp ? std::max(2 * decision.from, 4) - decision.from : decision.from;
    }
    if (allowed < std::abs(decision.to - decision.from)) {
        decision.to = decision.from + sign * static_cast<int>(allowed);
        decision.limit = AutoscalerDecision::Limit::Rate;
    }
}

void HorizontalAutoscaler::rescale(const Workload& workload, int replicas, ScalingHistory& memory,
                                   EventId cause)
{
    const int change = replicas - workload.desired();
    m_reversals += change * std::exchange(memory.lastChange, change) < 0 ? 1 : 0;
    memory.changes.push_back({now(), change});
    sim().record(WorkloadWritten{.workload = workload.id,
                                 .object = withReplicas(*workload.object, replicas),
                                 .previous = workload.object,
                                 .current = workload.current},
                 cause);
}

} // namespace rollscope::kubernetes
