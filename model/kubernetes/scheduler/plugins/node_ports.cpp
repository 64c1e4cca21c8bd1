#include "model/kubernetes/scheduler/default_plugins.h"

namespace rollscope::kubernetes {

namespace {

/// HostPortInfo.CheckConflict
bool portsCollide(const ContainerPort& left, const ContainerPort& right)
{
    const auto isEveryAddress = [](const std::string& ip) { return ip.empty() || ip == "0.0.0.0"; };
    return left.hostPort == right.hostPort && left.protocol == right.protocol &&
           (left.hostIp == right.hostIp || isEveryAddress(left.hostIp) ||
            isEveryAddress(right.hostIp));
}

} // namespace

/// An init container has finished before the Pod runs, so its ports are not held.
std::vector<ContainerPort> heldHostPorts(const PodTemplate& pod)
{
    std::vector<ContainerPort> ports;
    for (const Container& container : pod.containers) {
        for (const ContainerPort& port : container.ports) {
            if (port.hostPort > 0 && container.role != Container::Role::Init) {
                ports.push_back(port);
            }
        }
    }
    return ports;
}

FilterPointer hostPortFilter(const Frame& frame, const PodTemplate& pod)
{
    const std::vector<ContainerPort> wanted = heldHostPorts(pod);
    if (wanted.empty()) {
        return nullptr;
    }
    return nodeFilter(frame, [wanted](const NodeInfo& node) -> std::optional<FilterFailure> {
        for (const NodePodGroup& group : node.podGroups) {
            for (const ContainerPort& held : heldHostPorts(*group.podTemplate)) {
                for (const ContainerPort& port : wanted) {
                    if (portsCollide(port, held)) {
                        return HostPortTaken{port, group.first};
                    }
                }
            }
        }
        return std::nullopt;
    });
}

} // namespace rollscope::kubernetes
