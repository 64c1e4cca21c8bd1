#include "model/simulation/analysis/run_scope.h"

#include "model/kubernetes/api/left_out_fields.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/read_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rollscope::simulation {
namespace {

/// Controllers add these to Pods, so a template does not show them.
bool isAddedByController(std::string_view label)
{
    return label.ends_with("pod-template-hash") || label == "controller-revision-hash" ||
           label == "statefulset.kubernetes.io/pod-name" ||
           label == "apps.kubernetes.io/pod-index" || label.ends_with("job-name");
}

bool hasAmounts(const Value& resources, bool devicesOnly)
{
    return std::ranges::any_of(std::array{"requests", "limits"}, [&](const char* key) {
        return std::ranges::any_of(resources[key].members(), [&](const Member& amount) {
            return !devicesOnly || isExtendedResource(amount.key);
        });
    });
}

} // namespace

void PodLabelIndex::add(const std::string& namespaceName, Labels labels)
{
    m_byLabel[{namespaceName, "", ""}].push_back(m_pods.size());
    for (const auto& [key, value] : labels) {
        m_byLabel[{namespaceName, key, value}].push_back(m_pods.size());
    }
    m_pods.push_back(std::move(labels));
}

bool PodLabelIndex::hasMatch(const Service& service) const
{
    Labels wanted = service.selector;
    std::erase_if(wanted, [](const auto& label) { return isAddedByController(label.first); });
    const std::string& namespaceName = service.meta.namespaceName;
    auto rarest = m_byLabel.find({namespaceName, "", ""});
    if (service.selector.empty() || rarest == m_byLabel.end()) {
        return false;
    }
    for (const auto& [key, value] : wanted) {
        const auto found = m_byLabel.find({namespaceName, key, value});
        if (found == m_byLabel.end()) {
            return false;
        }
        rarest = found->second.size() < rarest->second.size() ? found : rarest;
    }
    return std::ranges::any_of(rarest->second, [&](std::size_t pod) {
        return std::ranges::includes(m_pods[pod], wanted);
    });
}

RunScope::RunScope(const Trace& trace) : m_trace(trace), m_objects{objectOf(track().focus)}
{
    std::ranges::remove_copy(track().objects, std::back_inserter(m_objects),
                             objectOf(track().focus));
    m_objects.insert(m_objects.end(), track().nodes.begin(), track().nodes.end());
    m_firstWritten = m_objects.size();
    m_hasUnschedulablePods = !trace.firstFrame().pendingPods.empty();
    for (const Event& event : trace.events()) {
        if (const auto* workload = event.as<WorkloadWritten>()) {
            m_objects.push_back(objectOf(workload->object));
        } else if (const auto* node = event.as<NodeWritten>()) {
            m_objects.emplace_back(node->object);
        } else if (const auto* other = event.as<ObjectWritten>();
                   other != nullptr && !other->byController) {
            m_objects.push_back(other->object);
        } else if (event.as<PodUnschedulable>() != nullptr) {
            m_hasUnschedulablePods = true;
        }
    }
    for (const Object& object : m_objects) {
        if (const auto workload = workloadIn(object)) {
            m_versions[qualifiedName(workload->meta)].push_back(workload.get());
        }
    }
    findUnderTest();
    findDependencies();
}

void RunScope::findUnderTest()
{
    m_judged.insert(qualifiedName(track().focus->meta));
    for (const Event& event : m_trace.events()) {
        const auto* write = event.as<WorkloadWritten>();
        if (write != nullptr && (!write->previous || write->templateChanged ||
                                 write->previous->replicas != write->object->replicas)) {
            m_judged.insert(qualifiedName(write->object->meta));
        }
    }
    for (const Workload& workload : m_trace.firstFrame().workloads) {
        for (std::size_t index = 0; index < workload.services.size(); ++index) {
            const Service& last = *lastFrame().workloads[workload.id].services[index];
            const Service& first = *workload.services[index];
            if (&last != &first && last.tree["spec"] != first.tree["spec"] &&
                serviceSelects(last, *workload.object->podTemplate)) {
                m_judged.insert(qualifiedName(workload.object->meta));
            }
        }
    }
    m_nodes.resize(track().nodes.size());
    for (const std::string& name : m_judged) {
        for (const WorkloadObject* version : versionsOf(name)) {
            addUnderTest(*version);
        }
    }
}

