#pragma once

#include "model/base/problem.h"
#include "model/base/time.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/observations.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

enum class ImageFault { None, NeverReady, ImagePull, Crash, Oom, Errors };

/// What a probe's endpoint checks. Warm and Dependency each imply Loaded, which implies Listening.
enum class ProbeCriterion { Listening, Loaded, Warm, Dependency };

/// How the program in an image behaves. The comments give the keys of the scenario file.
struct ImageBehaviour {
    Duration pull = 0s;                                           ///< pullSeconds
    Duration start = 10s;                                         ///< startSeconds
    Duration drain = 1s;                                          ///< drainSeconds
    std::optional<Duration> init;                                 ///< initSeconds; else as `start`
    std::map<std::string, Duration, std::less<>> initByContainer; ///< initSeconds, as a map
    std::optional<Duration> preStop;                              ///< preStopSeconds
    ImageFault fault = ImageFault::None;
    Duration faultAfter = 1s;       ///< faultAfterSeconds
    double errorRate = 1;           ///< errorRate: the share of requests that `errors` fails
    std::string exclusive;          ///< the name of a lock
    std::optional<Duration> listen; ///< listenSeconds, from container start; else once loaded
    Duration warmUp = 0s;           ///< warmSeconds, from when it can serve
    double coldSlowdown = 3;        ///< coldSlowdown: how many times slower it is until warm
    double modelGigabytes = 0;      ///< fetched over the shared link before startSeconds count
    Amount memory = 0;              ///< in use from faultAfter on; 0 if it is not known
    Amount startCpu = 0;            ///< used on top of its share of the load
    Duration startCpuTime = 0s;     ///< startCpuSeconds, from container start
    std::vector<int> ports;         ///< port, one or a list; else the manifest is the only hint
    std::vector<std::string> needs; ///< containers of its Pod that its requests need
    std::string dependency;         ///< requests fail while this is away
    Labels rejectsEnv;              ///< a variable with this value makes it exit after faultAfter
    std::map<std::string, ProbeCriterion, std::less<>> probePaths; ///< "/healthz": "listening"
    std::optional<ReportedWait> wait;                              ///< only for an InferredFault

    Value tree; ///< absent if the scenario does not describe the image

    /// The time from the container's start until it can serve or, for an init container, exits.
    Duration startOf(const Container& container) const;
    /// Whether it needs more memory than the limit of the container, or that of its Pod.
    bool exceedsMemoryLimit(const PodTemplate& podTemplate, const Container& container) const;
    /// How long this container's preStop hook lasts; 0 s if it has none.
    Duration preStopOf(const Container& container) const;
};

/// A failure that a dump or a log shows, and that goes on in the model.
struct InferredFault {
    enum class Kind { Crash, OutOfMemory, ProbeKill, NeverReady, Pull, Wait };

    Kind kind = Kind::Crash;
    std::string identity; ///< see identityOf
    std::string revision; ///< set if the same container works in another revision
    std::string pod;      ///< set if other Pods of its revision work
    ImageBehaviour behaviour;

    /// The settings of a container that the failure may depend on.
    static std::string identityOf(Kind kind, const PodTemplate& podTemplate,
                                  const Container& container);
};

/// A scripted failure, recovery or change of load, written as `"event": {"nodeLost": "gpu-1"}`.
struct Fault {
    enum class Kind {
        NodeLost,
        NodeBack,
        DependencyAway,
        DependencyBack,
        PodHangs,     ///< the subject is a Pod, or a workload for its oldest Ready Pod
        ImageDeleted, ///< from the registry and from every node
        Load,         ///< `{"load": 20}`
    };

    Kind kind = Kind::NodeLost;
    std::string subject;
    double requestsPerSecond = 0;
    bool operator==(const Fault&) const = default;
};

struct KubectlLine {
    std::string text;
};

struct ScriptEntry {
    Time at = 0s;
    std::variant<KubectlLine, Fault> action;
    Place place;
};

/// The scenario's `traffic`. The comments give the keys where they differ.
struct TrafficSettings {
    double requestsPerSecond = 0;
    Duration requestTime = 1s;            ///< requestSeconds
    std::optional<int> podConcurrency;    ///< nothing: unlimited
    Duration endpointLag = 0s;            ///< endpointLagSeconds
    std::optional<Duration> registration; ///< registrationSeconds
    int retries = 0;
    std::optional<Duration> queueTimeout;    ///< queueTimeoutSeconds; nullopt: no timeout
    int tokens = 0;                          ///< above 0, each response is a stream of this many
    Duration firstToken = 0s;                ///< firstTokenSeconds, a part of requestSeconds
    std::optional<double> requestCpuSeconds; ///< the CPU time that one request costs
    Value tree;

    /// How long the gateway takes to add a Pod. It drops one after `endpointLag`.
    Duration registrationTime() const { return registration.value_or(endpointLag); }
    /// Whether it can drop an old Pod before it has added the new one.
    bool registersLate() const { return registrationTime() > endpointLag; }
};

