#include "views/common/pod_look.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

PodFill fillOf(PodStage stage, bool available)
{
    switch (stage) {
    case PodStage::Pending: return PodFill::Unbound;
    case PodStage::Starting: return PodFill::Starting;
    case PodStage::Ready: return available ? PodFill::Ready : PodFill::NotYetAvailable;
    case PodStage::Terminating:
    case PodStage::Gone: break;
    }
    return PodFill::Terminating;
}

std::optional<double> progressBetween(Time from, Time to, Time now)
{
    if (to == never || to <= from) {
        return std::nullopt;
    }
    return std::clamp(toSeconds(now - from) / toSeconds(to - from), 0.0, 1.0);
}

/// The first container that is not ready, or else the main container.
std::size_t firstUnreadyContainer(const Pod& pod)
{
    const auto found = std::ranges::find_if(pod.containers, [](const ContainerStatus& container) {
        return container.phase != ContainerPhase::Finished && !container.ready;
    });
    return found == pod.containers.end() ? pod.podTemplate->mainContainerIndex()
                                         : found - pod.containers.begin();
}

QStringList failureWords(const Frame& frame, const Pod& pod, Time now)
{
    if (!frame.isSimulated()) {
        return {"Not ready"}; // a challenge hides why
    }
    const ContainerStatus& container = pod.containers[firstUnreadyContainer(pod)];
    const QString official = qt(podStatusText(pod, now));
    switch (container.phase) {
    case ContainerPhase::PullBackOff: return {official, "No image"};
    case ContainerPhase::ConfigError: return {official, "Bad config"};
    case ContainerPhase::BackOff: return {official, "Crashing"};
    default: break;
    }
    if (pod.volumeWait) {
        return {"Volume in use", "No volume"};
    }
    if (pod.restarts() > 0) {
        return {QString("Restart %1").arg(pod.restarts())};
    }
    return {"Not ready"};
}

QStringList startingWords(const Frame& frame, const Pod& pod)
{
    if (!frame.isSimulated()) {
        return {"Not ready"};
    }
    const Process process = frame.programOf(pod, firstUnreadyContainer(pod)).process;
    const ContainerStatus& container = pod.containers[firstUnreadyContainer(pod)];
    if (pod.volumeWait) {
        return {"Waiting for volume", "No volume"};
    }
    if (pod.containersReadySince && pod.awaitedGate()) {
        return {"Waiting for its gate", "Awaits gate", "Gate"};
    }
    if (container.isRunning() && process == Process::AwaitingLock) {
        return {"Waiting for lock", "No lock"};
    }
    QString word = "Starting";
    if (container.phase == ContainerPhase::Pulling) {
        word = "Pulling";
    } else if (container.isRunning() && process == Process::Fetching) {
        word = "Fetching";
    }
    const auto spent = std::chrono::floor<std::chrono::seconds>(frame.now - container.since);
    if (spent <= 0s || container.since < 0s) {
        return {word};
    }
    return {word + ", " + qt(durationText(spent)), word};
}

std::optional<double> shutdownProgress(const Frame& frame, const Pod& pod, Time now)
{
    Time exit = *pod.deleted;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        if (const std::optional<StopPlan>& stop = frame.programOf(pod, index).stop) {
            exit = std::max(exit, stop->exit());
        }
    }
    return progressBetween(*pod.deleted, exit, now);
}

} // namespace

int hueOf(const Frame& frame, const Pod& pod)
{
    return pod.owner ? frame.revisions[*pod.owner].version.hue : -1;
}

PodStyle styleOf(const Frame& frame, const Pod& pod)
{
    const PodStage stage = pod.stage();
    const bool isHarm =
        stage == PodStage::Ready ? !isServing(frame, pod) : pod.isActive() && isFailing(frame, pod);
    return {hueOf(frame, pod), fillOf(stage, pod.available || !pod.owner), isHarm};
}

PodStyle styleOf(const PodSpan& span, int hue)
{
    return {hue, fillOf(span.stage, span.available),
            span.failing && span.stage != PodStage::Terminating};
}

PodLook lookOf(const Frame& frame, const Pod& pod, Time now)
{
    PodLook look{.style = styleOf(frame, pod),
                 .version = pod.owner ? qt(versionOf(frame, pod)) : "Pod",
                 .name = qt(pod.shortName())};
    switch (look.style.fill) {
    case PodFill::Ready: look.status = {"Ready"}; break;
    case PodFill::NotYetAvailable:
        look.status = {"Ready, not available", "Not available", "Ready"};
        if (pod.owner) {
            const Time available = pod.readySince + frame.revisions[*pod.owner].minReady;
            look.progress = progressBetween(pod.readySince, available, now);
        }
        break;
    case PodFill::Starting:
        look.status =
            look.style.isHarm ? failureWords(frame, pod, frame.now) : startingWords(frame, pod);
        look.progress = progressBetween(pod.containers[firstUnreadyContainer(pod)].since,
                                        frame.programOf(pod, firstUnreadyContainer(pod)).due, now);
        break;
    case PodFill::Unbound:
        look.status = {pod.unschedulable ? "Pending: no node fits" : "Pending", "Pending"};
        if (pod.isRejected()) {
            look.status = {"Rejected: " + qt(pod.unschedulable->rejection), "Rejected"};
        } else if (pod.isGated()) {
            look.status = {"SchedulingGated", "Gated"};
        } else if (pod.nominatedNode) {
            look.status = {"Pending: waits for its victims", "Nominated", "Pending"};
        }
        break;
    case PodFill::Terminating:
        look.status = {"Terminating"};
        look.progress = pod.deleted ? shutdownProgress(frame, pod, now) : std::nullopt;
        break;
    }
    if (pod.stage() == PodStage::Ready && look.style.isHarm) {
        look.status = {"Ready, not serving", "Ready, failing", "Not serving"};
    }
    return look;
}

QString describePod(const Frame& frame, const Pod& pod, bool showsImage)
{
    QStringList lines{qt(pod.name)};
    if (showsImage) {
        lines.append(qt(pod.podTemplate->mainContainer().image));
    }
    if (pod.gone) {
        lines.append("Gone");
        return lines.join('\n');
    }
    lines.append(lookOf(frame, pod, frame.now).status.first());
    if (pod.node) {
        lines.append("On " + qt(frame.nodes[*pod.node].name()));
    }
    if (pod.restarts() > 0) {
        lines.append(qt(sentenceCase(counted(pod.restarts(), "restart"))));
    }
    return lines.join('\n');
}

} // namespace rollscope::views
