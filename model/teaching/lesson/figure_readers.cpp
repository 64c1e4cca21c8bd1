#include "model/teaching/lesson/figure_readers.h"

#include "model/input/fault_names.h"
#include "model/kubernetes/api/spellings.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/teaching/lesson/figure_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace rollscope::teaching {
namespace {
namespace figures {

using At = const FigureSource&;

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
    return needed(at.budget().room, "the cluster was made to fit");
}

const Probe& probeOf(At at, ProbeKind kind)
{
    const std::optional<Probe>& probe = at.podTemplate().mainContainer().probe(kind);
    if (!probe) {
        throw NoFigure(fmt::format("there is no {}", probeField(kind)));
    }
    return *probe;
}

std::string probeTarget(At at, ProbeKind kind)
{
    const std::optional<Probe>& probe = at.podTemplate().mainContainer().probe(kind);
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
double podsForLoad(At at)
{
    const TrafficSettings& traffic = at.traffic();
    const int slots = needed(traffic.podConcurrency, "a Pod takes any number of requests");
    const double busyMilliseconds =
        std::round(at.frame().requestsPerSecond * static_cast<double>(traffic.requestTime.count()));
    return std::ceil(busyMilliseconds / 1000 / slots);
}

int restartsSoFar(At at)
{
    return static_cast<int>(std::ranges::count_if(at.past(), [&](const Event& event) {
        const auto* started = event.as<ContainerStarted>();
        return started != nullptr && started->isRestart &&
               deploymentOf(event, at.frame()) == at.frame().focus;
    }));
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
    return "none";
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
    return attempt.columns[needed(attempt.decider, "the best nodes have the same score")].name;
}

Duration rolloutDuration(At at)
{
    const std::optional<Time> until = at.trace().track().until;
    if (until && at.figures().outcome == Outcome::Running) {
        throw NoFigure("the run ends at " + clockText(*until) + ", before the rollout completes");
    }
    return needed(at.figures().duration, "the rollout does not complete");
}

using Readers = std::map<std::string_view, std::function<FigureReading(At)>>;

// clang-format off
Readers readersOfTheRun()
{
    return {
        {"outcome", [](At at) { return outcomeName(at.figures().outcome); }},
        {"duration", rolloutDuration},
        {"downtime", [](At at) { return at.figures().downtime; }},
        {"noReady", [](At at) { return at.figures().noReady; }},
        {"overlap", [](At at) { return at.figures().overlap; }},
        {"fewestReady", [](At at) { return at.figures().minReady; }},
        {"fewestServing", [](At at) { return at.figures().minServing; }},
        {"peakPods", [](At at) { return at.figures().peakPods; }},
        {"restarts", [](At at) { return at.figures().restarts; }},
        {"pulls", [](At at) { return eventsLike(at, isPull); }},
        {"failedCommands", [](At at) { return eventsLike(at, isFailedCommand); }},
        {"fastest", fastestTrack},
        {"requests", [](At at) { return at.requests().arrived; }},
        {"requestsFailed", [](At at) { return at.requests().failed; }},
        {"requestsCut", [](At at) { return at.requests().cut; }},
        {"requestsHarmed", [](At at) { return at.requests().harmed(); }},
        {"requestsHung", [](At at) { return at.costs().hungRequests; }},
        {"retries", [](At at) { return at.requests().retries; }},
        {"serviceDowntime", [](At at) { return at.figures().downtime; }},
        {"extraPods", [](At at) { return at.costs().extraPods(); }},
        {"releaseTime", [](At at) { return needed(at.costs().timeToFinish, "the new version never takes over"); }},
        {"rollbackTime", rollbackTime},
        {"peakDemand", [](At at) { return at.peak().peakDemand; }},
        {"peakOccupied", [](At at) { return at.peak().peakOccupied; }},
        {"longestWait", [](At at) { return waitsOf(at.trace()).longest; }},

        {"budgetSteady", [](At at) { return at.budget().steady; }},
        {"budgetSurge", [](At at) { return at.budget().surge; }},
        {"budgetTerminating", [](At at) { return at.budget().terminating; }},
        {"budgetRecovery", [](At at) { return at.budget().recovery(); }},
        {"budgetNeeded", [](At at) { return at.budget().needed(); }},
        {"budgetNominal", [](At at) { return roomOf(at).nominal; }},
        {"budgetSchedulable", [](At at) { return roomOf(at).usable; }},
        {"verdict", [](At at) { return verdictName(needed(at.preflight().verdict(), "the cluster is made to fit, or something that is not simulated could change it")); }},
    };
}

Readers readersOfSettings()
{
    using enum ProbeKind;
    return {
        {"deployment", [](At at) { return at.deployment().meta.name; }},
        {"trackName", [](At at) { return at.trace().track().name; }},
        {"strategy", [](At at) { return strategyName(at.deployment().strategy); }},
        {"replicas", [](At at) { return at.deployment().replicas; }},
        {"maxSurge", [](At at) { return at.rolling().bounds().surge; }},
        {"maxUnavailable", [](At at) { return at.rolling().bounds().unavailable; }},
        {"maxSurgeWritten", [](At at) { return at.rolling().maxSurge.text(); }},
        {"maxUnavailableWritten", [](At at) { return at.rolling().maxUnavailable.text(); }},
        {"ceiling", [](At at) { return at.rolling().bounds().ceiling(); }},
        {"floor", [](At at) { return at.rolling().bounds().floor(); }},
        {"minReadySeconds", [](At at) { return at.deployment().minReady; }},
        {"deadline", [](At at) { return needed(at.deployment().progressDeadline, "there is no deadline"); }},
        {"historyLimit", [](At at) { return at.deployment().revisionHistoryLimit; }},
        {"image", [](At at) { return at.podTemplate().mainContainer().image; }},
        {"fault", [](At at) { return imageFaultNames[static_cast<std::size_t>(at.image().fault)]; }},
        {"pull", [](At at) { return at.image().pull; }},
        {"start", [](At at) { return at.image().start; }},
        {"warmUp", [](At at) { return at.image().warmUp; }},
        {"drain", [](At at) { return at.image().drain; }},
        {"preStop", [](At at) { return at.podTemplate().mainContainer().preStop; }},
        {"grace", [](At at) { return at.podTemplate().gracePeriod; }},
        {"readinessProbe", [](At at) { return probeTarget(at, Readiness); }},
        {"readinessDelay", [](At at) { return probeOf(at, Readiness).initialDelay; }},
        {"readinessPeriod", [](At at) { return probeOf(at, Readiness).period; }},
        {"readinessFailureThreshold", [](At at) { return probeOf(at, Readiness).failureThreshold; }},
        {"readinessSuccessThreshold", [](At at) { return probeOf(at, Readiness).successThreshold; }},
        {"livenessProbe", [](At at) { return probeTarget(at, Liveness); }},
        {"livenessDelay", [](At at) { return probeOf(at, Liveness).initialDelay; }},
        {"livenessPeriod", [](At at) { return probeOf(at, Liveness).period; }},
        {"livenessFailureThreshold", [](At at) { return probeOf(at, Liveness).failureThreshold; }},
        {"startupProbe", [](At at) { return probeTarget(at, Startup); }},
        {"startupDelay", [](At at) { return probeOf(at, Startup).initialDelay; }},
        {"startupPeriod", [](At at) { return probeOf(at, Startup).period; }},
        {"startupFailureThreshold", [](At at) { return probeOf(at, Startup).failureThreshold; }},
        {"podRequest", [](At at) { return at.deployment().podTemplate->requests.of(at.resource()); }},
        {"capacity", [](At at) { return at.peak().capacity; }},
        {"nodes", [](At at) { return at.frame().nodes.size(); }},
        {"requestRate", [](At at) { return at.frame().requestsPerSecond; }},
        {"podsForLoad", podsForLoad},
        {"requestTime", [](At at) { return at.traffic().requestTime; }},
        {"endpointLag", [](At at) { return at.traffic().endpointLag; }},
    };
}

Readers readersOfTheStep()
{
    return {
        {"time", [](At at) { return at.frame().now; }},
        {"pods", [](At at) { return at.counts().existing(); }},
        {"pending", [](At at) { return at.counts().pending; }},
        {"starting", [](At at) { return at.counts().starting; }},
        {"ready", [](At at) { return at.counts().ready; }},
        {"available", [](At at) { return at.counts().available; }},
        {"terminating", [](At at) { return at.counts().terminating; }},
        {"serving", [](At at) { return serviceLevel(at.frame(), at.frame().focus).serving; }},
        {"queued", [](At at) { return at.trafficSoFar().queued; }},
        {"harmedSoFar", [](At at) { return at.trafficSoFar().totals.harmed(); }},
        {"restartsSoFar", restartsSoFar},
        {"failedCommandsSoFar", [](At at) { return std::ranges::count_if(at.past(), isFailedCommand); }},
        {"occupied", [](At at) { return overNodes(at, &NodeState::used); }},
        {"free", [](At at) { return overNodes(at, &NodeState::free); }},
        {"cause", gravestCause},
        {"replicaSets", [](At at) { return at.frame().focused().replicaSets.size(); }},
        {"history", revisionHistory},
        {"replicaSet", [](At at) { return at.replicaSet().name; }},
        {"version", [](At at) { return at.replicaSet().version.label; }},
        {"revision", [](At at) { return at.replicaSet().revision; }},
        {"desired", [](At at) { return at.replicaSet().desired; }},
        {"pod", [](At at) { return at.pod().name; }},
        {"podStatus", [](At at) { return podStatusText(at.pod(), at.frame().now); }},
        {"node", [](At at) { return at.frame().nodes[needed(at.pod().node, "the Pod has no node")].name(); }},
        {"feasibleNodes", [](At at) { return at.attempt().decision.feasibleNodes; }},
        {"score", [](At at) { return scoreOf(at, true); }},
        {"runnerUp", [](At at) { return at.frame().nodes[runnerUp(at.attempt())].name(); }},
        {"runnerUpScore", [](At at) { return scoreOf(at, false); }},
        {"decidingPlugin", decidingPlugin},
    };
}
// clang-format on

Readers readers()
{
    Readers all = readersOfTheRun();
    all.merge(readersOfSettings());
    all.merge(readersOfTheStep());
    return all;
}

} // namespace figures
} // namespace

FigureReading readFigure(const Figure& figure, const FigureSource& source)
{
    static const figures::Readers readers = figures::readers();
    return readers.at(figure.name)(source);
}

} // namespace rollscope::teaching
