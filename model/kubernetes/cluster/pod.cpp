#include "model/kubernetes/cluster/pod.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes {

namespace {

constexpr std::size_t nameSuffixLength = 5;

/// The container's error for the STATUS column. Empty if it is starting or running normally.
std::string_view containerErrorText(const ContainerStatus& container, Time now)
{
    const bool justNow = container.since == now;
    switch (container.phase) {
    case ContainerPhase::PullBackOff: return justNow ? "ErrImagePull" : "ImagePullBackOff";
    case ContainerPhase::ConfigError:
        return container.reportedReason.empty() ? std::string_view("CreateContainerConfigError")
                                                : container.reportedReason;
    case ContainerPhase::BackOff:
        return justNow ? container.lastExit->reason() : "CrashLoopBackOff";
    default: return {};
    }
}

} // namespace

std::string FitFailure::message() const
{
    if (!rejection.empty()) {
        return rejectionMessage;
    }
    if (!reported.empty()) {
        return reported;
    }

    if (nodes == 0) {
        return "no nodes available to schedule pods";
    }
    std::vector<std::string> counts;
    counts.reserve(reasons.size());
    for (const Reason& reason : reasons) {
        counts.push_back(fmt::format("{} {}", reason.nodes, reason.text));
    }
    // Sorted as text, so "10 x" comes before "2 y".
    std::ranges::sort(counts);
    return fmt::format("0/{} nodes are available: {}.", nodes, fmt::join(counts, ", "));
}

int ContainerExit::code() const
{

    if (reportedCode) {
        return *reportedCode;
    }
    switch (cause) {
    case ExitCause::Completed:
    case ExitCause::Stopped: return 0;
    case ExitCause::Crashed:
    case ExitCause::BadConfig: return 1;
    case ExitCause::Killed:
    case ExitCause::OutOfMemory: return 137;
    case ExitCause::NodeLost: return 255;
    }
    return 0;
}

std::string_view ContainerExit::reason() const
{
    if (cause == ExitCause::OutOfMemory) {
        return "OOMKilled";
    }
    if (cause == ExitCause::NodeLost) {
        return "Unknown";
    }
    return code() == 0 ? "Completed" : "Error";
}

PodStage Pod::stage() const
{
    if (gone) {
        return PodStage::Gone;
    }
    if (deleted) {
        return PodStage::Terminating;
    }
    if (!node) {
        return PodStage::Pending;
    }
    return ready ? PodStage::Ready : PodStage::Starting;
}

bool Pod::hasRunningContainer() const
{
    return std::ranges::any_of(containers, &ContainerStatus::isRunning);
}

bool Pod::awaitsPostStart(std::size_t container) const
{
    const int first = podTemplate->mainContainerIndex();
    return containers[container].inPostStart ||
           (static_cast<int>(container) >= first && containers[container].restarts == 0 &&
            std::any_of(containers.begin() + first, containers.end(),
                        [](const auto& each) { return each.inPostStart && each.restarts == 0; }));
}

std::optional<int> Pod::awaitedGate() const
{
    const auto found = std::find(gatesPassed.begin(), gatesPassed.end(), false);
    return found == gatesPassed.end()
               ? std::nullopt
               : std::optional(static_cast<int>(found - gatesPassed.begin()));
}

bool Pod::hasRun() const
{
    return mainContainer().isRunning() || mainContainer().lastExit;
}

int Pod::restarts() const
{
    int total = 0;
    for (const ContainerStatus& container : containers) {
        total += container.restarts;
    }
    return total;
}

const ContainerStatus& Pod::mainContainer() const
{
    return containers[podTemplate->mainContainerIndex()];
}

std::string_view Pod::shortName() const
{
    if (slot.ordinal) {
        return std::string_view(name).substr(name.rfind('-', name.rfind('-') - 1) + 1);
    }
    return owner && name.size() > nameSuffixLength
               ? std::string_view(name).substr(name.size() - nameSuffixLength)
               : name;
}

std::string podStatusText(const Pod& pod, Time now)
{
    if (pod.deleted) {
        return "Terminating";
    }
    if (!pod.node) {
        return pod.isRejected() ? pod.unschedulable->rejection
               : pod.isGated()  ? "SchedulingGated"
                                : "Pending";
    }
    const auto initCount = static_cast<std::size_t>(pod.podTemplate->mainContainerIndex());
    for (std::size_t index = 0; index < initCount; ++index) {
        const ContainerStatus& container = pod.containers[index];
        if (container.phase == ContainerPhase::Finished ||
            (pod.podTemplate->containers[index].role == Container::Role::Sidecar &&
             container.started)) {
            continue;
        }
        const std::string_view trouble = containerErrorText(container, now);
        return trouble.empty() ? fmt::format("Init:{}/{}", index, initCount)
                               : fmt::format("Init:{}", trouble);
    }
    for (std::size_t index = initCount; index < pod.containers.size(); ++index) {
        const ContainerStatus& container = pod.containers[index];
        if (const std::string_view trouble = containerErrorText(container, now); !trouble.empty()) {
            return std::string(trouble);
        }
        if (container.phase == ContainerPhase::NotStarted ||
            container.phase == ContainerPhase::Pulling ||
            (container.inPostStart && container.restarts == 0)) {
            return initCount > 0 ? "PodInitializing" : "ContainerCreating";
        }
    }
    return "Running";
}

} // namespace rollscope::kubernetes
