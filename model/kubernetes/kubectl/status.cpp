#include "model/kubernetes/kubectl/status.h"

#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/kubectl/layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string nthAddress(std::size_t secondByte, std::size_t index)
{
    constexpr std::size_t hosts = 250;
    return fmt::format("10.{}.{}.{}", (secondByte + index / hosts / 256) % 256, index / hosts % 256,
                       index % hosts + 2);
}

/// A number that stays when other Services come and go.
std::size_t serviceNumber(const Frame& frame, const Service& service)
{
    const std::span<const Object> first = frame.initial.ofKind<Service>();
    const std::string name = qualifiedName(service.meta);
    const auto found = std::ranges::find(
        first, name, [](const Object& each) { return qualifiedName(metadataOf(each)); });
    std::size_t hash = 0;
    for (const unsigned char character : found == first.end() ? name : "") {
        hash = (hash * 31 + character) % 50'000;
    }
    return found - first.begin() + hash;
}

std::string_view truthText(bool holds)
{
    return holds ? "True" : "False";
}

bool isInitialized(const Pod& pod)
{
    for (int index = 0; index < pod.podTemplate->mainContainerIndex(); ++index) {
        const ContainerStatus& status = pod.containers[index];
        const bool isSidecar = pod.podTemplate->containers[index].role == Container::Role::Sidecar;
        if (status.phase != ContainerPhase::Finished && !(isSidecar && status.started)) {
            return pod.mainContainer().phase != ContainerPhase::NotStarted;
        }
    }
    return true;
}

} // namespace

std::string addressOf(const Pod& pod)
{
    return pod.node && pod.hasVolumes() ? nthAddress(244, indexOf(pod.id)) : "";
}

std::string addressOf(const NodeState& node)
{
    return nthAddress(0, indexOf(node.id));
}

std::string addressOf(const Frame& frame, const Service& service)
{
    if (const std::string& given = service.tree.at({"spec", "clusterIP"}).text(); !given.empty()) {
        return given;
    }
    return nthAddress(96, serviceNumber(frame, service));
}

std::vector<const Pod*> backendsOf(const Frame& frame, const Service& service)
{
    std::vector<const Pod*> pods;
    for (const Pod& pod : frame.pods) {
        if (!pod.gone && serviceSelects(service, *pod.podTemplate) && !addressOf(pod).empty()) {
            pods.push_back(&pod);
        }
    }
    return pods;
}

Value servedSpecOf(const Frame& frame, const Service& service)
{
    Value spec = withDefault(service.tree["spec"], "type", Value::string("ClusterIP"));
    const bool hasNodePorts = isListed("NodePort LoadBalancer", spec["type"].text());
    std::vector<Value> ports;
    for (const Value& written : spec["ports"].items()) {
        const Value port = withDefault(withDefault(written, "protocol", Value::string("TCP")),
                                       "targetPort", written["port"]);
        const std::size_t number =
            30'000 + (serviceNumber(frame, service) * 97 + ports.size() + 80) % 2768;
        ports.push_back(
            hasNodePorts ? withDefault(port, "nodePort", Value::number(static_cast<double>(number)))
                         : port);
    }
    const Value address = Value::string(addressOf(frame, service));
    spec = spec.with("clusterIP", address).with("clusterIPs", Value::list({address}));
    spec = withDefault(spec, "ipFamilies", Value::list({Value::string("IPv4")}));
    spec = withDefault(spec, "ipFamilyPolicy", Value::string("SingleStack"));
    spec = withDefault(spec, "internalTrafficPolicy", Value::string("Cluster"));
    spec = withDefault(spec, "sessionAffinity", Value::string("None"));
    spec =
        hasNodePorts ? withDefault(spec, "externalTrafficPolicy", Value::string("Cluster")) : spec;
    return ports.empty() ? spec : spec.with("ports", Value::list(std::move(ports)));
}

std::string claimOf(const Frame& frame, const PersistentVolume& volume)
{
    const std::vector<const VolumeClaim*> claims = frame.all<VolumeClaim>();
    const auto bound = std::ranges::find(claims, volume.meta.name, &VolumeClaim::volumeName);
    return bound == claims.end() ? volume.claim : qualifiedName((*bound)->meta);
}

