#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/manifests.h"
#include "model/kubernetes/kubectl/resource.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The grace period that the flags ask for, or nullopt for the Pod's own. Only `--force` allows 0.
std::optional<Duration> deletionGrace(const Arguments& arguments)
{
    const std::int64_t given = arguments.number("grace-period").value_or(-1);
    const bool forces = arguments.isOn("force");
    if (arguments.isOn("now") || (given == 0 && !forces)) {
        return 1s;
    }
    if (given < 0) {
        return forces ? std::optional<Duration>(0s) : std::nullopt;
    }
    return std::chrono::seconds(std::min<std::int64_t>(given, std::numeric_limits<int>::max()));
}

bool isMounted(const Frame& frame, const Resource& claim)
{
    const auto mounts = [&](const PodTemplate& podTemplate) {
        return podTemplate.namespaceName == claim.namespaceName &&
               std::ranges::count(podTemplate.claims, claim.name) > 0;
    };
    return std::ranges::any_of(
               frame.pods, [&](const Pod& pod) { return !pod.gone && mounts(*pod.podTemplate); }) ||
           std::ranges::any_of(frame.workloads, [&](const Workload& each) {
               return !each.deleted && mounts(*each.object->podTemplate);
           });
}

void deleteResource(const CommandCall& call, const Resource& resource,
                    std::optional<Duration> grace);

void deleteNamespace(const CommandCall& call, const Resource& space)
{
    for (const Type type : {Type::Deployment, Type::StatefulSet, Type::DaemonSet, Type::Pod,
                            Type::Service, Type::ConfigMap, Type::Quota, Type::LimitRange,
                            Type::DisruptionBudget, Type::Claim, Type::Autoscaler}) {
        for (const Resource& resource : allOf(call.frame, type)) {
            if (resource.namespaceName == space.name &&
                (type != Type::Pod || !resource.as<Pod>().owner)) {
                deleteResource(call, resource, std::nullopt);
            }
        }
    }
    const Value tree = mapOfLabels({{"apiVersion", "v1"}, {"kind", "Namespace"}})
                           .with("metadata", mapOfLabels({{"name", std::string(space.name)}}));
    call.write(DeleteObject{
        std::make_shared<const OtherObject>(OtherObject{{.name = std::string(space.name)}, tree})});
}

void deleteResource(const CommandCall& call, const Resource& resource,
                    std::optional<Duration> grace)
{
    switch (resource.type) {
    case Type::Pod:
        // The kubelet puts a static Pod's object back, and its containers never stop.
        if (!isStaticPod(call.frame, resource.as<Pod>())) {
            call.write(DeletePod{resource.as<Pod>().id, grace});
        }
        break;
    case Type::Deployment:
    case Type::StatefulSet:
    case Type::DaemonSet: call.write(DeleteObject{objectOf(resource.as<Workload>().object)}); break;
    case Type::ReplicaSet: call.write(DeleteRevision{resource.as<Revision>().id}); break;
    case Type::Node:
        call.write(DeleteObject{resource.as<NodeState>().object});
        for (const PodId pod : resource.as<NodeState>().pods) {
            call.write(DeletePod{pod, 0s});
        }
        break;
    case Type::Namespace: deleteNamespace(call, resource); break;
    case Type::Endpoints:
    case Type::EndpointSlice: break; // Their controllers put them back at once.
    default: call.write(DeleteObject{resource.as<Object>()});
    }
}

void checkDeletable(const CommandCall& call, const Resource& resource)
{
    if (resource.type == Type::Namespace &&
        isListed("default kube-public kube-system", resource.name)) {
        throw Failure(fmt::format("Error from server (Forbidden): namespaces \"{}\" is forbidden: "
                                  "this namespace may not be deleted",
                                  resource.name));
    }
    if (resource.type == Type::Claim && isMounted(call.frame, resource)) {
        throw notSimulated("deleting a claim that a Pod or a workload still mounts");
    }
    if (resource.type == Type::Volume &&
        !claimOf(call.frame, resource.object<PersistentVolume>()).empty()) {
        throw notSimulated("deleting a volume that is bound to a claim");
    }
    const auto namesClass = [&](const Revision& revision) {
        return !revision.deleted && revision.podTemplate->priority.className == resource.name;
    };
    if (resource.type == Type::PriorityClass &&
        std::ranges::any_of(call.frame.revisions, namesClass)) {
        throw notSimulated("deleting a PriorityClass that a revision still names");
    }
}

/// Waits until the Pods are gone, as `--wait` does by default.
void awaitRemoval(const CommandCall& call, const std::vector<Resource>& resources, Duration timeout)
{
    std::set<std::pair<std::string, std::string>, std::less<>> pods;
    for (const Resource& resource : resources) {
        if (resource.type == Type::Pod) {
            pods.emplace(resource.namespaceName, resource.name);
        }
    }
    if (pods.empty() || (call.arguments.has("wait") && !call.arguments.isOn("wait"))) {
        return;
    }
    const auto areGone = [pods](const CommandCall& now) {
        return std::ranges::none_of(now.frame.pods, [&](const Pod& pod) {
            return pod.deleted && !pod.gone &&
                   pods.contains(std::pair(pod.podTemplate->namespaceName, pod.name));
        });
    };
    call.block({.poll = areGone, .timeout = timeout});
}

} // namespace

void runDelete(const CommandCall& call)
{
    const Duration timeout = call.timeout();
    const std::optional<Duration> grace = deletionGrace(call.arguments);
    if (grace == 0s) {
        call.warn("Warning: Immediate deletion does not wait for confirmation that the running "
                  "resource has been terminated. The resource may continue to run on the cluster "
                  "indefinitely.");
    }
    const std::vector<std::string> operands = operandsOrFiles(call);
    if (call.output.failed) {
        return;
    }
    const std::vector<Resource> resources = findResources(call, operands);
    std::set<std::string> done;
    for (const Resource& resource : resources) {
        checkDeletable(call, resource);
        if (done.insert(fmt::format("{}/{}", resource.namespaceName, resource.reference()))
                .second) {
            deleteResource(call, resource, grace);
        }
        call.report(fmt::format("{}{} \"{}\"", resource.kind().singular(), resource.kind().group,
                                resource.name),
                    fmt::format("{}deleted{}", grace == 0s ? "force " : "",
                                resource.namespaceName.empty()
                                    ? ""
                                    : fmt::format(" from {} namespace", resource.namespaceName)));
    }
    awaitRemoval(call, resources, timeout);
}

} // namespace rollscope::kubernetes::kubectl
