#include "model/simulation/analysis/pod_lives.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::simulation {
namespace {

void followPod(PodLife& life, const Frame& frame, Time now, std::size_t played)
{
    const Pod& pod = frame.pods[life.pod];
    const PodStage stage = pod.stage();
    const bool failing = stage == PodStage::Ready ? !isServing(frame, pod) : isFailing(frame, pod);
    // Only a revision has a minReadySeconds to wait for.
    const bool isAvailable = stage == PodStage::Ready && (pod.available || !pod.owner);
    const PodSpan span{now, never, played, stage, isAvailable, failing};
    if (!life.spans.empty()) {
        PodSpan& last = life.spans.back();
        if (last.to != never || std::tie(last.stage, last.available, last.failing) ==
                                    std::tie(span.stage, span.available, span.failing)) {
            return;
        }
        last.to = now;
    }
    if (stage != PodStage::Gone) {
        life.spans.push_back(span);
    }
}

std::optional<ContainerActivity> activityOf(const Frame& frame, const Pod& pod, std::size_t index)
{
    const ContainerStatus& container = pod.containers[index];
    const Program& program = frame.programOf(pod, index);
    if (pod.gone && !container.isRunning()) {
        return std::nullopt;
    }
    switch (container.phase) {
    case ContainerPhase::NotStarted:
    case ContainerPhase::Finished: return std::nullopt;
    case ContainerPhase::Pulling: return ContainerActivity::Pulling;
    case ContainerPhase::PullBackOff:
    case ContainerPhase::ConfigError: return ContainerActivity::Blocked;
    case ContainerPhase::BackOff: return ContainerActivity::BackOff;
    case ContainerPhase::Running: break;
    }
    if (program.stop) {
        return ContainerActivity::Stopping;
    }
    if (program.hung || program.process == Process::Broken) {
        return ContainerActivity::Unhealthy;
    }
    return (frame.isSimulated() ? program.canServe() : container.ready)
               ? ContainerActivity::Serving
               : ContainerActivity::Starting;
}

void noteActivity(ContainerLife& life, std::optional<ContainerActivity> activity, Time now)
{
    if (!life.spans.empty() && life.spans.back().to == never) {
        if (life.spans.back().activity == activity) {
            return;
        }
        life.spans.back().to = now;
    }
    if (activity) {
        life.spans.push_back({now, never, *activity});
    }
}

} // namespace

Table<PodId, PodLife> podLives(const Trace& trace)
{
    Table<PodId, PodLife> lives;
    for (const Pod& pod : trace.lastFrame().pods) {
        lives.add({pod.id});
    }
    Frame frame = trace.firstFrame();
    for (const Pod& pod : frame.pods) {
        followPod(lives[pod.id], frame, 0s, 0);
    }
    for (const Event& event : trace.events()) {
        apply(frame, event);
        const std::size_t played = indexOf(event.id) + 1;
        // A fault or a changed Service can affect every Pod, with no event for the Pod itself.
        if (event.as<FaultInjected>() != nullptr || event.as<ObjectWritten>() != nullptr) {
            for (const Pod& pod : frame.pods) {
                followPod(lives[pod.id], frame, event.at, played);
            }
        } else if (const std::optional<PodId> id = podOf(event)) {
            followPod(lives[*id], frame, event.at, played);
        }
    }
    return lives;
}

std::vector<ContainerLife> containerLives(const Trace& trace, PodId pod)
{
    std::vector<ContainerLife> lives(trace.lastFrame().pods[pod].containers.size());
    forEachInstant(trace, [&](const Frame& frame) {
        for (std::size_t index = 0; frame.pods.contains(pod) && index < lives.size(); ++index) {
            noteActivity(lives[index], activityOf(frame, frame.pods[pod], index), frame.now);
        }
    });
    bool isDeleted = false;
    for (const Event& event : trace.events()) {
        if (podOf(event) != pod) {
            continue;
        }
        isDeleted = isDeleted || event.as<PodDeleted>() != nullptr;
        if (const auto* start = event.as<ContainerStarted>(); start && start->isRestart) {
            lives[start->container].restarts.push_back(event.at);
        } else if (const auto* stop = event.as<StopBegan>(); stop && isDeleted) {
            lives[stop->container].finalStop = stop->plan;
        }
    }
    for (const auto& [key, runs] : trace.probes()) {
        if (const auto [owner, container, kind] = key; owner == pod) {
            lives[container].probes[static_cast<std::size_t>(kind)] = runs;
        }
    }
    return lives;
}

} // namespace rollscope::simulation
