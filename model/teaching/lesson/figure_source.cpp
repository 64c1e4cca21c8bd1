#include "model/teaching/lesson/figure_source.h"

#include "model/explanation/wording/words.h"
#include "model/input/read_settings.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/run_notes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace rollscope::teaching {
namespace {

template <typename Key, typename Kept, typename Make>
const Kept& cached(std::map<Key, Kept>& kept, const Key& key, Make make)
{
    const auto found = kept.find(key);
    return found != kept.end() ? found->second : kept.emplace(key, make()).first->second;
}

namespace figures {

using Source = const FigureSource&;

std::string fastestTrack(Source source)
{
    std::vector<std::pair<Duration, std::string>> times;
    for (int index = 0; index < source.story().trackCount(); ++index) {
        const PlayedTrack& track = source.story().track(index);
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
    const double busyMilliseconds = std::round(source.frame().requestsPerSecond *
                                               static_cast<double>(traffic.requestTime.count()));
    return std::ceil(busyMilliseconds / 1000 / slots);
}

int restartsSoFar(Source source)
{
    return static_cast<int>(std::ranges::count_if(source.past(), [&](const Event& event) {
        const auto* started = event.as<ContainerStarted>();
        return started != nullptr && started->isRestart &&
               deploymentOf(event, source.frame()) == source.frame().focus;
    }));
}

std::string revisionHistory(Source source)
{
    std::vector<int> revisions;
    revisions.reserve(source.frame().focused().replicaSets.size());
    for (const ReplicaSetId id : source.frame().focused().replicaSets) {
        revisions.push_back(source.frame().replicaSets[id].revision);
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
        sum += node.health == NodeHealth::Healthy ? (node.*amount)(resource) : 0;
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

using Readers = std::map<std::string_view, std::function<FigureReading(Source)>>;

// clang-format off
Readers readersOfTheRun()
{
    return {
        {"outcome", [](Source source) { return outcomeName(source.figures().outcome); }},
        {"duration", rolloutDuration},
        {"downtime", [](Source source) { return source.figures().downtime; }},
        {"noReady", [](Source source) { return source.figures().noReady; }},
        {"overlap", [](Source source) { return source.figures().overlap; }},
        {"fewestReady", [](Source source) { return source.figures().minReady; }},
        {"fewestServing", [](Source source) { return source.figures().minServing; }},
        {"peakPods", [](Source source) { return source.figures().peakPods; }},
        {"restarts", [](Source source) { return source.figures().restarts; }},
        {"pulls", [](Source source) { return eventsLike(source, isPull); }},
        {"failedCommands", [](Source source) { return eventsLike(source, isFailedCommand); }},
        {"fastest", fastestTrack},
        {"requests", [](Source source) { return source.requests().arrived; }},
        {"requestsFailed", [](Source source) { return source.requests().failed; }},
        {"requestsCut", [](Source source) { return source.requests().cut; }},
        {"requestsHarmed", [](Source source) { return source.requests().harmed(); }},
        {"requestsHung", [](Source source) { return source.costs().hungRequests; }},
        {"retries", [](Source source) { return source.requests().retries; }},
        {"serviceDowntime", [](Source source) { return source.figures().downtime; }},
        {"extraPods", [](Source source) { return source.costs().extraPods(); }},
        {"releaseTime", [](Source source) { return valueOrThrow(source.costs().timeToFinish, "the new version never takes over"); }},
        {"rollbackTime", rollbackTime},
        {"peakDemand", [](Source source) { return source.peak().peakDemand; }},
        {"peakOccupied", [](Source source) { return source.peak().peakOccupied; }},
        {"longestWait", [](Source source) { return waitsOf(source.trace()).longest; }},

        {"budgetSteady", [](Source source) { return source.budget().steady; }},
        {"budgetSurge", [](Source source) { return source.budget().surge; }},
        {"budgetTerminating", [](Source source) { return source.budget().terminating; }},
        {"budgetRecovery", [](Source source) { return source.budget().recovery(); }},
        {"budgetNeeded", [](Source source) { return source.budget().needed(); }},
        {"budgetNominal", [](Source source) { return roomOf(source).nominal; }},
        {"budgetSchedulable", [](Source source) { return roomOf(source).usable; }},
        {"verdict", [](Source source) { return verdictName(valueOrThrow(source.preflight().verdict(), "the cluster is made to fit, or something that is not simulated could change it")); }},
    };
}

Readers readersOfSettings()
{
    using enum ProbeKind;
    return {
        {"deployment", [](Source source) { return source.deployment().meta.name; }},
        {"trackName", [](Source source) { return source.trace().track().name; }},
        {"strategy", [](Source source) { return strategyName(source.deployment().strategy); }},
        {"replicas", [](Source source) { return source.deployment().replicas; }},
        {"maxSurge", [](Source source) { return source.rolling().bounds().surge; }},
        {"maxUnavailable", [](Source source) { return source.rolling().bounds().unavailable; }},
        {"maxSurgeWritten", [](Source source) { return source.rolling().maxSurge.text(); }},
        {"maxUnavailableWritten", [](Source source) { return source.rolling().maxUnavailable.text(); }},
        {"ceiling", [](Source source) { return source.rolling().bounds().ceiling(); }},
        {"floor", [](Source source) { return source.rolling().bounds().floor(); }},
        {"minReadySeconds", [](Source source) { return source.deployment().minReady; }},
        {"deadline", [](Source source) { return valueOrThrow(source.deployment().progressDeadline, "there is no deadline"); }},
        {"historyLimit", [](Source source) { return source.deployment().revisionHistoryLimit; }},
        {"image", [](Source source) { return source.podTemplate().mainContainer().image; }},
        {"fault", [](Source source) { return imageFaultNames[static_cast<std::size_t>(source.image().fault)]; }},
        {"pull", [](Source source) { return source.image().pull; }},
        {"start", [](Source source) { return source.image().start; }},
        {"warmUp", [](Source source) { return source.image().warmUp; }},
        {"drain", [](Source source) { return source.image().drain; }},
        {"preStop", [](Source source) { return source.podTemplate().mainContainer().preStop; }},
        {"grace", [](Source source) { return source.podTemplate().gracePeriod; }},
        {"readinessProbe", [](Source source) { return probeTarget(source, Readiness); }},
        {"readinessDelay", [](Source source) { return probeOf(source, Readiness).initialDelay; }},
        {"readinessPeriod", [](Source source) { return probeOf(source, Readiness).period; }},
        {"readinessFailureThreshold", [](Source source) { return probeOf(source, Readiness).failureThreshold; }},
        {"readinessSuccessThreshold", [](Source source) { return probeOf(source, Readiness).successThreshold; }},
        {"livenessProbe", [](Source source) { return probeTarget(source, Liveness); }},
        {"livenessDelay", [](Source source) { return probeOf(source, Liveness).initialDelay; }},
        {"livenessPeriod", [](Source source) { return probeOf(source, Liveness).period; }},
        {"livenessFailureThreshold", [](Source source) { return probeOf(source, Liveness).failureThreshold; }},
        {"startupProbe", [](Source source) { return probeTarget(source, Startup); }},
        {"startupDelay", [](Source source) { return probeOf(source, Startup).initialDelay; }},
        {"startupPeriod", [](Source source) { return probeOf(source, Startup).period; }},
        {"startupFailureThreshold", [](Source source) { return probeOf(source, Startup).failureThreshold; }},
        {"podRequest", [](Source source) { return source.deployment().podTemplate->requests.of(source.resource()); }},
        {"capacity", [](Source source) { return source.peak().capacity; }},
        {"nodes", [](Source source) { return source.frame().nodes.size(); }},
        {"requestRate", [](Source source) { return source.frame().requestsPerSecond; }},
        {"podsForLoad", podsForLoad},
        {"requestTime", [](Source source) { return source.traffic().requestTime; }},
        {"endpointLag", [](Source source) { return source.traffic().endpointLag; }},
    };
}

Readers readersOfTheStep()
{
    return {
        {"time", [](Source source) { return source.frame().now; }},
        {"pods", [](Source source) { return source.counts().existing(); }},
        {"pending", [](Source source) { return source.counts().pending; }},
        {"starting", [](Source source) { return source.counts().starting; }},
        {"ready", [](Source source) { return source.counts().ready; }},
        {"available", [](Source source) { return source.counts().available; }},
        {"terminating", [](Source source) { return source.counts().terminating; }},
        {"serving", [](Source source) { return serviceLevel(source.frame(), source.frame().focus).serving; }},
        {"queued", [](Source source) { return source.trafficSoFar().queued; }},
        {"harmedSoFar", [](Source source) { return source.trafficSoFar().totals.harmed(); }},
        {"restartsSoFar", restartsSoFar},
        {"failedCommandsSoFar", [](Source source) { return std::ranges::count_if(source.past(), isFailedCommand); }},
        {"occupied", [](Source source) { return overNodes(source, &NodeState::used); }},
        {"free", [](Source source) { return overNodes(source, &NodeState::free); }},
        {"cause", mostSeriousCause},
        {"replicaSets", [](Source source) { return source.frame().focused().replicaSets.size(); }},
        {"history", revisionHistory},
        {"replicaSet", [](Source source) { return source.replicaSet().name; }},
        {"version", [](Source source) { return source.replicaSet().version.label; }},
        {"revision", [](Source source) { return source.replicaSet().revision; }},
        {"desired", [](Source source) { return source.replicaSet().desired; }},
        {"pod", [](Source source) { return source.pod().name; }},
        {"podStatus", [](Source source) { return podStatusText(source.pod(), source.frame().now); }},
        {"node", [](Source source) { return source.frame().nodes[valueOrThrow(source.pod().node, "the Pod has no node")].name(); }},
        {"feasibleNodes", [](Source source) { return source.attempt().decision.feasibleNodes; }},
        {"score", [](Source source) { return scoreOf(source, true); }},
        {"runnerUp", [](Source source) { return source.frame().nodes[runnerUp(source.attempt())].name(); }},
        {"runnerUpScore", [](Source source) { return scoreOf(source, false); }},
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

FigureSource::FigureSource(const Story& story, const ResolvedPosition& resolved, std::string detail,
                           FigureCache& cache)
    : m_story(story), m_resolved(resolved), m_detail(std::move(detail)), m_cache(cache)
{
}

const TrackCosts& FigureSource::costs() const
{
    return cached(m_cache.costs, m_resolved.track, [&] { return costsOf(trace()); });
}

RequestTotals FigureSource::requests() const
{
    return valueOrThrow(trace().requests(), "there is no traffic");
}

const Preflight& FigureSource::preflight() const
{
    try {
        return cached(m_cache.preflights, m_resolved.track, [&] {
            return preflightOf(trace(), summary(), notesOf(m_story.scenario(), trace()),
                               m_cache.stop);
        });
    } catch (const InputError&) {
        throw NoFigure("the run is too large for a budget");
    }
}

std::string FigureSource::resource() const
{
    if (m_detail.empty()) {
        return scarcestResource(trace());
    }
    return m_detail == "gpu" ? std::string(gpuResource) : m_detail;
}

ResourcePeak FigureSource::peak() const
{
    const std::string name = resource();
    const auto found = std::ranges::find(summary().resources, name, &ResourcePeak::resource);
    if (found == summary().resources.end()) {
        throw NoFigure(fmt::format("the cluster has no {}", resourceNoun(name)));
    }
    return *found;
}

const Frame& FigureSource::frame() const
{
    return cached(m_cache.frames, std::pair(m_resolved.track, m_resolved.step), [&] {
        return m_story.frame(m_resolved.track, m_story.steps()[m_resolved.step].position);
    });
}

std::span<const Event> FigureSource::past() const
{
    const Position& position = m_story.steps()[m_resolved.step].position;
    return trace().events().first(position.played[static_cast<std::size_t>(m_resolved.track)]);
}

const Deployment& FigureSource::rolling() const
{
    if (deployment().strategy != Strategy::RollingUpdate) {
        throw NoFigure("Recreate has no maxSurge and no maxUnavailable");
    }
    return deployment();
}

PodCounts FigureSource::counts() const
{
    if (m_detail.empty()) {
        return frame().focused().counts;
    }
    PodCounts counts;
    for (const ReplicaSet* set : setsOfVersion()) {
        if (frame().replicaSets.contains(set->id)) {
            counts += frame().replicaSets[set->id].counts;
        }
    }
    return counts;
}

const PodTemplate& FigureSource::podTemplate() const
{
    return m_detail.empty() ? *deployment().podTemplate : *setsOfVersion().front()->podTemplate;
}

const ImageBehaviour& FigureSource::image() const
{
    return trace().track().image(podTemplate().mainContainer().image);
}

const TrafficSettings& FigureSource::traffic() const
{
    if (!trace().track().traffic) {
        throw NoFigure("there is no traffic");
    }
    return *trace().track().traffic;
}

TrafficMark FigureSource::trafficSoFar() const
{
    if (!trace().traffic()) {
        throw NoFigure("there is no traffic");
    }
    return trace().traffic()->markAt(frame().now);
}

const Pod& FigureSource::pod() const
{
    return frame().pods[valueOrThrow(podOf(event()), "this step is not about a Pod")];
}

const ReplicaSet& FigureSource::replicaSet() const
{
    const bool hasOwn = m_resolved.event && m_resolved.eventTrack == m_resolved.track;
    const auto own = hasOwn ? replicaSetOf(event(), frame()) : std::nullopt;
    return frame().replicaSets[valueOrThrow(own ? own : frame().focused().current,
                                            "the new template has no ReplicaSet yet")];
}

Attempt FigureSource::attempt() const
{
    const PodId id = pod().id;
    for (std::size_t left = past().size(); left > 0;) {
        const Event& earlier = trace().events()[--left];
        const auto* bound = earlier.as<PodBound>();
        if ((bound || earlier.as<PodUnschedulable>()) && podOf(earlier) == id) {
            const Frame before = trace().frameBefore(earlier.id);
            return explainAttempt(before, before.pods[id], bound ? bound->firstNode : NodeId{});
        }
    }
    throw NoFigure("the scheduler has not tried this Pod in the run");
}

/// Reads the last frame, in which all ReplicaSets have been created.
std::vector<const ReplicaSet*> FigureSource::setsOfVersion() const
{
    std::vector<const ReplicaSet*> sets;
    for (const ReplicaSet& set : trace().lastFrame().replicaSets) {
        if (set.version.label == m_detail) {
            sets.push_back(&set);
        }
    }
    if (sets.empty()) {
        throw NoFigure(fmt::format("there is no version {}", m_detail));
    }
    return sets;
}

const Event& FigureSource::event() const
{
    if (!m_resolved.event || m_resolved.eventTrack != m_resolved.track) {
        throw NoFigure("this step is not about a Pod");
    }
    return trace()[*m_resolved.event];
}

FigureReading readFigure(const LessonFigure& figure, const FigureSource& source)
{
    static const figures::Readers readers = figures::readers();
    return readers.at(figure.name)(source);
}

} // namespace rollscope::teaching
