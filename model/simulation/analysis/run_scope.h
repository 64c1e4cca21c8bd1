#pragma once

#include "model/kubernetes/trace/trace.h"

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace rollscope::simulation {

/// The labels of many Pods, which finds a match for a selector without looking at them all.
class PodLabelIndex {
public:
    void add(const std::string& namespaceName, Labels labels);
    bool hasMatch(const Service& service) const;

private:
    std::vector<Labels> m_pods;
    std::map<std::tuple<std::string, std::string, std::string>, std::vector<std::size_t>> m_byLabel;
};

/// The objects of one run, and which of them could affect the Deployments that it judges: the
/// focus, and each one that the run creates, scales or gives a new template.
class RunScope {
public:
    explicit RunScope(const Trace& trace);

    const Track& track() const { return m_trace.track(); }
    /// Every version of every object that the run starts with or writes, the focus first.
    const std::vector<Object>& objects() const { return m_objects; }
    /// Those that it starts with. The rest are those that it writes.
    std::span<const Object> starting() const { return std::span(m_objects).first(m_firstWritten); }
    /// All that a Deployment is during the run; empty if there is none of that name.
    std::span<const Deployment* const> versionsOf(const std::string& qualified) const;

    /// By qualified name.
    const std::set<std::string>& judged() const { return m_judged; }
    bool isJudged(const std::string& qualified) const { return m_judged.contains(qualified); }
    /// A judged Deployment, or a Service, claim, Namespace, quota or Node that one depends on.
    bool concernsJudged(const Object& object) const;
    /// Whether a namespace has a judged Deployment that a sidecar may be injected into.
    bool isInjectable(const std::string& name) const { return m_injectable.contains(name); }
    /// Whether a judged Deployment mounts a claim that is, or may come to be, bound to this volume.
    bool mayUseVolume(const std::string& name) const;
    /// Whether a judged Deployment's namespace has a quota.
    bool hasQuota() const { return !m_namespacesWithQuota.empty(); }
    /// Whether some Pod finds no node at some time.
    bool hasUnschedulablePods() const { return m_hasUnschedulablePods; }

    /// Whether Pods of this spec would use a quota or a given node that judged Pods use.
    bool sharesRoom(const Value& podSpec, const std::string& namespaceName) const;

private:
    void findJudged();
    void addJudged(const Deployment& deployment);
    void findDependencies();
    /// Those that its nodeSelector and tolerations allow, by position in the track.
    const std::vector<bool>& nodesFor(const Placement& placement) const;

    const Trace& m_trace;
    std::vector<Object> m_objects;
    std::size_t m_firstWritten = 0;
    std::map<std::string, std::vector<const Deployment*>> m_versions;
    bool m_hasUnschedulablePods = false;

    // Of the judged Deployments
    std::set<std::string> m_judged;
    PodLabelIndex m_pods;
    std::set<std::string> m_namespaces;
    std::set<std::string> m_injectable;
    std::set<std::string> m_namespacesWithQuota;
    std::set<std::string> m_claims;
    std::set<std::string> m_volumes; ///< with an empty name for a claim that names none
    std::set<const std::vector<bool>*> m_nodeSets;
    std::vector<bool> m_nodes;

    mutable std::map<std::string, std::vector<bool>> m_nodesByPlacement;
};

/// Whether some container of a Pod spec has requests or limits; of `devicesOnly`, for a device.
bool requestsResources(const Value& podSpec, bool devicesOnly = false);

} // namespace rollscope::simulation
