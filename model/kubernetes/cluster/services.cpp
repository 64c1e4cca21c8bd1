#include "model/kubernetes/cluster/services.h"

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace rollscope::kubernetes {
namespace {

bool missesPort(const Frame& frame, const DeploymentState& deployment, const Service& service)
{
    if (!deployment.current || frame.replicaSets[*deployment.current].pods.empty()) {
        return false;
    }
    const Pod& pod = frame.pods[frame.replicaSets[*deployment.current].pods.front()];
    return answerOf(frame, pod, &service) == Answer::WrongPort;
}

/// A Service that selects a Deployment and never reached its port is not meant for it, if
/// either works with another: a Service for a metrics port that is switched off, or a worker
/// that shares the labels of a server.
void unlinkUnusedServices(Frame& frame)
{
    std::set<const Service*> servicesInUse;
    std::set<DeploymentId> deploymentsInUse;
    for (const DeploymentState& deployment : frame.deployments) {
        for (const auto& service : deployment.services) {
            if (deployment.counts.ready > 0 && !missesPort(frame, deployment, *service)) {
                servicesInUse.insert(service.get());
                deploymentsInUse.insert(deployment.id);
            }
        }
    }
    for (const DeploymentState& each : frame.deployments) {
        DeploymentState& deployment = frame.deployments[each.id];
        std::erase_if(deployment.services, [&](const std::shared_ptr<const Service>& service) {
            const bool isUnused =
                (deploymentsInUse.contains(each.id) || servicesInUse.contains(service.get())) &&
                missesPort(frame, deployment, *service);
            if (isUnused) {
                deployment.unusedServices.push_back(service->meta.name);
            }
            return isUnused;
        });
    }
}

bool selectsAnyPod(const Frame& frame, const Service& service)
{
    return std::ranges::any_of(
        frame.pods, [&](const Pod& pod) { return serviceSelects(service, *pod.podTemplate); });
}

} // namespace

void linkServices(Frame& frame)
{
    const Service* entry = frame.track->traffic ? entryService(frame) : nullptr;
    bool entrySelectsNothing = entry != nullptr && !selectsAnyPod(frame, *entry);
    for (const DeploymentState& deployment : frame.deployments) {
        const PodTemplate& podTemplate = *deployment.object->podTemplate;
        frame.deployments[deployment.id].services = frame.objects.servicesSelecting(podTemplate);
        entrySelectsNothing = entrySelectsNothing && !serviceSelects(*entry, podTemplate);
    }
    unlinkUnusedServices(frame);
    // Every request fails at a Service that selects nothing, so the focus is down.
    if (entrySelectsNothing) {
        frame.deployments[frame.focus].services.push_back(
            std::get<std::shared_ptr<const Service>>(frame.objects.ofKind<Service>().front()));
    }
}

std::vector<const Service*> servicesOf(const DeploymentState& deployment)
{
    std::vector<const Service*> services(std::max<std::size_t>(deployment.services.size(), 1));
    std::ranges::transform(deployment.services, services.begin(),
                           [](const auto& service) { return service.get(); });
    return services;
}

bool isBehind(const Frame& frame, const Pod& pod, const Service* service, DeploymentId deployment)
{
    return service != nullptr ? serviceSelects(*service, *pod.podTemplate)
                              : belongsTo(frame, pod, deployment);
}

bool selectsDeployment(const Frame& frame, const Service& service,
                       const DeploymentState& deployment)
{
    return serviceSelects(service, *deployment.object->podTemplate) ||
           std::ranges::any_of(deployment.replicaSets, [&](ReplicaSetId id) {
               const ReplicaSet& replicaSet = frame.replicaSets[id];
               return replicaSet.counts.active() > 0 &&
                      serviceSelects(service, *replicaSet.podTemplate);
           });
}

ServiceLevel serviceLevel(const Frame& frame, const Service* service, DeploymentId deployment)
{
    ServiceLevel level;
    bool selectsAny = false;
    for (const DeploymentState& each : frame.deployments) {
        if (service != nullptr && selectsDeployment(frame, *service, each)) {
            selectsAny = true;
            level.desired += each.object->replicas;
            level.ready += each.counts.ready;
        }
    }
    if (!selectsAny) {
        level = {frame.deployments[deployment].object->replicas,
                 frame.deployments[deployment].counts.ready};
    }
    level.serving = static_cast<int>(std::ranges::count_if(frame.pods, [&](const Pod& pod) {
        return pod.stage() == PodStage::Ready && isBehind(frame, pod, service, deployment) &&
               answerOf(frame, pod, service) == Answer::Served;
    }));
    return level;
}

ServiceLevel serviceLevel(const Frame& frame, DeploymentId deployment)
{
    std::vector<ServiceLevel> levels;
    for (const Service* service : servicesOf(frame.deployments[deployment])) {
        levels.push_back(serviceLevel(frame, service, deployment));
    }
    return std::ranges::min(levels, {}, &ServiceLevel::serving);
}

} // namespace rollscope::kubernetes