std::string accessModesOf(const Value& claimOrVolume)
{
    std::vector<std::string> modes;
    for (const auto& [name, letters] : {std::pair("ReadWriteOnce", "RWO"),
                                        {"ReadOnlyMany", "ROX"},
                                        {"ReadWriteMany", "RWX"},
                                        {"ReadWriteOncePod", "RWOP"}}) {
        if (std::ranges::count(claimOrVolume.at({"spec", "accessModes"}).items(), name,
                               &Value::text) > 0) {
            modes.emplace_back(letters);
        }
    }
    return commaList(modes);
}

std::vector<std::string> endpointsOf(const Frame& frame, const Service& service)
{
    std::vector<std::string> endpoints;
    for (const ServicePort& port : service.ports) {
        for (const Pod& pod : frame.pods) {
            const bool isSelected =
                pod.stage() == PodStage::Ready && serviceSelects(service, *pod.podTemplate);
            if (const auto target = isSelected ? targetPortOf(port, pod) : std::nullopt) {
                endpoints.push_back(fmt::format("{}:{}", addressOf(pod), *target));
            }
        }
    }
    return endpoints;
}

Time creationTime(const Frame& frame, const Resource& resource)
{
    if (resource.type == Type::Pod) {
        return resource.as<Pod>().created;
    }
    if (std::holds_alternative<const Revision*>(resource.held)) {
        return resource.as<Revision>().created;
    }
    if (resource.type == Type::Node) {
        return resource.as<NodeState>().created;
    }
    if (resource.type == Type::Event) {
        return resource.event->event.first;
    }
    if (resource.isWorkload()) {
        const auto first =
            std::ranges::find(frame.revisions, resource.as<Workload>().id, &Revision::owner);
        if (first != frame.revisions.end()) {
            return first->created;
        }
    }
    const auto* const* object = std::get_if<const Object*>(&resource.held);
    return object != nullptr && *object != nullptr ? frame.objects.creationTime(**object)
                                                   : setupTime;
}

Labels annotationsOf(const Frame& frame, const Resource& resource)
{
    Labels annotations;
    if (resource.type == Type::Pod) {
        annotations = resource.as<Pod>().annotations();
    } else if (resource.type == Type::Node) {
        annotations = resource.as<NodeState>().object->meta.annotations;
    } else if (resource.type == Type::ReplicaSet) {
        const auto& set = resource.as<Revision>();
        annotations = set.annotations;
        annotations[revisionAnnotation] = std::to_string(set.number);
        const SizeAnnotations& sizeAnnotations =
            deploymentStatus(frame.workloads[set.owner]).sizeAnnotations.at(set.id);
        annotations["deployment.kubernetes.io/desired-replicas"] =
            std::to_string(sizeAnnotations.replicas);
        annotations["deployment.kubernetes.io/max-replicas"] =
            std::to_string(sizeAnnotations.ceiling);
    } else if (resource.type == Type::Deployment) {
        const auto& deployment = resource.as<Workload>();
        annotations = deployment.object->meta.annotations;
        if (const int newest = latestRevisionNumber(frame, deployment); newest > 0) {
            annotations[revisionAnnotation] = std::to_string(newest);
        }
    } else if (resource.isWorkload()) {
        annotations = resource.as<Workload>().object->meta.annotations;
    } else if (resource.type == Type::ControllerRevision) {
        annotations = resource.as<Revision>().annotations;
    } else if (!resource.derived || (resource.type == Type::Namespace &&
                                     std::get<const Object*>(resource.held) != nullptr)) {
        annotations = metadataOf(resource.as<Object>()).annotations;
    }
    annotations.erase(lastAppliedAnnotation);
    return annotations;
}

std::vector<Condition> conditionsOf(const Workload& deployment)
{
    std::vector<Condition> conditions;
    for (const auto& [type, reason] : deployment.conditions()) {
        const bool isUnknown = reason == "DeploymentPaused" || reason == "DeploymentResumed";
        const bool isFalse = reason == "MinimumReplicasUnavailable" ||
                             reason == "ProgressDeadlineExceeded" ||
                             reason == "ReplicaSetCreateError";
        conditions.push_back({type, isUnknown ? "Unknown" : truthText(!isFalse), reason});

        if (type == "Progressing") {
            const Conditions& state = deploymentStatus(deployment).conditions;
            conditions.back().since = conditions.back().updated =
                state.lastProgress +
                (state.isPastDeadline() ? deployment.object->progressDeadline.value_or(0s) : 0s);
        }
    }
    return conditions;
}

