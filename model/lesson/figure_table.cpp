#include "model/analysis/diagnosis.h"
#include "model/analysis/service_level.h"
#include "model/cluster/health.h"
#include "model/lesson/figure_source.h"
#include "model/scenario/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

namespace rollscope {
namespace {
namespace figures {

using At = const FigureSource&;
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

int fewestServing(At at)
{
    int fewest = std::numeric_limits<int>::max();
    forEachInstant(at.trace(), [&](const Frame& frame) {
        fewest = std::min(fewest, servingPods(frame, frame.focus));
    });
    return fewest;
}

std::string fastestTrack(At at)
{
    std::vector<std::pair<Duration, std::string>> times;
    for (int index = 0; index < at.story().trackCount(); ++index) {
        const PlayedTrack& track = at.story().track(index);
        if (const auto duration = track.summary.figures.duration) {
            times.emplace_back(*duration, track.trace.track().name);
        }
    }
    std::ranges::sort(times);
    if (times.empty() || (times.size() > 1 && times[0].first == times[1].first)) {
        throw NoFigure(times.empty() ? "no rollout completes" : "two tracks are equally fast");
    }
    return times.front().second;
}

Duration rollbackTime(At at)
{
    return needed(needed(at.costs().rollback, "nothing is rolled back").took,
                  "the rollback never takes effect");
}

int eventsLike(At at, bool (*isCounted)(const Event&))
{
    return static_cast<int>(std::ranges::count_if(at.trace().events(), isCounted));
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

FreeRoom roomOf(At at)
{
    return needed(at.budget().room, "the cluster is invented, and proves nothing");
}

std::string revisionHistory(At at)
{
    std::vector<int> revisions;
    revisions.reserve(at.frame().focused().replicaSets.size());
    for (const ReplicaSetId id : at.frame().focused().replicaSets) {
        revisions.push_back(at.frame().replicaSets[id].revision);
    }
    std::ranges::sort(revisions);
    return fmt::format("{}", fmt::join(revisions, ", "));
}

std::string_view gravestCause(At at)
{
    for (const Finding& finding : diagnose(at.frame()).findings) {
        if (const std::string_view cause = causeName(at.frame(), finding); !cause.empty()) {
            return cause;
        }
    }
    return causes.front();
}

Amount overNodes(At at, Amount (NodeState::*amount)(std::string_view) const)
{
    const std::string resource = at.resource();
    Amount sum = 0;
    for (const NodeState& node : at.frame().nodes) {
        sum += node.health == NodeHealth::Healthy ? (node.*amount)(resource) : 0;
    }
    return sum;
}

NodeId runnerUp(const Attempt& attempt)
{
    return needed(attempt.runnerUp, "fewer than two nodes pass the filters");
}

int scoreOf(At at, bool isWinner)
{
    const Attempt attempt = at.attempt();
    const NodeId second = runnerUp(attempt);
    return attempt.verdicts[isWinner ? *attempt.decision.node : second].total;
}

std::string_view decidingPlugin(At at)
{
    const Attempt attempt = at.attempt();
    return attempt.columns[needed(attempt.decider, "no score sets the winner apart")].name;
}

// clang-format off
std::vector<Figure> ofTheRun()
{
    return {
        {"outcome", "How the rollout ends", Words, [](At at) { return outcomeName(at.figures().outcome); }, plain, outcomes},
        {"duration", "From the first template change until the rollout completes", Seconds, [](At at) { return needed(at.figures().duration, "the rollout does not complete"); }},
        {"downtime", "Time with no Ready Pod", Seconds, [](At at) { return at.figures().downtime; }},
        {"overlap", "Time with two versions running", Seconds, [](At at) { return at.figures().overlap; }},
        {"fewestReady", "Fewest Ready Pods", Count, [](At at) { return at.figures().minReady; }},
        {"fewestServing", "Fewest Ready Pods that can answer requests", Count, fewestServing},
        {"peakPods", "Most Pods in existence, terminating ones too", Count, [](At at) { return at.figures().peakPods; }},
        {"restarts", "Container restarts", Count, [](At at) { return at.summary().restarts; }},
        {"pulls", "Image pulls begun", Count, [](At at) { return eventsLike(at, isPull); }},
        {"failedCommands", "kubectl commands that fail", Count, [](At at) { return eventsLike(at, isFailedCommand); }},
        {"fastest", "The track whose rollout takes least time", Words, fastestTrack},
        {"requests", "Requests that arrive", Count, [](At at) { return at.requests().arrived; }},
        {"requestsFailed", "Requests that no Pod takes, or that get an error", Count, [](At at) { return at.requests().failed; }},
        {"requestsCut", "Requests whose container exits first", Count, [](At at) { return at.requests().cut; }},
        {"requestsHarmed", "Requests failed or cut", Count, [](At at) { return at.requests().harmed(); }},
        {"requestsHung", "Requests that will never get an answer", Count, [](At at) { return at.costs().hungRequests; }},
        {"retries", "Requests tried again", Count, [](At at) { return at.requests().retries; }},
        {"serviceDowntime", "Downtime over all Deployments that take the traffic", Seconds, [](At at) { return at.costs().downtime; }},
        {"extraPods", "Most Pods on nodes beyond those at the start, over all Deployments", Count, [](At at) { return at.costs().extraPods(); }},
        {"releaseTime", "From the first change until the new version has taken over", Seconds, [](At at) { return needed(at.costs().timeToFinish, "the new version never takes over"); }},
        {"rollbackTime", "From a rollback until the abandoned version gets no requests", Seconds, rollbackTime},
        {"peakDemand", "Most of a resource that Pods ask for, Pending ones too", Resource, [](At at) { return at.peak().peakDemand; }, ofResource},
        {"peakOccupied", "Most of a resource that bound Pods hold", Resource, [](At at) { return at.peak().peakOccupied; }, ofResource},
        {"longestWait", "The longest that a Pod waits for a node", Seconds, [](At at) { return waitsOf(at.trace()).longest; }},
    };
}

std::vector<Figure> ofTheBudget()
{
    return {
        {"budgetSteady", "What the replicas take", Resource, [](At at) { return at.budget().steady; }},
        {"budgetSurge", "What the surge takes", Resource, [](At at) { return at.budget().surge; }},
        {"budgetTerminating", "What terminating Pods hold at most", Resource, [](At at) { return at.budget().terminating; }},
        {"budgetRecovery", "The margin for one lost Pod", Resource, [](At at) { return at.budget().recovery(); }},
        {"budgetNeeded", "The sum of those four", Resource, [](At at) { return at.budget().needed(); }},
        {"budgetNominal", "Room for this Deployment, on paper", Resource, [](At at) { return roomOf(at).nominal; }},
        {"budgetSchedulable", "Room that its Pods can really use", Resource, [](At at) { return roomOf(at).usable; }},
        {"verdict", "Whether the rollout fits", Words, [](At at) { return verdictName(needed(at.preflight().verdict(), "the cluster is invented, and proves nothing")); }, plain, verdicts},
    };
}

std::vector<Figure> ofTheSettings()
{
    return {
        {"deployment", "The Deployment's name", Words, [](At at) { return at.deployment().meta.name; }},
        {"trackName", "The track's name", Words, [](At at) { return at.trace().track().name; }},
        {"strategy", "RollingUpdate or Recreate", Words, [](At at) { return strategyName(at.deployment().strategy); }, plain, strategies},
        {"replicas", "Pods asked for", Count, [](At at) { return at.deployment().replicas; }},
        {"maxSurge", "maxSurge in Pods", Count, [](At at) { return at.rolling().bounds().surge; }},
        {"maxUnavailable", "maxUnavailable in Pods", Count, [](At at) { return at.rolling().bounds().unavailable; }},
        {"maxSurgeWritten", "maxSurge as written", Words, [](At at) { return at.rolling().maxSurge.text(); }},
        {"maxUnavailableWritten", "maxUnavailable as written", Words, [](At at) { return at.rolling().maxUnavailable.text(); }},
        {"ceiling", "replicas + maxSurge", Count, [](At at) { return at.rolling().bounds().ceiling(); }},
        {"floor", "replicas - maxUnavailable", Count, [](At at) { return at.rolling().bounds().floor(); }},
        {"minReadySeconds", "From Ready to available", Seconds, [](At at) { return at.deployment().minReady; }},
        {"deadline", "progressDeadlineSeconds", Seconds, [](At at) { return needed(at.deployment().progressDeadline, "there is no deadline"); }},
        {"historyLimit", "revisionHistoryLimit", Count, [](At at) { return at.deployment().revisionHistoryLimit; }},
        {"image", "The main container's image", Words, [](At at) { return at.podTemplate().mainContainer().image; }, ofVersion},
        {"pull", "Time to pull the image", Seconds, [](At at) { return at.image().pull; }, ofVersion},
        {"start", "From container start until it can serve", Seconds, [](At at) { return at.image().start; }, ofVersion},
        {"warmUp", "From when it can serve until it is warm", Seconds, [](At at) { return at.image().warmUp; }, ofVersion},
        {"drain", "From SIGTERM to exit", Seconds, [](At at) { return at.image().drain; }, ofVersion},
        {"preStop", "The preStop hook's sleep", Seconds, [](At at) { return at.podTemplate().mainContainer().preStop; }, ofVersion},
        {"grace", "terminationGracePeriodSeconds", Seconds, [](At at) { return at.podTemplate().gracePeriod; }, ofVersion},
        {"podRequest", "What one Pod asks of a resource", Resource, [](At at) { return at.deployment().podTemplate->requests.of(at.resource()); }, ofResource},
        {"capacity", "What the nodes have of a resource", Resource, [](At at) { return at.peak().capacity; }, ofResource},
        {"nodes", "Nodes in the cluster", Count, [](At at) { return at.frame().nodes.size(); }},
        {"requestTime", "How long one request takes", Seconds, [](At at) { return at.traffic().requestTime; }},
        {"endpointLag", "Until the gateway hears of a change", Seconds, [](At at) { return at.traffic().endpointLag; }},
    };
}

std::vector<Figure> ofTheStep()
{
    return {
        {"time", "The clock", Clock, [](At at) { return at.frame().now; }},
        {"pods", "Pods in existence, terminating ones too", Count, [](At at) { return at.counts().existing(); }, ofVersion},
        {"pending", "Pods without a node", Count, [](At at) { return at.counts().pending; }, ofVersion},
        {"starting", "Pods on a node, and not Ready", Count, [](At at) { return at.counts().starting; }, ofVersion},
        {"ready", "Ready Pods", Count, [](At at) { return at.counts().ready; }, ofVersion},
        {"available", "Available Pods", Count, [](At at) { return at.counts().available; }, ofVersion},
        {"terminating", "Terminating Pods", Count, [](At at) { return at.counts().terminating; }, ofVersion},
        {"serving", "Ready Pods that can answer requests", Count, [](At at) { return TrafficScope(at.trace()).levelIn(at.frame()).serving; }},
        {"queued", "Requests that wait for a Pod", Count, [](At at) { return at.trafficSoFar().queued; }},
        {"harmedSoFar", "Requests failed or cut by now", Count, [](At at) { return at.trafficSoFar().totals.harmed(); }},
        {"occupied", "What bound Pods hold of a resource", Resource, [](At at) { return overNodes(at, &NodeState::used); }, ofResource},
        {"free", "What is left of a resource", Resource, [](At at) { return overNodes(at, &NodeState::free); }, ofResource},
        {"cause", "The gravest reason why Pods are not ready", Words, gravestCause, plain, causes},
        {"replicaSets", "ReplicaSets that the Deployment keeps", Count, [](At at) { return at.frame().focused().replicaSets.size(); }},
        {"history", "The revisions in rollout history", Words, revisionHistory},
        {"replicaSet", "The event's ReplicaSet, or else the current one", Words, [](At at) { return at.replicaSet().name; }},
        {"version", "That ReplicaSet's version", Words, [](At at) { return at.replicaSet().version.label; }},
        {"revision", "That ReplicaSet's revision", Count, [](At at) { return at.replicaSet().revision; }},
        {"desired", "Pods that this ReplicaSet asks for", Count, [](At at) { return at.replicaSet().desired; }},
        {"pod", "The event's Pod", Words, [](At at) { return at.pod().name; }},
        {"podStatus", "Its STATUS in kubectl get pods", Words, [](At at) { return podStatusText(at.pod(), at.frame().now); }},
        {"node", "Its node", Words, [](At at) { return at.frame().nodes[needed(at.pod().node, "the Pod has no node")].name(); }},
        {"feasibleNodes", "Nodes that passed the filters for it", Count, [](At at) { return at.attempt().decision.feasibleNodes; }},
        {"score", "The winning node's score", Count, [](At at) { return scoreOf(at, true); }},
        {"runnerUp", "The node that came second", Words, [](At at) { return at.frame().nodes[runnerUp(at.attempt())].name(); }},
        {"runnerUpScore", "That node's score", Count, [](At at) { return scoreOf(at, false); }},
        {"decidingPlugin", "The plugin with the winner's widest lead", Words, decidingPlugin},
    };
}
// clang-format on

std::vector<Figure> all()
{
    std::vector<Figure> table;
    const auto add = [&](Figure::Scope scope, std::vector<Figure> group) {
        for (Figure& figure : group) {
            figure.scope = scope;
            table.push_back(std::move(figure));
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
