#pragma once

#include "model/kubernetes/trace/trace.h"

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace rollscope::simulation {

/// An index of Pod labels, to find quickly whether a Service selects any Pod.
class PodLabelIndex {
public:
    void add(const std::string& namespaceName, Labels labels);
    bool hasMatch(const Service& service) const;

private:
    std::vector<Labels> m_pods;
    std::map<std::tuple<std::string, std::string, std::string>, std::vector<std::size_t>> m_byLabel;
};

/// The objects of one run, and which of them could affect the workloads under test: the focus,
/// and each one that the run creates, scales or gives a new template, or whose Service it edits.
class RunScope {
public:
    explicit RunScope(const Trace& trace);

    const Track& track() const { return m_trace.track(); }
    const Frame& lastFrame() const { return m_trace.lastFrame(); }
    /// Every version of every object that the run starts with or writes, the focus first.
    const std::vector<Object>& objects() const { return m_objects; }
    /// The objects that exist at t = 0.
    std::span<const Object> starting() const { return std::span(m_objects).first(m_firstWritten); }
    /// Every version of a workload during the run; empty if there is none of that name.
    std::span<const WorkloadObject* const> versionsOf(const std::string& qualified) const;

    /// The qualified names of the workloads under test.
    const std::set<std::string>& underTest() const { return m_judged; }
    bool isUnderTest(const std::string& qualified) const { return m_judged.contains(qualified); }
    /// True for a workload under test, and for a Service, claim, Namespace, quota or Node that
    /// one depends on.
    bool affectsUnderTest(const Object& object) const;
    /// Whether a namespace has a workload under test that a sidecar may be injected into.
    bool isInjectable(const std::string& name) const { return m_injectable.contains(name); }
    /// Whether a workload under test mounts a claim that is, or may become, bound to this volume.
    bool mayUseVolume(const std::string& name) const;
    /// Whether any Pod is unschedulable at any time.
    bool hasUnschedulablePods() const { return m_hasUnschedulablePods; }

    /// Whether Pods of this spec would share a quota or a given node with a workload under test.
    bool sharesRoom(const Value& podSpec, const std::string& namespaceName) const;

private:
    void findUnderTest();
    void addUnderTest(const WorkloadObject& workload);
    void findDependencies();
    /// For each of the track's nodes, whether the nodeSelector and tolerations allow it.
    const std::vector<bool>& nodesAllowedBy(const Placement& placement) const;

    const Trace& m_trace;
    std::vector<Object> m_objects;
    std::size_t m_firstWritten = 0;
    std::map<std::string, std::vector<const WorkloadObject*>> m_versions;
    bool m_hasUnschedulablePods = false;

    // Of the workloads under test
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

/// Whether a Pod spec has any requests or limits. With `devicesOnly`, only devices count.
bool requestsResources(const Value& podSpec, bool devicesOnly = false);

} // namespace rollscope::simulation
