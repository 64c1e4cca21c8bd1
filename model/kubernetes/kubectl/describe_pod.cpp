#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/kubectl/describe.h"
#include "model/kubernetes/kubectl/describe_template.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string describeExit(std::string_view title, const ContainerExit& exit)
{
    return fmt::format("    {}:\tTerminated\n      Reason:\t{}\n      Exit Code:\t{}\n"
                       "      Started:\t{}\n      Finished:\t{}\n",
                       title, exit.reason(), exit.code(), dateText(exit.at - exit.ranFor),
                       dateText(exit.at));
}

std::string describeState(const Pod& pod, const ContainerStatus& status, Time now)
{
    const bool isFinished = status.phase == ContainerPhase::Finished && status.lastExit;
    std::string text;
    if (isFinished) {
        text = describeExit("State", *status.lastExit);
    } else {
        text = status.isRunning() ? fmt::format("    State:\tRunning\n      Started:\t{}\n",
                                                dateText(status.since))
                                  : fmt::format("    State:\tWaiting\n      Reason:\t{}\n",
                                                waitingReason(pod, status, now));
        text += status.lastExit ? describeExit("Last State", *status.lastExit) : "";
    }
    const bool isReady =
        status.ready || (isFinished && status.lastExit->cause == ExitCause::Completed);
    return text + fmt::format("    Ready:\t{}\n    Restart Count:\t{}\n",
                              isReady ? "True" : "False", status.restarts);
}

/// With those that the DefaultTolerationSeconds admission plugin adds.
std::vector<Toleration> admittedTolerations(const Placement& placement)
{
    std::vector<Toleration> tolerations = placement.tolerations;
    for (const char* key : {"node.kubernetes.io/not-ready", unreachableTaintKey}) {
        if (!placement.tolerates({key, "", TaintEffect::NoExecute})) {
            tolerations.push_back({key, std::nullopt, TaintEffect::NoExecute, 300s});
        }
    }
    return tolerations;
}

std::string describePodHeading(const Frame& frame, const Resource& resource)
{
    const auto& pod = resource.as<Pod>();
    std::string text =
        fmt::format("Name:\t{}\nNamespace:\t{}\nPriority:\t0\n", pod.name, resource.namespaceName);
    if (pod.node) {
        const NodeState& node = frame.nodes[*pod.node];
        text += fmt::format("Node:\t{}/{}\nStart Time:\t{}\n", node.name(), addressOf(node),
                            dateText(pod.bound));
    } else {
        text += fmt::format(
            "Node:\t{}\n", pod.isRejected() ? pod.podTemplate->placement.nodeName + '/' : "<none>");
    }
    text += describeLabels(frame, resource);
    if (pod.deleted) {
        // kubectl counts from the deletion timestamp, which is the end of the grace period.
        text +=
            fmt::format("Status:\tTerminating (lasts {})\nTermination Grace Period:\t{}s\n",
                        ageText(frame.now - *pod.deleted - pod.gracePeriod), pod.gracePeriod / 1s);
    } else {
        text += fmt::format("Status:\t{}\n", phaseOf(pod));
    }
    if (pod.isRejected()) {
        text += fmt::format("Reason:\t{}\nMessage:\t{}\n", pod.unschedulable->rejection,
                            pod.unschedulable->message());
    }
    const std::string address = addressOf(pod);
    text += fmt::format("IP:\t{}\nIPs:{}\n", address,
                        address.empty() ? "\t<none>" : "\n  IP:\t" + address);
    if (pod.owner) {
        text += fmt::format("Controlled By:\tReplicaSet/{}\n", frame.ownerOf(pod)->name);
    }
    return text;
}

} // namespace

std::string describePod(const Frame& frame, const Resource& resource)
{
    const auto& pod = resource.as<Pod>();
    const PodTemplate& podTemplate = *pod.podTemplate;
    std::vector<std::string> states;
    states.reserve(pod.containers.size());
    for (const ContainerStatus& status : pod.containers) {
        states.push_back(pod.node ? describeState(pod, status, frame.now) : "");
    }
    std::string text =
        describePodHeading(frame, resource) + describeContainers(podTemplate, states);
    text += "Conditions:\n  Type\tStatus\n";
    for (const Condition& condition : conditionsOf(pod)) {
        text += fmt::format("  {} \t{}\n", condition.type, condition.status);
    }
    const Placement& placement = podTemplate.placement;
    return text + describeVolumes(podTemplate, "") +
           fmt::format("QoS Class:\t{}\n", qosClass(podTemplate)) +
           listField("Node-Selectors", pairsOf(placement.nodeSelector)) +
           listField("Tolerations", tolerationLines(admittedTolerations(placement))) +
           describeSpread(placement, "") + describeEvents(frame, resource);
}

} // namespace rollscope::kubernetes::kubectl
