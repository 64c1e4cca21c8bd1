#include "model/simulation/lesson/figures.h"

#include "model/input/read_settings.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/lesson/figure_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

namespace rollscope::simulation {
namespace {
namespace figures {

using Source = const FigureSource&;

std::string fastestTrack(Source source)
{
    std::vector<std::pair<Duration, std::string>> times;
    for (const TrackRun& track : source.tracks()) {
        if (const auto duration = track.summary->figures.duration) {
            times.emplace_back(*duration, track.trace->track().name);
        }
    }
    std::ranges::sort(times);
    if (times.empty() || (times.size() > 1 && times[0].first == times[1].first)) {
        throw NoFigure(times.empty() ? "no rollout completes" : "two tracks are equally fast");
    }
    return times.front().second;
}

Duration rollbackTime(Source source)
{
    return valueOrThrow(valueOrThrow(source.costs().rollback, "nothing is rolled back").took,
                        "the rollback never takes effect");
}

int eventsLike(Source source, bool (*isCounted)(const Event&))
{
    return static_cast<int>(std::ranges::count_if(source.trace().events(), isCounted));
}

bool isPull(const Event& event)
{
    return event.as<PullStarted>() != nullptr;
}

bool isFailedCommand(const Event& event)
{
    const auto* ran = event.as<CommandRan>();
    return ran != nullptr && !ran->command->ok;
}

FreeCapacity roomOf(Source source)
{
    return valueOrThrow(source.budget().room, "the cluster was made to fit");
}

const Probe& probeOf(Source source, ProbeKind kind)
{
    const std::optional<Probe>& probe = source.podTemplate().mainContainer().probe(kind);
    if (!probe) {
        throw NoFigure(fmt::format("there is no {}", probeField(kind)));
    }
    return *probe;
}

std::string probeTarget(Source source, ProbeKind kind)
{
    const std::optional<Probe>& probe = source.podTemplate().mainContainer().probe(kind);
    if (!probe) {
        return "none";
    }
    switch (probe->handler) {
    case Probe::Handler::TcpSocket: return "tcpSocket";
    case Probe::Handler::Grpc: return "grpc";
    case Probe::Handler::HttpGet:
    case Probe::Handler::Exec: break;
    }
    return probe->path.empty() ? "/" : probe->path;
}

/// Little's law: requests arrive at a rate, and each holds a slot for as long as it takes.
double podsForLoad(Source source)
{
    const TrafficSettings& traffic = source.traffic();
    const int slots = valueOrThrow(traffic.podConcurrency, "a Pod takes any number of requests");
    const double busyMilliseconds = std::round(source.frame().simulator.requestsPerSecond *
                                               static_cast<double>(traffic.requestTime.count()));
    return std::ceil(busyMilliseconds / 1000 / slots);
}

Duration gateDelay(Source source)
{
    const Duration delay = source.trace().track().gateDelay(source.podTemplate());
    if (delay == never) {
        throw NoFigure("a readiness gate never passes");
    }
    return delay;
}

int restartsSoFar(Source source)
{
    return static_cast<int>(std::ranges::count_if(source.past(), [&](const Event& event) {
        const auto* started = event.as<ContainerStarted>();
        return started != nullptr && started->isRestart &&
               workloadOf(event, source.frame()) == source.frame().focus;
    }));
}

std::string revisionHistory(Source source)
{
    std::vector<int> revisions;
    revisions.reserve(source.frame().focused().revisions.size());
    for (const RevisionId id : source.frame().focused().revisions) {
        revisions.push_back(source.frame().revisions[id].number);
    }
    std::ranges::sort(revisions);
    return fmt::format("{}", fmt::join(revisions, ", "));
}

std::string_view mostSeriousCause(Source source)
{
    for (const Finding& finding : diagnose(source.frame()).findings) {
        if (const std::string_view cause = causeName(source.frame(), finding); !cause.empty()) {
            return cause;
        }
    }
    return "none";
}

Amount overNodes(Source source, Amount (NodeState::*amount)(std::string_view) const)
{
    const std::string resource = source.resource();
    Amount sum = 0;
    for (const NodeState& node : source.frame().nodes) {
        sum += !source.frame().isDown(node.id) ? (node.*amount)(resource) : 0;
    }
    return sum;
}

NodeId runnerUp(const Attempt& attempt)
{
    return valueOrThrow(attempt.runnerUp, "fewer than two nodes pass the filters");
}

int scoreOf(Source source, bool isWinner)
{
    const Attempt attempt = source.attempt();
    const NodeId second = runnerUp(attempt);
    return attempt.verdicts[isWinner ? *attempt.decision.node : second].total;
}

std::string_view decidingPlugin(Source source)
{
    const Attempt attempt = source.attempt();
    return attempt
        .columns[valueOrThrow(attempt.decidingColumn, "the best nodes have the same score")]
        .name;
}

Duration rolloutDuration(Source source)
{
    const std::optional<Time> until = source.trace().track().until;
    if (until && source.figures().outcome == Outcome::Running) {
        throw NoFigure("the run ends at " + clockText(*until) + ", before the rollout completes");
    }
    return valueOrThrow(source.figures().duration, "the rollout does not complete");
}

const AutoscalerDecision& autoscaling(Source source)
{
    const AutoscalerDecision* decision = source.frame().focused().autoscaling.get();
    return *valueOrThrow(decision != nullptr ? std::optional(decision) : std::nullopt,
                         "there is no autoscaler");
}

int peakReplicas(Source source)
{
    int most = source.trace().firstFrame().focused().desired();
    for (const Event& event : source.trace().events()) {
        const auto* written = event.as<WorkloadWritten>();
        if (written != nullptr && written->workload == source.trace().lastFrame().focus) {
            most = std::max(most, written->object->replicas);
        }
    }
    return most;
}

using Reader = std::function<FigureReading(Source)>;

struct Row {
    FigurePlaceholder figure;
    Reader read;
};

using enum FigurePlaceholder::Unit;
using enum FigurePlaceholder::Question;

constexpr auto ofVersion = FigurePlaceholder::Detail::Version;
constexpr auto ofResource = FigurePlaceholder::Detail::Resource;
constexpr auto plain = FigurePlaceholder::Detail::None;

constexpr auto outcomes =
    std::to_array<std::string_view>({"complete", "stalled", "paused", "running", "refused"});
constexpr auto strategies =
    std::to_array<std::string_view>({"RollingUpdate", "Recreate", "OnDelete"});
constexpr auto verdicts =
    std::to_array<std::string_view>({"fits", "tight", "waits", "deadlocks", "refused"});
constexpr auto causes = std::to_array<std::string_view>(
    {"none", "insufficientResources", "placement", "quota", "volume", "imagePull", "crashLoop",
     "oom", "liveness", "readiness", "lock", "config", "paused", "service"});

// clang-format off
std::vector<Row> stepFigures()
{
    return {
        {{"time", "the time", "The clock", Clock},
         [](Source source) { return source.frame().now; }},
        {{"pods", "the number of {}Pods", "Pods in existence, terminating ones too", Count, ofVersion},
         [](Source source) { return source.counts().existing(); }},
        {{"pending", "the number of Pending {}Pods", "Pods without a node", Count, ofVersion},
         [](Source source) { return source.counts().pending; }},
        {{"starting", "the number of starting {}Pods", "Pods on a node, and not Ready", Count, ofVersion},
         [](Source source) { return source.counts().starting; }},
        {{"ready", "the number of Ready {}Pods", "Ready Pods", Count, ofVersion},
         [](Source source) { return source.counts().ready; }},
        {{"available", "the number of available {}Pods", "Available Pods", Count, ofVersion},
         [](Source source) { return source.counts().available; }},
        {{"terminating", "the number of terminating {}Pods", "Terminating Pods", Count, ofVersion},
         [](Source source) { return source.counts().terminating; }},
        {{"serving", "the number of serving Pods", "Ready Pods that can answer requests", Count},
         [](Source source) { return servicePodCounts(source.frame(), source.frame().focus).serving; }},
        {{"routed", "the number of {}Pods that get requests", "Pods that the gateway sends requests to", Count, ofVersion},
         [](Source source) { return source.routedPods(); }},
        {{"queued", "the number of queued requests", "Requests that wait for a Pod", Count},
         [](Source source) { return source.trafficSoFar().queued; }},
        {{"harmedSoFar", "the number of requests failed or cut so far", "Requests failed or cut by now", Count},
         [](Source source) { return source.trafficSoFar().totals.harmed(); }},
        {{"restartsSoFar", "the number of restarts so far", "Container restarts by now", Count},
         restartsSoFar},
        {{"failedCommandsSoFar", "the number of commands failed so far", "kubectl commands that have failed by now", Count},
         [](Source source) { return std::ranges::count_if(source.past(), isFailedCommand); }},
        {{"occupied", "the used {}capacity", "What bound Pods hold of a resource", Resource, ofResource},
         [](Source source) { return overNodes(source, &NodeState::used); }},
        {{"free", "the free {}capacity", "What is left of a resource", Resource, ofResource},
         [](Source source) { return overNodes(source, &NodeState::free); }},
        {{"utilization", "the CPU utilization", "What the autoscaler last measured, in percent", Count},
         [](Source source) { return valueOrThrow(autoscaling(source).utilization, "the autoscaler has measured nothing"); }},
        {{"recommended", "the recommended replicas", "The replicas that it computed from that", Count},
         [](Source source) { return autoscaling(source).recommended; }},
        {{"cause", "the cause", "The main reason why Pods are not ready", Words, plain, causes},
         mostSeriousCause},
        {{"replicaSets", "the number of ReplicaSets", "ReplicaSets that the Deployment keeps", Count},
         [](Source source) { return source.frame().focused().revisions.size(); }},
        {{"history", "the history", "The revisions in rollout history", Words, plain, {}, AboutHistory},
         revisionHistory},
        {{"replicaSet", "the ReplicaSet", "The event's ReplicaSet, or else the current one", Words},
         [](Source source) { return source.revision().name; }},
        {{"version", "the version", "That ReplicaSet's version", Words},
         [](Source source) { return source.revision().version.label; }},
        {{"revision", "the revision", "That ReplicaSet's revision", Count},
         [](Source source) { return source.revision().number; }},
        {{"desired", "the number of Pods that the ReplicaSet wants", "This ReplicaSet's desired Pods", Count},
         [](Source source) { return source.revision().desired; }},
        {{"pod", "the Pod", "The event's Pod", Words},
         [](Source source) { return source.pod().name; }},
        {{"podStatus", "the Pod's status", "Its STATUS in kubectl get pods", Words, plain, {}, AboutPodStatus},
         [](Source source) { return podStatusText(source.pod(), source.frame().now); }},
        {{"node", "the node", "Its node", Words},
         [](Source source) { return source.frame().nodes[valueOrThrow(source.pod().node, "the Pod has no node")].name(); }},
        {{"feasibleNodes", "the number of nodes that fit", "Nodes that passed the filters for it", Count},
         [](Source source) { return source.attempt().decision.feasibleNodes; }},
        {{"score", "the winning score", "The winning node's score", Count},
         [](Source source) { return scoreOf(source, true); }},
        {{"runnerUp", "the second node", "The node that came second", Words},
         [](Source source) { return source.frame().nodes[runnerUp(source.attempt())].name(); }},
        {{"runnerUpScore", "the second score", "That node's score", Count},
         [](Source source) { return scoreOf(source, false); }},
        {{"decidingPlugin", "the deciding plugin", "The plugin that favoured the winner most", Words},
         decidingPlugin},
    };
}

std::vector<Row> runFigures()
{
    return {
        {{"outcome", "the outcome", "How the rollout ends", Words, plain, outcomes},
         [](Source source) { return outcomeName(source.figures().outcome); }},
        {{"duration", "the time that the rollout takes", "From the first template change until the rollout completes", Seconds},
         rolloutDuration},
        {{"downtime", "the downtime", "Time in which no request can be answered", Seconds},
         [](Source source) { return source.figures().downtime; }},
        {{"noReady", "the time with no Ready Pod", "Time with no Ready Pod", Seconds},
         [](Source source) { return source.figures().noReady; }},
        {{"overlap", "the time with two versions", "Time with two versions running", Seconds},
         [](Source source) { return source.figures().overlap; }},
        {{"fewestReady", "the lowest number of Ready Pods", "Fewest Ready Pods", Count, plain, {}, AboutLimits},
         [](Source source) { return source.figures().minReady; }},
        {{"fewestServing", "the lowest number of serving Pods", "Fewest Ready Pods that can answer requests", Count, plain, {}, AboutLimits},
         [](Source source) { return source.figures().minServing; }},
        {{"peakPods", "the highest number of Pods", "Most Pods in existence, terminating ones too", Count, plain, {}, AboutLimits},
         [](Source source) { return source.figures().peakPods; }},
        {{"restarts", "the number of restarts", "Container restarts", Count},
         [](Source source) { return source.figures().restarts; }},
        {{"pulls", "the number of image pulls", "Image pulls begun", Count},
         [](Source source) { return eventsLike(source, isPull); }},
        {{"failedCommands", "the number of commands that fail", "kubectl commands that fail", Count},
         [](Source source) { return eventsLike(source, isFailedCommand); }},
        {{"fastest", "the fastest track", "The track whose rollout takes least time", Words},
         fastestTrack},
        {{"requests", "the number of requests", "Requests that arrive", Count},
         [](Source source) { return source.requests().arrived; }},
        {{"requestsFailed", "the number of failed requests", "Requests that no Pod takes, or that get an error", Count},
         [](Source source) { return source.requests().failed; }},
        {{"requestsCut", "the number of cut requests", "Requests whose container exits first", Count},
         [](Source source) { return source.requests().cut; }},
        {{"requestsHarmed", "the number of failed or cut requests", "Requests failed or cut", Count},
         [](Source source) { return source.requests().harmed(); }},
        {{"requestsHung", "the number of hung requests", "Requests that will never get an answer", Count},
         [](Source source) { return source.costs().hungRequests; }},
        {{"retries", "the number of retries", "Requests tried again", Count},
         [](Source source) { return source.requests().retries; }},
        {{"serviceDowntime", "the service's downtime", "The same as `downtime`", Seconds},
         [](Source source) { return source.figures().downtime; }},
        {{"extraPods", "the number of extra Pods", "Most Pods on nodes beyond those at the start, over all workloads", Count, plain, {}, AboutLimits},
         [](Source source) { return source.costs().extraPods(); }},
        {{"releaseTime", "the time that the release takes", "From the first change until the new version has taken over", Seconds},
         [](Source source) { return valueOrThrow(source.costs().timeToFinish, "the new version never takes over"); }},
        {{"rollbackTime", "the time that the rollback takes", "From a rollback until the abandoned version gets no requests", Seconds},
         rollbackTime},
        {{"peakDemand", "the peak of {}demand", "Most of a resource that Pods ask for, Pending ones too", Resource, ofResource},
         [](Source source) { return source.peak().peakDemand; }},
        {{"peakOccupied", "the peak of {}use", "Most of a resource that bound Pods hold", Resource, ofResource},
         [](Source source) { return source.peak().peakOccupied; }},
        {{"peakReplicas", "the highest number of replicas", "Most desired Pods", Count},
         peakReplicas},
        {{"addedNodes", "the number of added nodes", "Nodes that node groups gain", Count},
         [](Source source) { return addedNodesOf(source.trace()).count; }},
        {{"nodeMinutes", "the number of extra node-minutes", "Their minutes by the end, rounded", Count},
         [](Source source) { return std::chrono::round<std::chrono::minutes>(addedNodesOf(source.trace()).nodeTime).count(); }},
        {{"longestWait", "the longest wait for a node", "The longest that a Pod waits for a node", Seconds},
         [](Source source) { return waitsOf(source.trace()).longest; }},
    };
}

std::vector<Row> settingFigures()
{
    return {
        {{"deployment", "the workload", "The workload's name", Words},
         [](Source source) { return source.workload().meta.name; }},
        {{"trackName", "the track", "The track's name", Words},
         [](Source source) { return source.trace().track().name; }},
        {{"strategy", "the strategy", "Its strategy", Words, plain, strategies},
         [](Source source) { return source.workload().strategyType(); }},
        {{"replicas", "the number of replicas", "Desired Pods", Count},
         [](Source source) { return source.workload().replicas; }},
        {{"maxSurge", "maxSurge in Pods", "maxSurge in Pods", Count, plain, {}, AboutLimits},
         [](Source source) { return source.rollingUpdateWorkload().bounds().surge; }},
        {{"maxUnavailable", "maxUnavailable in Pods", "maxUnavailable in Pods", Count, plain, {}, AboutLimits},
         [](Source source) { return source.rollingUpdateWorkload().bounds().unavailable; }},
        {{"maxSurgeWritten", "maxSurge", "maxSurge as written", Words},
         [](Source source) { return source.rollingUpdateWorkload().rollingUpdate()->maxSurge.text(); }},
        {{"maxUnavailableWritten", "maxUnavailable", "maxUnavailable as written", Words},
         [](Source source) { return source.rollingUpdateWorkload().rollingUpdate()->maxUnavailable.text(); }},
        {{"ceiling", "the maximum number of Pods", "replicas + maxSurge", Count, plain, {}, AboutLimits},
         [](Source source) { return source.rollingUpdateWorkload().bounds().ceiling(); }},
        {{"floor", "the minimum number of available Pods", "replicas - maxUnavailable", Count, plain, {}, AboutLimits},
         [](Source source) { return source.rollingUpdateWorkload().bounds().floor(); }},
        {{"minReadySeconds", "minReadySeconds", "From Ready to available", Seconds},
         [](Source source) { return source.workload().minReady; }},
        {{"deadline", "the progress deadline", "progressDeadlineSeconds", Seconds},
         [](Source source) { return valueOrThrow(source.workload().progressDeadline, "there is no deadline"); }},
        {{"historyLimit", "the history limit", "revisionHistoryLimit", Count},
         [](Source source) { return source.workload().revisionHistoryLimit; }},
        {{"image", "the {}image", "The main container's image", Words, ofVersion},
         [](Source source) { return source.podTemplate().mainContainer().image; }},
        {{"fault", "the fault of the {}image", "What is wrong with the image", Words, ofVersion, imageFaultNames},
         [](Source source) { return imageFaultNames[static_cast<std::size_t>(source.image().fault)]; }},
        {{"pull", "the {}pull time", "Time to pull the image", Seconds, ofVersion},
         [](Source source) { return source.image().pull; }},
        {{"start", "the {}start time", "From container start until it can serve", Seconds, ofVersion},
         [](Source source) { return source.image().start; }},
        {{"warmUp", "the {}warm-up time", "From when it can serve until it is warm", Seconds, ofVersion},
         [](Source source) { return source.image().warmUp; }},
        {{"drain", "the {}shutdown time", "From SIGTERM to exit", Seconds, ofVersion},
         [](Source source) { return source.image().drain; }},
        {{"preStop", "the {}preStop sleep", "The preStop hook's sleep", Seconds, ofVersion},
         [](Source source) { return source.podTemplate().mainContainer().preStop; }},
        {{"grace", "the {}grace period", "terminationGracePeriodSeconds", Seconds, ofVersion},
         [](Source source) { return source.podTemplate().gracePeriod; }},
        {{"gateDelay", "the {}readiness gates' delay", "Until the readiness gates pass", Seconds, ofVersion},
         gateDelay},
        {{"podRequest", "a Pod's {}request", "One Pod's request for a resource", Resource, ofResource},
         [](Source source) { return source.workload().podTemplate->requests.of(source.resource()); }},
        {{"capacity", "the cluster's {}capacity", "What the nodes have of a resource", Resource, ofResource},
         [](Source source) { return source.peak().capacity; }},
        {{"nodes", "the number of nodes", "Nodes in the cluster", Count},
         [](Source source) { return source.frame().nodes.size(); }},
        {{"provisionTime", "the time that a new node takes", "The first node group's provisionSeconds", Seconds},
         [](Source source) { const auto& groups = source.trace().track().nodeGroups; return groups.empty() ? throw NoFigure("no node group grows") : groups.front().provisionTime; }},
        {{"cpuTarget", "the CPU target", "The autoscaler's target, in percent", Count},
         [](Source source) { return autoscaling(source).target; }},
        {{"startCpuTime", "the time of the {}start-up CPU", "startCpuSeconds", Seconds, ofVersion},
         [](Source source) { return source.image().startCpuTime; }},
        {{"requestRate", "the number of requests a second", "Requests that arrive in a second", Count},
         [](Source source) { return source.frame().simulator.requestsPerSecond; }},
        {{"podsForLoad", "the number of Pods that the load needs", "Pods needed to handle the request rate", Count},
         podsForLoad},
        {{"requestTime", "the time of one request", "How long one request takes", Seconds},
         [](Source source) { return source.traffic().requestTime; }},
        {{"endpointLag", "the endpoint lag", "Until the gateway sees a change", Seconds},
         [](Source source) { return source.traffic().endpointLag; }},
        {{"registration", "the time to register a Pod", "Until the gateway adds a Pod", Seconds},
         [](Source source) { return source.traffic().registrationTime(); }},
    };
}

std::vector<Row> probeFigures()
{
    using enum ProbeKind;
    return {
        {{"readinessProbe", "the {}readiness probe", "What the readiness probe checks", Words, ofVersion},
         [](Source source) { return probeTarget(source, Readiness); }},
        {{"readinessDelay", "the {}readiness delay", "The readiness probe's initialDelaySeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Readiness).initialDelay; }},
        {{"readinessPeriod", "the {}readiness period", "The readiness probe's periodSeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Readiness).period; }},
        {{"readinessFailureThreshold", "the {}readiness failureThreshold", "The readiness probe's failureThreshold", Count, ofVersion},
         [](Source source) { return probeOf(source, Readiness).failureThreshold; }},
        {{"readinessSuccessThreshold", "the {}readiness successThreshold", "The readiness probe's successThreshold", Count, ofVersion},
         [](Source source) { return probeOf(source, Readiness).successThreshold; }},
        {{"livenessProbe", "the {}liveness probe", "What the liveness probe checks", Words, ofVersion},
         [](Source source) { return probeTarget(source, Liveness); }},
        {{"livenessDelay", "the {}liveness delay", "The liveness probe's initialDelaySeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Liveness).initialDelay; }},
        {{"livenessPeriod", "the {}liveness period", "The liveness probe's periodSeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Liveness).period; }},
        {{"livenessFailureThreshold", "the {}liveness failureThreshold", "The liveness probe's failureThreshold", Count, ofVersion},
         [](Source source) { return probeOf(source, Liveness).failureThreshold; }},
        {{"startupProbe", "the {}startup probe", "What the startup probe checks", Words, ofVersion},
         [](Source source) { return probeTarget(source, Startup); }},
        {{"startupDelay", "the {}startup delay", "The startup probe's initialDelaySeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Startup).initialDelay; }},
        {{"startupPeriod", "the {}startup period", "The startup probe's periodSeconds", Seconds, ofVersion},
         [](Source source) { return probeOf(source, Startup).period; }},
        {{"startupFailureThreshold", "the {}startup failureThreshold", "The startup probe's failureThreshold", Count, ofVersion},
         [](Source source) { return probeOf(source, Startup).failureThreshold; }},
    };
}

std::vector<Row> budgetFigures()
{
    return {
        {{"budgetSteady", "what the replicas take", "What the replicas take", Resource},
         [](Source source) { return source.budget().steady; }},
        {{"budgetSurge", "what the surge takes", "What the surge takes", Resource},
         [](Source source) { return source.budget().surge; }},
        {{"budgetTerminating", "what terminating Pods hold", "What terminating Pods hold at most", Resource},
         [](Source source) { return source.budget().terminating; }},
        {{"budgetRecovery", "the recovery margin", "The margin for one lost Pod", Resource},
         [](Source source) { return source.budget().recovery(); }},
        {{"budgetNeeded", "the capacity budget", "The sum of those four", Resource},
         [](Source source) { return source.budget().needed(); }},
        {{"budgetNominal", "the free capacity", "Capacity left for this workload", Resource},
         [](Source source) { return roomOf(source).nominal; }},
        {{"budgetSchedulable", "the usable capacity", "Capacity that its Pods can use", Resource},
         [](Source source) { return roomOf(source).usable; }},
        {{"verdict", "the verdict", "Whether the rollout fits", Words, plain, verdicts},
         [](Source source) { return verdictName(valueOrThrow(source.capacityCheck().verdict(), "the cluster is made to fit, or something that is not simulated could change it")); }},
    };
}
// clang-format on

/// The rows, in two columns: the lesson's syntax tree knows only the first.
struct Columns {
    Columns()
    {
        using Scope = FigurePlaceholder::Scope;
        add(Scope::Step, stepFigures());
        add(Scope::Run, runFigures());
        add(Scope::Setting, settingFigures());
        add(Scope::Setting, probeFigures());
        add(Scope::Budget, budgetFigures());
    }

    void add(FigurePlaceholder::Scope scope, const std::vector<Row>& rows)
    {
        for (const Row& row : rows) {
            descriptions.emplace_back(row.figure).scope = scope;
            descriptions.back().row = readers.size();
            readers.push_back(row.read);
        }
    }

    std::vector<FigurePlaceholder> descriptions;
    std::vector<Reader> readers;
};

const Columns& columns()
{
    static const Columns table;
    return table;
}

} // namespace figures
} // namespace

std::span<const FigurePlaceholder> figureTable()
{
    return figures::columns().descriptions;
}

FigureReading readFigure(const FigurePlaceholder& figure, const FigureSource& source)
{
    return figures::columns().readers.at(figure.row)(source);
}

} // namespace rollscope::simulation
