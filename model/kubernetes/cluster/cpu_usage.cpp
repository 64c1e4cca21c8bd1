#include "model/kubernetes/cluster/cpu_usage.h"

#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"

#include <algorithm>
#include <cmath>

namespace rollscope::kubernetes {

CpuUsage::CpuUsage(const Frame& frame, Time now) : m_frame(frame), m_now(now)
{
    const Track& track = frame.track();
    if (const auto next = std::ranges::upper_bound(track.load, now, {}, &LoadStep::at);
        next != track.load.begin()) {
        m_loadShare = std::prev(next)->cpu / std::max(frame.focused().counts.ready, 1);
    }
    if (track.traffic && track.traffic->requestCpuSeconds) {
        m_entry = entryService(frame);
        m_trafficShare = std::llround(1000 * frame.simulator.requestsPerSecond *
                                      *track.traffic->requestCpuSeconds) /
                         std::max(servicePodCounts(frame, m_entry, frame.focus).ready, 1);
    }
}

bool CpuUsage::isKnown(const Frame& frame, const Workload& workload)
{
    const auto hasStartCpu = [&](const Container& container) {
        return frame.track().image(container.image).startCpu > 0;
    };
    return isDemandKnown(frame, workload) ||
           std::ranges::any_of(workload.revisions, [&](RevisionId id) {
               return std::ranges::any_of(frame.revisions[id].podTemplate->containers, hasStartCpu);
           });
}

bool CpuUsage::isDemandKnown(const Frame& frame, const Workload& workload)
{
    const Track& track = frame.track();
    const bool isFocus = workload.id == frame.focus;
    if (isFocus && !track.load.empty()) {
        return true;
    }
    if (!track.traffic || !track.traffic->requestCpuSeconds) {
        return false;
    }
    const Service* entry = entryService(frame);
    return isFocus || (entry != nullptr && selectsWorkload(frame, *entry, workload));
}

Amount CpuUsage::of(const Pod& pod, std::size_t container) const
{
    const ContainerStatus& status = pod.containers[container];
    if (!status.isRunning()) {
        return 0;
    }
    const ImageBehaviour& image = *m_frame.programOf(pod, container).image;
    Amount used =
        m_now < status.since + image.startCpuTime && status.since >= 0s ? image.startCpu : 0;
    if (pod.stage() == PodStage::Ready && &status == &pod.mainContainer()) {
        used += belongsTo(m_frame, pod, m_frame.focus) ? m_loadShare : 0;
        used += isServiceBackend(m_frame, pod, m_entry, m_frame.focus) ? m_trafficShare : 0;
    }
    return used;
}

Amount CpuUsage::of(const Pod& pod) const
{
    Amount used = 0;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        used += of(pod, index);
    }
    return used;
}

} // namespace rollscope::kubernetes
