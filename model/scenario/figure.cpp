#include "model/scenario/figure.h"

#include "model/scenario/fault_names.h"

#include <array>
#include <utility>
#include <vector>

namespace rollscope {
namespace {
namespace figures {

using enum Figure::Unit;

constexpr auto ofVersion = Figure::Detail::Version;
constexpr auto ofResource = Figure::Detail::Resource;
constexpr auto plain = Figure::Detail::None;

constexpr auto outcomes =
    std::to_array<std::string_view>({"complete", "stalled", "paused", "running"});
constexpr auto strategies = std::to_array<std::string_view>({"RollingUpdate", "Recreate"});
constexpr auto verdicts = std::to_array<std::string_view>({"fits", "waits", "deadlocks"});
constexpr auto causes = std::to_array<std::string_view>(
    {"none", "insufficientResources", "placement", "quota", "volume", "imagePull", "crashLoop",
     "oom", "liveness", "readiness", "lock", "config", "paused"});

// clang-format off
std::vector<Figure> ofTheRun()
{
    return {
        {"outcome", "How the rollout ends", Words, plain, outcomes},
        {"duration", "From the first template change until the rollout completes", Seconds},
        {"downtime", "Time with no Ready Pod", Seconds},
        {"overlap", "Time with two versions running", Seconds},
        {"fewestReady", "Fewest Ready Pods", Count},
        {"fewestServing", "Fewest Ready Pods that can answer requests", Count},
        {"peakPods", "Most Pods in existence, terminating ones too", Count},
        {"restarts", "Container restarts", Count},
        {"pulls", "Image pulls begun", Count},
        {"failedCommands", "kubectl commands that fail", Count},
        {"fastest", "The track whose rollout takes least time", Words},
        {"requests", "Requests that arrive", Count},
        {"requestsFailed", "Requests that no Pod takes, or that get an error", Count},
        {"requestsCut", "Requests whose container exits first", Count},
        {"requestsHarmed", "Requests failed or cut", Count},
        {"requestsHung", "Requests that will never get an answer", Count},
        {"retries", "Requests tried again", Count},
        {"serviceDowntime", "Downtime over all Deployments that take the traffic", Seconds},
        {"extraPods", "Most Pods on nodes beyond those at the start, over all Deployments", Count},
        {"releaseTime", "From the first change until the new version has taken over", Seconds},
        {"rollbackTime", "From a rollback until the abandoned version gets no requests", Seconds},
        {"peakDemand", "Most of a resource that Pods ask for, Pending ones too", Resource, ofResource},
        {"peakOccupied", "Most of a resource that bound Pods hold", Resource, ofResource},
        {"longestWait", "The longest that a Pod waits for a node", Seconds},
    };
}

std::vector<Figure> ofTheBudget()
{
    return {
        {"budgetSteady", "What the replicas take", Resource},
        {"budgetSurge", "What the surge takes", Resource},
        {"budgetTerminating", "What terminating Pods hold at most", Resource},
        {"budgetRecovery", "The margin for one lost Pod", Resource},
        {"budgetNeeded", "The sum of those four", Resource},
        {"budgetNominal", "Room for this Deployment, on paper", Resource},
        {"budgetSchedulable", "Room that its Pods can really use", Resource},
        {"verdict", "Whether the rollout fits", Words, plain, verdicts},
    };
}

std::vector<Figure> ofTheSettings()
{
    return {
        {"deployment", "The Deployment's name", Words},
        {"trackName", "The track's name", Words},
        {"strategy", "RollingUpdate or Recreate", Words, plain, strategies},
        {"replicas", "Pods asked for", Count},
        {"maxSurge", "maxSurge in Pods", Count},
        {"maxUnavailable", "maxUnavailable in Pods", Count},
        {"maxSurgeWritten", "maxSurge as written", Words},
        {"maxUnavailableWritten", "maxUnavailable as written", Words},
        {"ceiling", "replicas + maxSurge", Count},
        {"floor", "replicas - maxUnavailable", Count},
        {"minReadySeconds", "From Ready to available", Seconds},
        {"deadline", "progressDeadlineSeconds", Seconds},
        {"historyLimit", "revisionHistoryLimit", Count},
        {"image", "The main container's image", Words, ofVersion},
        {"fault", "What is wrong with the image", Words, ofVersion, imageFaultNames},
        {"pull", "Time to pull the image", Seconds, ofVersion},
        {"start", "From container start until it can serve", Seconds, ofVersion},
        {"warmUp", "From when it can serve until it is warm", Seconds, ofVersion},
        {"drain", "From SIGTERM to exit", Seconds, ofVersion},
        {"preStop", "The preStop hook's sleep", Seconds, ofVersion},
        {"grace", "terminationGracePeriodSeconds", Seconds, ofVersion},
        {"readinessProbe", "What the readiness probe asks", Words, ofVersion},
        {"readinessDelay", "The readiness probe's initialDelaySeconds", Seconds, ofVersion},
        {"readinessPeriod", "The readiness probe's periodSeconds", Seconds, ofVersion},
        {"readinessFailureThreshold", "The readiness probe's failureThreshold", Count, ofVersion},
        {"readinessSuccessThreshold", "The readiness probe's successThreshold", Count, ofVersion},
        {"livenessProbe", "What the liveness probe asks", Words, ofVersion},
        {"livenessDelay", "The liveness probe's initialDelaySeconds", Seconds, ofVersion},
        {"livenessPeriod", "The liveness probe's periodSeconds", Seconds, ofVersion},
        {"livenessFailureThreshold", "The liveness probe's failureThreshold", Count, ofVersion},
        {"startupProbe", "What the startup probe asks", Words, ofVersion},
        {"startupDelay", "The startup probe's initialDelaySeconds", Seconds, ofVersion},
        {"startupPeriod", "The startup probe's periodSeconds", Seconds, ofVersion},
        {"startupFailureThreshold", "The startup probe's failureThreshold", Count, ofVersion},
        {"podRequest", "What one Pod asks of a resource", Resource, ofResource},
        {"capacity", "What the nodes have of a resource", Resource, ofResource},
        {"nodes", "Nodes in the cluster", Count},
        {"requestRate", "Requests that arrive in a second", Count},
        {"podsForLoad", "Pods that it takes to keep up with them", Count},
        {"requestTime", "How long one request takes", Seconds},
        {"endpointLag", "Until the gateway hears of a change", Seconds},
    };
}

std::vector<Figure> ofTheStep()
{
    return {
        {"time", "The clock", Clock},
        {"pods", "Pods in existence, terminating ones too", Count, ofVersion},
        {"pending", "Pods without a node", Count, ofVersion},
        {"starting", "Pods on a node, and not Ready", Count, ofVersion},
        {"ready", "Ready Pods", Count, ofVersion},
        {"available", "Available Pods", Count, ofVersion},
        {"terminating", "Terminating Pods", Count, ofVersion},
        {"serving", "Ready Pods that can answer requests", Count},
        {"queued", "Requests that wait for a Pod", Count},
        {"harmedSoFar", "Requests failed or cut by now", Count},
        {"restartsSoFar", "Container restarts by now", Count},
        {"failedCommandsSoFar", "kubectl commands that have failed by now", Count},
        {"occupied", "What bound Pods hold of a resource", Resource, ofResource},
        {"free", "What is left of a resource", Resource, ofResource},
        {"cause", "The gravest reason why Pods are not ready", Words, plain, causes},
        {"replicaSets", "ReplicaSets that the Deployment keeps", Count},
        {"history", "The revisions in rollout history", Words},
        {"replicaSet", "The event's ReplicaSet, or else the current one", Words},
        {"version", "That ReplicaSet's version", Words},
        {"revision", "That ReplicaSet's revision", Count},
        {"desired", "Pods that this ReplicaSet asks for", Count},
        {"pod", "The event's Pod", Words},
        {"podStatus", "Its STATUS in kubectl get pods", Words},
        {"node", "Its node", Words},
        {"feasibleNodes", "Nodes that passed the filters for it", Count},
        {"score", "The winning node's score", Count},
        {"runnerUp", "The node that came second", Words},
        {"runnerUpScore", "That node's score", Count},
        {"decidingPlugin", "The plugin with the winner's widest lead", Words},
    };
}
// clang-format on

std::vector<Figure> all()
{
    std::vector<Figure> table;
    const auto add = [&](Figure::Scope scope, std::vector<Figure> group) {
        for (Figure& figure : group) {
            figure.scope = scope;
            table.push_back(figure);
        }
    };
    add(Figure::Scope::Step, ofTheStep());
    add(Figure::Scope::Run, ofTheRun());
    add(Figure::Scope::Setting, ofTheSettings());
    add(Figure::Scope::Budget, ofTheBudget());
    return table;
}

} // namespace figures
} // namespace

std::span<const Figure> figureTable()
{
    static const std::vector<Figure> table = figures::all();
    return table;
}

} // namespace rollscope
