#include "model/kubernetes/kubectl/interventions.h"

#include "model/kubernetes/kubectl/kubectl.h"

#include <fmt/format.h>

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

} // namespace rollscope::kubernetes