std::vector<Condition> conditionsOf(const Pod& pod)
{
    if (pod.isRejected()) {
        return {};
    }
    if (!pod.node) {
        return {{"PodScheduled", "False", pod.isGated() ? "SchedulingGated" : "Unschedulable",
                 pod.created, std::nullopt, pod.unschedulable ? pod.unschedulable->message() : ""}};
    }
    std::vector<Condition> conditions;
    for (std::size_t gate = 0; gate < pod.gatesPassed.size(); ++gate) {
        if (pod.gatesPassed[gate]) {
            conditions.push_back({pod.podTemplate->readinessGates[gate], "True"});
        }
    }
    const bool areContainersReady = pod.ready || pod.containersReadySince;
    const bool awaitsGate = areContainersReady && pod.awaitedGate();
    conditions.insert(conditions.end(),
                      {{"Initialized", truthText(isInitialized(pod))},
                       {"Ready", truthText(pod.ready), awaitsGate ? "ReadinessGatesNotReady" : "",
                        pod.wasEverReady ? pod.readySince : pod.bound},
                       {"ContainersReady", truthText(areContainersReady)},
                       {"PodScheduled", "True", "", pod.bound}});
    return conditions;
}

Condition readiness(const NodeState& node)
{
    return node.unreachable ? Condition{"Ready", "Unknown", "NodeStatusUnknown", node.healthSince}
                            : Condition{"Ready", "True", "KubeletReady"};
}

std::pair<std::string_view, std::string_view> controllerOf(const Frame& frame, const Pod& pod)
{
    const Revision& revision = *frame.ownerOf(pod);
    const Workload& workload = frame.workloads[revision.owner];
    return {workload.object->podOwnerKind(),
            revision.isReplicaSet ? revision.name : workload.name()};
}

std::string_view phaseOf(const Pod& pod)
{
    if (pod.isRejected()) {
        return "Failed";
    }
    const bool allHaveRun = std::ranges::all_of(pod.containers, [](const ContainerStatus& each) {
        return (each.isRunning() && !each.inPostStart) || each.lastExit != nullptr;
    });
    return allHaveRun ? "Running" : "Pending";
}

std::string_view waitingReason(const Pod& pod, const ContainerStatus& container, Time now)
{
    switch (container.phase) {
    case ContainerPhase::PullBackOff:
        return container.since == now ? "ErrImagePull" : "ImagePullBackOff";
    case ContainerPhase::ConfigError: return "CreateContainerConfigError";
    case ContainerPhase::BackOff: return "CrashLoopBackOff";
    default:
        return pod.podTemplate->mainContainerIndex() > 0 ? "PodInitializing" : "ContainerCreating";
    }
}

int updatedReplicas(const Frame& frame, const Workload& deployment)
{
    return deployment.current ? frame.revisions[*deployment.current].counts.active() : 0;
}

int unavailableReplicas(const Frame& frame, const Workload& deployment)
{
    int wanted = 0;
    for (const RevisionId id : deployment.revisions) {
        wanted += frame.revisions[id].desired;
    }
    return std::max(wanted - deployment.counts.available, 0);
}

Selector selectorOf(const Frame& frame, const Revision& replicaSet)
{
    Selector selector = frame.workloads[replicaSet.owner].object->selector;
    selector.requirements.push_back({templateHashLabel,
                                     Requirement::Operator::In,
                                     {replicaSet.podTemplate->labels.at(templateHashLabel)}});
    return selector;
}

std::string eventAgeText(const ApiEvent& event, Time now)
{
    const std::string age = ageText(now - event.last);
    return event.count > 1
               ? fmt::format("{} (x{} over {})", age, event.count, ageText(now - event.first))
               : age;
}

std::vector<std::string> rolesOf(const Node& node)
{
    constexpr std::string_view prefix = "node-role.kubernetes.io/";
    std::vector<std::string> roles;
    for (const auto& [key, value] : node.meta.labels) {
        if (key.starts_with(prefix)) {
            roles.push_back(key.substr(prefix.size()));
        }
    }
    return roles;
}

std::vector<Taint> taintsOf(const Node& node)
{
    std::vector<Taint> taints = node.taints;
    if (node.unschedulable) {
        taints.push_back({cordonTaintKey, "", TaintEffect::NoSchedule});
    }
    return taints;
}

} // namespace rollscope::kubernetes::kubectl