void RunScope::addUnderTest(const WorkloadObject& workload)
{
    const PodTemplate& pod = *workload.podTemplate;
    m_pods.add(pod.namespaceName, pod.labels);
    m_namespaces.insert(pod.namespaceName);
    if (!refusesInjection(pod.tree["metadata"])) {
        m_injectable.insert(pod.namespaceName);
    }
    for (const std::string& claim : pod.claims) {
        m_claims.insert(pod.namespaceName + '/' + claim);
    }
    if (workload.tree.at({"spec", "volumeClaimTemplates"}).isSet()) {
        m_volumes.emplace(); // its claims name no volume
    }
    if (const std::vector<bool>& nodes = nodesAllowedBy(pod.placement);
        m_nodeSets.insert(&nodes).second) {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            m_nodes[index] = m_nodes[index] || nodes[index];
        }
    }
}

void RunScope::findDependencies()
{
    std::set<std::string> claimsNotGiven = m_claims;
    for (const Object& object : m_objects) {
        const std::string& kind = kindOf(object);
        if (kind == "ResourceQuota" && affectsUnderTest(object)) {
            m_namespacesWithQuota.insert(metadataOf(object).namespaceName);
        } else if (kind == "PersistentVolumeClaim" && affectsUnderTest(object)) {
            m_volumes.insert(treeOf(object).at({"spec", "volumeName"}).text());
            claimsNotGiven.erase(qualifiedName(metadataOf(object)));
        }
    }
    if (!claimsNotGiven.empty()) {
        m_volumes.emplace();
    }
}

std::span<const WorkloadObject* const> RunScope::versionsOf(const std::string& qualified) const
{
    const auto found = m_versions.find(qualified);
    return found == m_versions.end() ? std::span<const WorkloadObject* const>() : found->second;
}

bool RunScope::affectsUnderTest(const Object& object) const
{
    const Metadata& meta = metadataOf(object);
    const std::string& kind = kindOf(object);
    if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
        return m_pods.hasMatch(**service);
    }
    return workloadIn(object)                ? isUnderTest(qualifiedName(meta))
           : kind == "PersistentVolumeClaim" ? m_claims.contains(qualifiedName(meta))
           : kind == "Namespace"             ? m_namespaces.contains(meta.name)
           : kind == "ResourceQuota"         ? m_namespaces.contains(meta.namespaceName)
                                             : kind == "Node";
}

bool RunScope::mayUseVolume(const std::string& name) const
{
    return m_volumes.contains(name) || m_volumes.contains("");
}

const std::vector<bool>& RunScope::nodesAllowedBy(const Placement& placement) const
{
    const Selector selector = Selector::of(placement.nodeSelector);
    std::string key = selector.text();
    for (const Toleration& each : placement.tolerations) {
        key += fmt::format(" {}={}:{}", each.key, each.value.value_or("*"),
                           each.effect ? static_cast<int>(*each.effect) : -1);
    }
    const auto [entry, isNew] = m_nodesByPlacement.try_emplace(key);
    if (isNew) {
        const auto allows = [&](const Taint& taint) {
            return taint.effect == TaintEffect::PreferNoSchedule || placement.tolerates(taint);
        };
        for (const auto& node : track().nodes) {
            entry->second.push_back(selector.matches(node->meta.labels) &&
                                    std::ranges::all_of(node->taints, allows));
        }
    }
    return entry->second;
}

bool RunScope::sharesRoom(const Value& podSpec, const std::string& namespaceName) const
{
    if (m_namespacesWithQuota.contains(namespaceName)) {
        return true;
    }
    if (track().nodesAreGenerated ||
        (track().onlyGpusAreGiven && !requestsResources(podSpec, true))) {
        return false;
    }
    Problems ignored;
    const std::vector<bool>& nodes = nodesAllowedBy(readPlacement({podSpec, "", ignored}));
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (nodes[index] && m_nodes[index]) {
            return true;
        }
    }
    return false;
}

bool requestsResources(const Value& podSpec, bool devicesOnly)
{
    const auto requests = [&](const Value& holder) {
        return hasAmounts(holder["resources"], devicesOnly);
    };
    return requests(podSpec) || std::ranges::any_of(podSpec["containers"].items(), requests) ||
           std::ranges::any_of(podSpec["initContainers"].items(), requests);
}

} // namespace rollscope::simulation
