#include "model/input/figure.h"

#include "model/input/read_settings.h"

#include <array>
#include <utility>
#include <vector>

namespace rollscope::input {
namespace {
namespace figures {

using enum LessonFigure::Unit;

constexpr auto ofVersion = LessonFigure::Detail::Version;
constexpr auto ofResource = LessonFigure::Detail::Resource;
constexpr auto plain = LessonFigure::Detail::None;

constexpr auto outcomes =
    std::to_array<std::string_view>({"complete", "stalled", "paused", "running", "refused"});
constexpr auto strategies = std::to_array<std::string_view>({"RollingUpdate", "Recreate"});
constexpr auto verdicts =
    std::to_array<std::string_view>({"fits", "tight", "waits", "deadlocks", "refused"});
constexpr auto causes = std::to_array<std::string_view>(
    {"none", "insufficientResources", "placement", "quota", "volume", "imagePull", "crashLoop",
     "oom", "liveness", "readiness", "lock", "config", "paused", "service"});

// clang-format off
std::vector<LessonFigure> runFigures()
{
    return {
        {"outcome", "the outcome", "How the rollout ends", Words, plain, outcomes},
        {"duration", "the time that the rollout takes",
         "From the first template change until the rollout completes", Seconds},
        {"downtime", "the downtime", "Time in which no request can be answered", Seconds},
        {"noReady", "the time with no Ready Pod", "Time with no Ready Pod", Seconds},
        {"overlap", "the time with two versions", "Time with two versions running", Seconds},
        {"fewestReady", "the lowest number of Ready Pods", "Fewest Ready Pods", Count},
        {"fewestServing", "the lowest number of serving Pods",
         "Fewest Ready Pods that can answer requests", Count},
        {"peakPods", "the highest number of Pods",
         "Most Pods in existence, terminating ones too", Count},
        {"restarts", "the number of restarts", "Container restarts", Count},
        {"pulls", "the number of image pulls", "Image pulls begun", Count},
        {"failedCommands", "the number of commands that fail", "kubectl commands that fail", Count},
        {"fastest", "the fastest track", "The track whose rollout takes least time", Words},
        {"requests", "the number of requests", "Requests that arrive", Count},
        {"requestsFailed", "the number of failed requests",
         "Requests that no Pod takes, or that get an error", Count},
        {"requestsCut", "the number of cut requests",
         "Requests whose container exits first", Count},
        {"requestsHarmed", "the number of failed or cut requests", "Requests failed or cut", Count},
        {"requestsHung", "the number of hung requests",
         "Requests that will never get an answer", Count},
        {"retries", "the number of retries", "Requests tried again", Count},
        {"serviceDowntime", "the service's downtime",
         "The same as `downtime`", Seconds},
        {"extraPods", "the number of extra Pods",
         "Most Pods on nodes beyond those at the start, over all Deployments", Count},
        {"releaseTime", "the time that the release takes",
         "From the first change until the new version has taken over", Seconds},
        {"rollbackTime", "the time that the rollback takes",
         "From a rollback until the abandoned version gets no requests", Seconds},
        {"peakDemand", "the peak of {}demand",
         "Most of a resource that Pods ask for, Pending ones too", Resource, ofResource},
        {"peakOccupied", "the peak of {}use",
         "Most of a resource that bound Pods hold", Resource, ofResource},
        {"longestWait", "the longest wait for a node",
         "The longest that a Pod waits for a node", Seconds},
    };
}

std::vector<LessonFigure> budgetFigures()
{
    return {
        {"budgetSteady", "what the replicas take", "What the replicas take", Resource},
        {"budgetSurge", "what the surge takes", "What the surge takes", Resource},
        {"budgetTerminating", "what terminating Pods hold",
         "What terminating Pods hold at most", Resource},
        {"budgetRecovery", "the recovery margin", "The margin for one lost Pod", Resource},
        {"budgetNeeded", "the capacity budget", "The sum of those four", Resource},
        {"budgetNominal", "the free capacity", "Capacity left for this Deployment", Resource},
        {"budgetSchedulable", "the usable capacity", "Capacity that its Pods can use", Resource},
        {"verdict", "the verdict", "Whether the rollout fits", Words, plain, verdicts},
    };
}

std::vector<LessonFigure> settingFigures()
{
    return {
        {"deployment", "the Deployment", "The Deployment's name", Words},
        {"trackName", "the track", "The track's name", Words},
        {"strategy", "the strategy", "RollingUpdate or Recreate", Words, plain, strategies},
        {"replicas", "the number of replicas", "Desired Pods", Count},
        {"maxSurge", "maxSurge in Pods", "maxSurge in Pods", Count},
        {"maxUnavailable", "maxUnavailable in Pods", "maxUnavailable in Pods", Count},
        {"maxSurgeWritten", "maxSurge", "maxSurge as written", Words},
        {"maxUnavailableWritten", "maxUnavailable", "maxUnavailable as written", Words},
        {"ceiling", "the maximum number of Pods", "replicas + maxSurge", Count},
        {"floor", "the minimum number of available Pods", "replicas - maxUnavailable", Count},
        {"minReadySeconds", "minReadySeconds", "From Ready to available", Seconds},
        {"deadline", "the progress deadline", "progressDeadlineSeconds", Seconds},
        {"historyLimit", "the history limit", "revisionHistoryLimit", Count},
        {"image", "the {}image", "The main container's image", Words, ofVersion},
        {"fault", "the fault of the {}image",
         "What is wrong with the image", Words, ofVersion, imageFaultNames},
        {"pull", "the {}pull time", "Time to pull the image", Seconds, ofVersion},
        {"start", "the {}start time",
         "From container start until it can serve", Seconds, ofVersion},
        {"warmUp", "the {}warm-up time",
         "From when it can serve until it is warm", Seconds, ofVersion},
        {"drain", "the {}shutdown time", "From SIGTERM to exit", Seconds, ofVersion},
        {"preStop", "the {}preStop sleep", "The preStop hook's sleep", Seconds, ofVersion},
        {"grace", "the {}grace period", "terminationGracePeriodSeconds", Seconds, ofVersion},
        {"readinessProbe", "the {}readiness probe",
         "What the readiness probe checks", Words, ofVersion},
        {"readinessDelay", "the {}readiness delay",
         "The readiness probe's initialDelaySeconds", Seconds, ofVersion},
        {"readinessPeriod", "the {}readiness period",
         "The readiness probe's periodSeconds", Seconds, ofVersion},
        {"readinessFailureThreshold", "the {}readiness failureThreshold",
         "The readiness probe's failureThreshold", Count, ofVersion},
        {"readinessSuccessThreshold", "the {}readiness successThreshold",
         "The readiness probe's successThreshold", Count, ofVersion},
        {"livenessProbe", "the {}liveness probe", "What the liveness probe checks", Words, ofVersion},
        {"livenessDelay", "the {}liveness delay",
         "The liveness probe's initialDelaySeconds", Seconds, ofVersion},
        {"livenessPeriod", "the {}liveness period",
         "The liveness probe's periodSeconds", Seconds, ofVersion},
        {"livenessFailureThreshold", "the {}liveness failureThreshold",
         "The liveness probe's failureThreshold", Count, ofVersion},
        {"startupProbe", "the {}startup probe", "What the startup probe checks", Words, ofVersion},
        {"startupDelay", "the {}startup delay",
         "The startup probe's initialDelaySeconds", Seconds, ofVersion},
        {"startupPeriod", "the {}startup period",
         "The startup probe's periodSeconds", Seconds, ofVersion},
        {"startupFailureThreshold", "the {}startup failureThreshold",
         "The startup probe's failureThreshold", Count, ofVersion},
        {"podRequest", "a Pod's {}request",
         "One Pod's request for a resource", Resource, ofResource},
        {"capacity", "the cluster's {}capacity",
         "What the nodes have of a resource", Resource, ofResource},
        {"nodes", "the number of nodes", "Nodes in the cluster", Count},
        {"requestRate", "the number of requests a second",
         "Requests that arrive in a second", Count},
        {"podsForLoad", "the number of Pods that the load needs",
         "Pods needed to handle the request rate", Count},
        {"requestTime", "the time of one request", "How long one request takes", Seconds},
        {"endpointLag", "the endpoint lag", "Until the gateway sees a change", Seconds},
    };
}

std::vector<LessonFigure> stepFigures()
{
    return {
        {"time", "the time", "The clock", Clock},
        {"pods", "the number of {}Pods",
         "Pods in existence, terminating ones too", Count, ofVersion},
        {"pending", "the number of Pending {}Pods", "Pods without a node", Count, ofVersion},
        {"starting", "the number of starting {}Pods",
         "Pods on a node, and not Ready", Count, ofVersion},
        {"ready", "the number of Ready {}Pods", "Ready Pods", Count, ofVersion},
        {"available", "the number of available {}Pods", "Available Pods", Count, ofVersion},
        {"terminating", "the number of terminating {}Pods", "Terminating Pods", Count, ofVersion},
        {"serving", "the number of serving Pods", "Ready Pods that can answer requests", Count},
        {"queued", "the number of queued requests", "Requests that wait for a Pod", Count},
        {"harmedSoFar", "the number of requests failed or cut so far",
         "Requests failed or cut by now", Count},
        {"restartsSoFar", "the number of restarts so far", "Container restarts by now", Count},
        {"failedCommandsSoFar", "the number of commands failed so far",
         "kubectl commands that have failed by now", Count},
        {"occupied", "the used {}capacity",
         "What bound Pods hold of a resource", Resource, ofResource},
        {"free", "the free {}capacity", "What is left of a resource", Resource, ofResource},
        {"cause", "the cause",
         "The main reason why Pods are not ready", Words, plain, causes},
        {"replicaSets", "the number of ReplicaSets",
         "ReplicaSets that the Deployment keeps", Count},
        {"history", "the history", "The revisions in rollout history", Words},
        {"replicaSet", "the ReplicaSet", "The event's ReplicaSet, or else the current one", Words},
        {"version", "the version", "That ReplicaSet's version", Words},
        {"revision", "the revision", "That ReplicaSet's revision", Count},
        {"desired", "the number of Pods that the ReplicaSet wants",
         "This ReplicaSet's desired Pods", Count},
        {"pod", "the Pod", "The event's Pod", Words},
        {"podStatus", "the Pod's status", "Its STATUS in kubectl get pods", Words},
        {"node", "the node", "Its node", Words},
        {"feasibleNodes", "the number of nodes that fit",
         "Nodes that passed the filters for it", Count},
        {"score", "the winning score", "The winning node's score", Count},
        {"runnerUp", "the second node", "The node that came second", Words},
        {"runnerUpScore", "the second score", "That node's score", Count},
        {"decidingPlugin", "the deciding plugin",
         "The plugin that favoured the winner most", Words},
    };
}
// clang-format on

std::vector<LessonFigure> all()
{
    std::vector<LessonFigure> table;
    const auto add = [&](LessonFigure::Scope scope, std::vector<LessonFigure> group) {
        for (LessonFigure& figure : group) {
            figure.scope = scope;
            table.push_back(figure);
        }
    };
    add(LessonFigure::Scope::Step, stepFigures());
    add(LessonFigure::Scope::Run, runFigures());
    add(LessonFigure::Scope::Setting, settingFigures());
    add(LessonFigure::Scope::Budget, budgetFigures());
    return table;
}

} // namespace figures
} // namespace

std::span<const LessonFigure> figureTable()
{
    static const std::vector<LessonFigure> table = figures::all();
    return table;
}

} // namespace rollscope::input
