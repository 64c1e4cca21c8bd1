#include "model/simulation/analysis/container_lives.h"

#include "model/kubernetes/trace/subjects.h"

namespace rollscope::simulation {
namespace {

std::optional<ContainerActivity> activityOf(const Pod& pod, const ContainerStatus& container)
{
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
    if (container.stop) {
        return ContainerActivity::Stopping;
    }
    if (container.hung || container.process == Process::Broken) {
        return ContainerActivity::Unwell;
    }
    return container.process > Process::Broken ? ContainerActivity::Serving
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

std::vector<ContainerLife> containerLives(const Trace& trace, PodId pod)
{
    std::vector<ContainerLife> lives(trace.lastFrame().pods[pod].containers.size());
    forEachInstant(trace, [&](const Frame& frame) {
        for (std::size_t index = 0; frame.pods.contains(pod) && index < lives.size(); ++index) {
            noteActivity(lives[index],
                         activityOf(frame.pods[pod], frame.pods[pod].containers[index]), frame.now);
        }
    });
    bool isDeleted = false;
    for (const Event& event : trace.events()) {
        if (podOf(event) != pod) {
            continue;
        }
        isDeleted = isDeleted || event.as<PodDeleted>() != nullptr;
        if (const auto* start = event.as<ContainerStarted>(); start && start->isRestart) {
            lives[static_cast<std::size_t>(start->container)].restarts.push_back(event.at);
        } else if (const auto* stop = event.as<StopBegan>(); stop && isDeleted) {
            lives[static_cast<std::size_t>(stop->container)].finalStop = stop->plan;
        }
    }
    for (const auto& [key, runs] : trace.probes()) {
        if (const auto [owner, container, kind] = key; owner == pod) {
            lives[static_cast<std::size_t>(container)].probes[static_cast<std::size_t>(kind)] =
                runs;
        }
    }
    return lives;
}

} // namespace rollscope::simulation
