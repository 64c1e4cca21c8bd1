#include "model/simulation/analysis/endpoints.h"

#include "model/kubernetes/api/namespaces.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"

namespace rollscope::simulation {
namespace {

EndpointCounter::Counts countsOfEndpoint(const Frame& frame, const Pod& pod, const Service* service)
{
    if (pod.stage() != PodStage::Ready) {
        return {};
    }
    const auto [answer, container] = responseOf(frame, pod, service);
    const bool answersSome =
        answer == Answer::Errors &&
        pod.containers[static_cast<std::size_t>(container)].image->errorRate < 1;
    return {.serving = answer == Answer::Served ? 1 : 0,
            .answering = answer == Answer::Served || answersSome ? 1 : 0};
}

/// Whether an event that names no Pod can change what Pods answer.
bool affectsEveryEndpoint(const Event& event)
{
    const auto* written = event.as<ObjectWritten>();
    return event.as<FaultStruck>() != nullptr ||
           (written != nullptr &&
            std::holds_alternative<std::shared_ptr<const Service>>(written->object));
}

} // namespace

EndpointCounter::EndpointCounter(const Frame& frame, const std::set<DeploymentId>& deployments)
    : m_frame(frame)
{
    for (const DeploymentId id : deployments) {
        // One that a command creates later has no Service of t = 0.
        const std::vector<const Service*> services =
            frame.deployments.contains(id) ? servicesOf(frame.deployments[id]) : servicesOf({});
        for (std::size_t index = 0; index < services.size(); ++index) {
            m_groups.try_emplace(keyOf(id, services[index]), Group{.serviceIndex = index})
                .first->second.deployments.push_back(id);
        }
    }
}

void EndpointCounter::follow(const Event& event)
{
    if (affectsEveryEndpoint(event)) {
        m_recountsAll = true;
    } else if (const std::optional<PodId> pod = podOf(event)) {
        m_changedPods.insert(*pod);
    }
}

std::set<DeploymentId> EndpointCounter::update()
{
    std::set<DeploymentId> changed;
    if (std::exchange(m_recountsAll, false)) {
        m_groupsByTemplate.clear();
        for (auto& [key, group] : m_groups) {
            group.pods.clear();
            group.total = {};
            changed.insert(group.deployments.begin(), group.deployments.end());
        }
        for (const Pod& pod : m_frame.pods) {
            if (pod.stage() == PodStage::Ready) {
                m_changedPods.insert(m_changedPods.end(), pod.id);
            }
        }
    }
    for (const PodId id : std::exchange(m_changedPods, {})) {
        for (Group* group : groupsOf(m_frame.pods[id])) {
            recount(*group, m_frame.pods[id], changed);
        }
    }
    return changed;
}

EndpointCounter::Counts EndpointCounter::countsOf(DeploymentId deployment,
                                                  const Service* service) const
{
    return m_groups.at(keyOf(deployment, service)).total;
}

EndpointCounter::Key EndpointCounter::keyOf(DeploymentId deployment, const Service* service)
{
    return service != nullptr ? Key{qualifiedName(service->meta), {}} : Key{"", deployment};
}

const Service* EndpointCounter::serviceOf(const Group& group) const
{
    const DeploymentId id = group.deployments.front();
    if (!m_frame.deployments.contains(id) || m_frame.deployments[id].services.empty()) {
        return nullptr;
    }
    return m_frame.deployments[id].services[group.serviceIndex].get();
}

const std::vector<EndpointCounter::Group*>& EndpointCounter::groupsOf(const Pod& pod)
{
    const auto [entry, isNew] = m_groupsByTemplate.try_emplace(pod.podTemplate.get());
    if (isNew) {
        for (auto& [key, group] : m_groups) {
            if (isBehind(m_frame, pod, serviceOf(group), group.deployments.front())) {
                entry->second.push_back(&group);
            }
        }
    }
    return entry->second;
}

void EndpointCounter::recount(Group& group, const Pod& pod, std::set<DeploymentId>& changed)
{
    const Counts now = countsOfEndpoint(m_frame, pod, serviceOf(group));
    const Counts before = std::exchange(group.pods[pod.id], now);
    if (now != before) {
        group.total.serving += now.serving - before.serving;
        group.total.answering += now.answering - before.answering;
        changed.insert(group.deployments.begin(), group.deployments.end());
    }
}

} // namespace rollscope::simulation
