#include "model/kubernetes/kubectl/interventions.h"

#include "model/kubernetes/kubectl/kubectl.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace rollscope::kubernetes {
namespace {

Intervention deletionOf(const Frame& frame, const Pod& pod)
{
    const std::string& space = pod.podTemplate->namespaceName;
    const bool isElsewhere = space != frame.focused().object->meta.namespaceName;
    const std::string line = "kubectl delete pod " + pod.name + (isElsewhere ? " -n " + space : "");
    if (pod.deleted) {
        return {"Force-delete the Pod", KubectlLine{line + " --force --grace-period=0"}};
    }
    return {"Delete the Pod", KubectlLine{line}};
}

/// A `kubectl drain` command with only the flags that this node's Pods require.
KubectlLine drainOf(const Frame& frame, const NodeState& node)
{
    std::string line = "kubectl drain " + node.name();
    const Command plain = runKubectl(line, frame).command;
    for (const char* flag : {" --ignore-daemonsets", " --delete-emptydir-data", " --force"}) {
        if (!plain.ok && plain.output.find(flag) != std::string::npos) {
            line += flag;
        }
    }
    return {line};
}

/// An image without its tag or digest.
std::string_view untaggedImage(std::string_view image)
{
    const std::size_t name = image.rfind('/');
    return image.substr(0, image.find_first_of(":@", name == std::string_view::npos ? 0 : name));
}

/// The described images of the same repository, and then the first tag "v2", "v3" and so on that
/// is neither described nor in use.
std::vector<std::string> otherImagesFor(const Frame& frame, const std::string& current)
{
    constexpr std::size_t mostDescribed = 6;
    const std::string_view repository = untaggedImage(current);
    std::vector<std::string> images;
    for (const auto& [image, behaviour] : frame.track().images) {
        if (untaggedImage(image) == repository && image != current &&
            images.size() < mostDescribed) {
            images.push_back(image);
        }
    }
    for (int number = 2;; ++number) {
        const std::string image = fmt::format("{}:v{}", repository, number);
        const auto isUsedBy = [&](const Revision& revision) {
            return revision.podTemplate->mainContainer().image == image;
        };
        if (image != current && !frame.track().images.contains(image) &&
            std::ranges::none_of(frame.revisions, isUsedBy)) {
            images.push_back(image);
            return images;
        }
    }
}

} // namespace

std::vector<Intervention> possibleInterventions(const Frame& frame, PodId id)
{
    if (!frame.pods.contains(id) || frame.pods[id].gone) {
        return {};
    }
    const Pod& pod = frame.pods[id];
    std::vector<Intervention> offered{deletionOf(frame, pod)};
    if (pod.node && pod.mainContainer().isRunning() && !frame.mainProgramOf(pod).hung) {
        offered.push_back({"Make it hang", Fault{Fault::Kind::PodHangs, pod.name}});
    }
    const std::string& image = pod.podTemplate->mainContainer().image;
    if (!frame.simulator.deletedImages.contains(image)) {
        offered.push_back({fmt::format("Delete its image, {}", image),
                           Fault{Fault::Kind::ImageDeleted, image}, true});
    }
    const std::string& dependency = frame.track().image(image).dependency;
    if (frame.simulator.dependenciesAway.contains(dependency)) {
        offered.push_back({fmt::format("Restore its dependency, {}", dependency),
                           Fault{Fault::Kind::DependencyBack, dependency}, true});
    } else if (!dependency.empty()) {
        offered.push_back({fmt::format("Stop its dependency, {}", dependency),
                           Fault{Fault::Kind::DependencyAway, dependency}, true});
    }
    return offered;
}

std::vector<Intervention> possibleInterventions(const Frame& frame, NodeId id)
{
    if (!frame.nodes.contains(id)) {
        return {};
    }
    const NodeState& node = frame.nodes[id];
    std::vector<Intervention> offered;
    if (!frame.isDown(node.id)) {
        offered.push_back({"Fail the node", Fault{Fault::Kind::NodeLost, node.name()}});
    } else {
        offered.push_back({"Restore the node", Fault{Fault::Kind::NodeBack, node.name()}});
    }
    if (node.object->unschedulable) {
        offered.push_back({"Uncordon", KubectlLine{"kubectl uncordon " + node.name()}});
    } else {
        offered.push_back({"Cordon", KubectlLine{"kubectl cordon " + node.name()}});
    }
    if (!node.draining) {
        offered.push_back({"Drain", drainOf(frame, node)});
    }
    return offered;
}

std::vector<Intervention> possibleInterventions(const Frame& frame, WorkloadId id)
{
    if (!frame.workloads.contains(id)) {
        return {};
    }
    const Workload& workload = frame.workloads[id];
    const Container& container = workload.object->podTemplate->mainContainer();
    const std::string reference = kubectlReference(frame, id);
    std::vector<Intervention> offered;
    for (const std::string& image : otherImagesFor(frame, container.image)) {
        offered.push_back(
            {"Release " + image, KubectlLine{fmt::format("kubectl set image {} {}={}", reference,
                                                         container.name, image)}});
    }
    if (workload.object->paused) {
        offered.push_back(
            {"Resume the rollout", KubectlLine{"kubectl rollout resume " + reference}});
        return offered;
    }
    if (workload.revisions.size() > 1) {
        offered.push_back(
            {"Undo the last release", KubectlLine{"kubectl rollout undo " + reference}});
    }
    if (const std::string pause = "kubectl rollout pause " + reference;
        runKubectl(pause, frame).command.ok) {
        offered.push_back({"Pause the rollout", KubectlLine{pause}});
    }
    return offered;
}

std::string kubectlReference(const Frame& frame, WorkloadId id)
{
    const WorkloadObject& object = *frame.workloads[id].object;

    const std::string& space = object.meta.namespaceName;
    const bool isElsewhere = space != frame.focused().object->meta.namespaceName;
    return object.reference() + (isElsewhere ? " -n " + space : "");
}

} // namespace rollscope::kubernetes