/// One entry of the scenario's `gates`.
struct GateBehaviour {
    Duration delay = 0s; ///< from when a Pod's containers are ready; `never` if nothing sets it
    bool followsRegistration = false; ///< `registered`: the delay is the gateway's
    bool operator==(const GateBehaviour&) const = default;
};

/// The scenario's `guards`: an operator's tooling that pauses, resumes and undoes a rollout.
struct GuardSettings {
    Duration window = 10s;        ///< windowSeconds
    int healthyWindows = 3;       ///< healthy windows needed before the rollout resumes
    double errorTolerance = 0.05; ///< over the old revision's error rate
    int failingWindows = 2;       ///< this many in a row over the tolerance cause an undo
    std::optional<int> maxQueue;
    std::optional<Duration> maxReadyTime; ///< maxReadySeconds
    double graceShare = 0.8;              ///< of the grace period, with requests still active
    Value tree;
};

/// An entry of the scenario's `load`: the CPU that the focus's Ready Pods share from then on.
struct LoadStep {
    Time at = 0s;
    Amount cpu = 0;
    bool operator==(const LoadStep&) const = default;
};

/// An entry of `nodes` with a `maxCount`.
struct NodeGroup {
    std::string name;
    std::vector<std::string> members; ///< at t = 0
    int maxCount = 0;
    Duration provisionTime = 60s;        ///< provisionSeconds
    std::shared_ptr<const Node> pattern; ///< a new node differs only in its name
    Value tree;
};

/// The peak needs of one workload or Pod over a run, used to size a generated cluster.
struct PeakDemand {
    std::vector<std::shared_ptr<const PodTemplate>> templates; ///< in order, from that of t = 0
    int replicas = 1;                                          ///< the most that it is scaled to
    int mostPods = 1;   ///< with surge and terminating Pods, for any strategy and timing
    int likelyPods = 1; ///< the same, for its own strategy and its images' timings
    /// It has a Pod on every node, so the counts of Pods are for each node. `replicas` is then the
    /// number of nodes that it needs.
    bool isPerNode = false;
};

/// By "Kind/namespace/name".
using PeakDemands = std::map<std::string, PeakDemand>;

std::string demandKey(const WorkloadObject& workload);

/// The host ports that the templates use, each with its protocol.
std::set<std::pair<int, std::string>> hostPortsOf(const PeakDemand& demand);

/// Whether any container has a readiness or startup probe. If not, the Pod is Ready once it starts.
bool waitsForAProbe(const PodTemplate& podTemplate);

/// Merges `more` into `demands`, taking the larger counts and appending the templates.
void mergeDemands(PeakDemands& demands, const PeakDemands& more);

/// One variant of a scenario with its overrides applied: all that a simulation needs.
struct Track {
    std::string name;
    bool isFork = false; ///< copied from another track, to try a change
    std::vector<std::shared_ptr<const Node>> nodes;
    std::vector<NodeGroup> nodeGroups;
    bool nodesAreGenerated = false; ///< generated to fit, so they say nothing about capacity
    bool onlyGpusAreGiven = false;  ///< generated to fit, except for the GPUs
    bool hasUnlimitedRoom = false;  ///< every Pod is bound to the first node, whatever it asks for
    std::vector<Object> objects;    ///< in file order, without the nodes
    std::shared_ptr<const WorkloadObject> focus; ///< one of the objects
    std::map<std::string, ImageBehaviour, std::less<>> images;
    ImageBehaviour defaultImage;
    std::map<std::string, GateBehaviour, std::less<>> gates;
    std::vector<ScriptEntry> script; ///< by time, then as written
    std::map<std::string, std::vector<Value>, std::less<>> files;
    std::optional<Time> until;
    double linkGigabytesPerSecond = 1; ///< shared by all the Pods that fetch a model at once
    std::vector<LoadStep> load;        ///< by time
    std::optional<TrafficSettings> traffic;
    std::optional<GuardSettings> guards;
    PeakDemands demands; ///< the peak needs of its workloads over the script

    // Only for a dump or a watch log:
    std::shared_ptr<const Observations> observed;
    bool isRecorded = false; ///< the log is replayed, and nothing is simulated
    std::vector<InferredFault> inferred;

    /// Null unless the input says how the workload stood.
    const ObservedWorkload* observationOf(const WorkloadObject& workload) const;
    /// The behaviour of the container's image, or that of a fault that is inferred for it.
    const ImageBehaviour& behaviourOf(const PodTemplate& podTemplate, const Container& container,
                                      std::string_view revision, std::string_view pod) const;

    const ImageBehaviour& image(std::string_view reference) const;
    /// A readiness gate that `gates` does not name passes at once.
    Duration gateDelay(std::string_view gate) const;
    /// The delay of the slowest of its readiness gates.
    Duration gateDelay(const PodTemplate& podTemplate) const;
    const PeakDemand& focusDemand() const { return demands.at(demandKey(*focus)); }
};

} // namespace rollscope::kubernetes
