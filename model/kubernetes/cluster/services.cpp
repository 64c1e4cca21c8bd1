#include "model/kubernetes/cluster/services.h"

#include "model/kubernetes/cluster/health.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace rollscope::kubernetes {
namespace {

bool missesPort(const Frame& frame, const Workload& workload, const Service& service)
{
    if (!workload.current || frame.revisions[*workload.current].pods.empty()) {
        return false;
    }
    const Pod& pod = frame.pods[frame.revisions[*workload.current].pods.front()];
    return requestResultOf(frame, pod, &service) == Answer::WrongPort;
}

/// A Service that selects a workload and never reached its port is not meant for it, if
/// either works with another: a Service for a metrics port that is switched off, or a worker
/// that shares the labels of a server.
void unlinkUnusedServices(Frame& frame)
{
    std::set<const Service*> servicesInUse;
    std::map<WorkloadId, std::vector<const Service*>> misses;
    for (const Workload& workload : frame.workloads) {
        for (const auto& service : workload.services) {
            if (missesPort(frame, workload, *service)) {
                misses[workload.id].push_back(service.get());
            } else if (workload.counts.ready > 0) {
                servicesInUse.insert(service.get());
            }
        }
    }
    for (const auto& [id, missing] : misses) {
        Workload& workload = frame.workloads[id];
        const bool isInUse = workload.counts.ready > 0 && missing.size() < workload.services.size();
        for (const Service* service : missing) {
            if (isInUse || servicesInUse.contains(service)) {
                workload.unusedServices.push_back(service->meta.name);
                std::erase_if(workload.services,
                              [service](const auto& each) { return each.get() == service; });
            }
        }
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
    const Service* entry = frame.track().traffic ? entryService(frame) : nullptr;
    bool entrySelectsNothing = entry != nullptr && !selectsAnyPod(frame, *entry);
    for (const Workload& workload : frame.workloads) {
        const PodTemplate& podTemplate = *workload.object->podTemplate;
        frame.workloads[workload.id].services = frame.objects.servicesSelecting(podTemplate);
        entrySelectsNothing = entrySelectsNothing && !serviceSelects(*entry, podTemplate);
    }
    unlinkUnusedServices(frame);
    // Every request fails at a Service that selects nothing, so the focus is down.
    if (entrySelectsNothing) {
        frame.workloads[frame.focus].services.push_back(
            std::get<std::shared_ptr<const Service>>(frame.objects.ofKind<Service>().front()));
    }
}

std::vector<const Service*> servicesOf(const Workload& workload)
{
    std::vector<const Service*> services(std::max<std::size_t>(workload.services.size(), 1));
    std::ranges::transform(workload.services, services.begin(),
                           [](const auto& service) { return service.get(); });
    return services;
}

bool isServiceBackend(const Frame& frame, const Pod& pod, const Service* service,
                      WorkloadId workload)
{
    return service != nullptr ? serviceSelects(*service, *pod.podTemplate)
                              : belongsTo(frame, pod, workload);
}

bool selectsWorkload(const Frame& frame, const Service& service, const Workload& workload)
{
    return serviceSelects(service, *workload.object->podTemplate) ||
           std::ranges::any_of(workload.revisions, [&](RevisionId id) {
               const Revision& revision = frame.revisions[id];
               return revision.counts.active() > 0 &&
                      serviceSelects(service, *revision.podTemplate);
           });
}

ServicePodCounts servicePodCounts(const Frame& frame, const Service* service, WorkloadId workload)
{
    ServicePodCounts level;
    bool selectsAny = false;
    for (const Workload& each : frame.workloads) {
        if (service != nullptr && selectsWorkload(frame, *service, each)) {
            selectsAny = true;
            level.desired += each.desired();
            level.ready += each.counts.ready;
        }
    }
    if (!selectsAny) {
        level = {frame.workloads[workload].desired(), frame.workloads[workload].counts.ready};
    }
    level.serving = static_cast<int>(std::ranges::count_if(frame.pods, [&](const Pod& pod) {
        return pod.stage() == PodStage::Ready && isServiceBackend(frame, pod, service, workload) &&
               requestResultOf(frame, pod, service) == Answer::Served;
    }));
    return level;
}

ServicePodCounts servicePodCounts(const Frame& frame, WorkloadId workload)
{
    std::vector<ServicePodCounts> levels;
    for (const Service* service : servicesOf(frame.workloads[workload])) {
        levels.push_back(servicePodCounts(frame, service, workload));
    }
    return std::ranges::min(levels, {}, &ServicePodCounts::serving);
}

} // namespace rollscope::kubernetes
