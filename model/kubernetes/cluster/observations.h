#pragma once

#include "model/base/time.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/deployment_status.h"
#include "model/kubernetes/cluster/pod.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

// What a dump or a watch log says of a real cluster. Its times count from 1970, and 0 stands for
// one that is not given.

template <typename Fact>
struct Timed {
    Time at = 0s;
    Fact fact{};
};

/// One run of a container.
struct ObservedRun {
    Time started = 0s;
    std::optional<Time> finished;
    int exitCode = 0;
    bool isOutOfMemory = false;
};

/// Why the kubelet cannot start a container, in its own words.
struct ReportedWait {
    std::string reason; ///< "CreateContainerConfigError"
    std::string message;

    bool lacksObject() const
    {
        return message.find("not found") != std::string::npos ||
               message.find("couldn't find") != std::string::npos;
    }

    bool isPullFailure() const { return reason == "ErrImagePull" || reason == "ImagePullBackOff"; }
};

struct ObservedContainer {
    std::map<int, ObservedRun> runs; ///< by the number of restarts before each
    std::optional<Timed<ReportedWait>> wait;
    std::optional<Duration> pull;      ///< from an Event
    std::optional<ProbeKind> killedBy; ///< from an Event

    // When it was last seen:
    bool isWaiting = false;
    bool hasStarted = false;
    bool isReady = false;
};

struct ObservedPod {
    std::string name;
    std::size_t revision = 0;
    Time created = 0s;
    std::string node; ///< empty if it is not known; for a DaemonSet's Pod, even before it is bound
    std::optional<Time> bound;
    std::optional<Timed<std::string>> unschedulable; ///< the scheduler's message
    std::map<std::string, ObservedContainer, std::less<>> containers;
    std::vector<Timed<bool>> readiness;
    Time readinessChanged = 0s; ///< last; a dump tells no more of when the Pod was Ready

    std::optional<Time> containersReady;
    std::optional<Time> deleted;
    Duration gracePeriod = 0s;
    std::optional<Time> gone;

    bool wasEverReady() const
    {
        return !readiness.empty() || (bound && readinessChanged > *bound + 5s);
    }

    bool isReadyAt(Time time) const;
    bool isActiveAt(Time time) const { return created <= time && !(deleted && *deleted <= time); }
};

struct ObservedRevision {
    std::string name;
    Time created = 0s;
    int number = 0; ///< when it was first seen
    Labels annotations;
    std::shared_ptr<const PodTemplate> podTemplate;
    std::vector<Timed<int>> sizes; ///< of a ReplicaSet

    /// Containers that admission has added to its Pods, if one of them is not healthy.
    std::vector<Container> injected;

    /// A template of this revision with those containers.
    std::shared_ptr<const PodTemplate>
    withInjected(const std::shared_ptr<const PodTemplate>& own) const;
};

/// A workload's spec from some time on.
struct ObservedVersion {
    Time at = 0s;
    std::shared_ptr<const WorkloadObject> object;
    std::optional<std::size_t> revision; ///< the one that has its template
};

struct ObservedWorkload {
    std::vector<ObservedVersion> versions;   ///< the first is that of t = 0
    std::vector<ObservedRevision> revisions; ///< oldest first
    std::vector<ObservedPod> pods;
    std::vector<Timed<Conditions>> conditions;

    std::optional<Timed<std::string>> refusal;  ///< why the API server did not create a Pod
    std::optional<std::size_t> settledRevision; ///< of a StatefulSet
    bool isRolledOut = false;                   ///< at t = 0
    bool isHealthy = false;                     ///< at t = 0: rolled out, and every Pod is Ready

    // What the input lacks:
    bool lacksObject = false;
    bool lacksPods = false;

    const WorkloadObject& object() const { return *versions.front().object; }
};

/// A Kubernetes Event.
struct ObservedEvent {
    bool isWarning = false;
    std::string reason;
    std::string from;
    std::string message;
    std::string container;
    Time first = 0s;
    Time last = 0s;
    std::int64_t count = 1;
};

struct Observations {
    bool isLog = false;
    Time zero = 0s;                                           ///< the time of t = 0
    Time end = 0s;                                            ///< the latest timestamp
    std::map<std::string, ObservedWorkload> workloads;        ///< by objectKey
    std::map<std::string, std::vector<ObservedEvent>> events; ///< by the objectKey of their subject
    std::map<std::string, Time> unreachableNodes;             ///< or not ready, and since when

    /// An observed time on the scenario's clock.
    Time toScenarioTime(Time observed) const
    {
        return observed == 0s ? setupTime + 1s : observed - zero;
    }
    /// "dump" or "log"
    std::string_view noun() const { return isLog ? "log" : "dump"; }
};

/// The resources that a scheduler's message calls insufficient.
std::vector<std::string> lackingResources(std::string_view message);

/// "Deployment/shop/api"
std::string objectKey(std::string_view kind, std::string_view namespaceName, std::string_view name);

} // namespace rollscope::kubernetes
