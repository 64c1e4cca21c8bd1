#include "model/editing/pitfalls.h"

#include "model/editing/knobs.h"
#include "model/input/combined_input.h"
#include "model/input/read_settings.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/traffic/request_flow.h"
#include "model/simulation/analysis/deadline.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/summary.h"
#include "model/simulation/analysis/sweep.h"
#include "model/simulation/engine/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace rollscope::editing {
namespace {

constexpr double assumedRequestsPerSecond = 10;
constexpr Duration assumedEndpointLag = 2s;
/// What all the comparisons of one run may cost together, counted in events.
constexpr double comparisonWorkLimit = 60'000;

/// What a run shows of one workload that it releases.
struct ReleasedWorkload {
    const Trace* trace = nullptr;
    WorkloadId id{};
    std::shared_ptr<const WorkloadObject> before; ///< null if the run creates it
    std::set<FindingKind> findingKinds;           ///< at the end
    bool isKilledByLiveness = false;
    std::optional<Duration> overduePause;

    const Track& track() const { return trace->track(); }
    const Frame& frame() const { return trace->lastFrame(); }
    const Workload& state() const { return frame().workloads[id]; }
    const WorkloadObject& workload() const { return *state().object; }
    const PodTemplate& podTemplate() const { return *workload().podTemplate; }
};

bool isLivenessKill(const ContainerExit& exit)
{
    return exit.failedProbe == ProbeKind::Liveness;
}

std::vector<ReleasedWorkload> releasedWorkloads(const Trace& trace)
{
    const Frame& first = trace.firstFrame();
    const Frame& last = trace.lastFrame();
    std::map<WorkloadId, ReleasedWorkload> byId;
    std::set<WorkloadId> changed;
    for (const Event& event : trace.events()) {
        const auto* written = event.as<WorkloadWritten>();
        const auto* exited = event.as<ContainerExited>();
        if (written != nullptr && (written->templateChanged || !written->previous)) {
            changed.insert(written->workload);
        } else if (exited != nullptr && isLivenessKill(*exited->exit)) {
            if (const Revision* owner = last.ownerOf(last.pods[exited->pod])) {
                byId[owner->owner].isKilledByLiveness = true;
            }
        }
    }
    for (const Finding& finding : diagnose(last).findings) {
        if (finding.workload) {
            byId[*finding.workload].findingKinds.insert(finding.kind);
        }
    }
    for (const auto& [id, pause] : stallsPastDeadline(trace)) {
        byId[id].overduePause = pause;
    }
    std::vector<ReleasedWorkload> released;
    for (const WorkloadId id : changed) {
        if (last.workloads[id].desired() > 0) {
            ReleasedWorkload& each = released.emplace_back(byId[id]);
            each.trace = &trace;
            each.id = id;
            each.before = first.workloads.contains(id) ? first.workloads[id].object : nullptr;
        }
    }
    std::ranges::stable_partition(
        released, [&](const ReleasedWorkload& each) { return each.id == last.focus; });
    return released;
}

const Service* serviceSelecting(std::span<const Object> objects, const PodTemplate& podTemplate)
{
    for (const Object& object : objects) {
        const auto* service = std::get_if<std::shared_ptr<const Service>>(&object);
        if (service != nullptr && serviceSelects(**service, podTemplate)) {
            return service->get();
        }
    }
    return nullptr;
}

/// Where the first container listens, as far as the manifests say.
int portToProbe(const ReleasedWorkload& released)
{
    constexpr int usualPort = 8080;
    const Container& main = released.podTemplate().mainContainer();
    if (const std::vector<int>& stated = released.track().image(main.image).ports;
        !stated.empty()) {
        return stated.front();
    }
    if (!main.ports.empty()) {
        return main.ports.front().number;
    }
    const Service* service =
        serviceSelecting(released.frame().objects.ofKind<Service>(), released.podTemplate());
    const int* target = service != nullptr && !service->ports.empty()
                            ? std::get_if<int>(&requestPortsOf(*service).front()->targetPort)
                            : nullptr;
    return target != nullptr ? *target : usualPort;
}

/// The containers that a request passes through, by their position in the Pod.
std::vector<int> containersServing(const ReleasedWorkload& released)
{
    const Frame& frame = released.frame();
    if (const std::optional<RevisionId> current = released.state().current;
        current && !frame.revisions[*current].pods.empty()) {
        const Pod& pod = frame.pods[frame.revisions[*current].pods.front()];
        return requestPath(frame, pod, serviceOf(frame, pod));
    }
    return {released.podTemplate().mainContainerIndex()};
}

// Detection. Each returns whether the workload has the problem, and fills in its details.

void addTraffic(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const std::optional<TrafficSettings>& traffic = released.track().traffic;
    if (!traffic || traffic->requestsPerSecond == 0) {
        pitfall.setup.requestsPerSecond = assumedRequestsPerSecond;
    }
}

void addRolloutCommand(const ReleasedWorkload& released, Pitfall& pitfall, std::string_view verb)
{
    const Metadata& meta = released.workload().meta;
    const std::string line = fmt::format("kubectl rollout {} deployment/{}{}", verb, meta.name,
                                         namespaceFlag(meta.namespaceName));
    const std::vector<ScriptEntry>& script = released.track().script;
    const Time last =
        std::max(released.trace->events().back().at, script.empty() ? Time(0s) : script.back().at);
    pitfall.setup.command = ScriptEntry{last + 5s, KubectlLine{line}};
}

bool isUnprobed(const Container& container)
{
    return !container.readinessProbe && !container.startupProbe;
}

bool hasNoPreStop(const Container& container)
{
    return !container.tree.at({"lifecycle", "preStop"}).isSet();
}

/// Whether it has no preStop hook, or only a sleep that ends before a stated endpoint lag does.
bool lacksSleep(const Container& container, const Pitfall& pitfall)
{
    return hasNoPreStop(container) ||
           (!pitfall.setup.endpointLag && container.preStop < pitfall.endpointLag &&
            container.tree.at({"lifecycle", "preStop", "sleep"}).isSet());
}

bool detectNoReadinessProbe(const ReleasedWorkload& released, Pitfall& pitfall)
{
    addTraffic(released, pitfall);
    return isUnprobed(released.podTemplate().mainContainer()) && pitfall.start > 0s &&
           takesRequests(released.frame(), released.workload());
}

bool detectNoReadinessGate(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const Track& track = released.track();
    if (!track.traffic || !track.traffic->registersLate()) {
        return false;
    }
    addTraffic(released, pitfall);
    pitfall.registration = track.traffic->registrationTime();
    pitfall.endpointLag = track.traffic->endpointLag;
    const auto tied = std::ranges::find_if(
        track.gates, [](const auto& entry) { return entry.second.followsRegistration; });
    pitfall.setup.addsGate = tied == track.gates.end();
    pitfall.gate = pitfall.setup.addsGate ? "example.com/registered" : tied->first;
    // A gate that the scenario does not describe may be the load balancer's, and has its own note.
    const auto isDescribed = [&](const std::string& gate) { return track.gates.contains(gate); };
    return std::ranges::all_of(released.podTemplate().readinessGates, isDescribed) &&
           track.gateDelay(released.podTemplate()) <
               pitfall.registration - pitfall.endpointLag - released.workload().minReady &&
           takesRequests(released.frame(), released.workload());
}

bool detectNoPreStop(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const std::optional<TrafficSettings>& traffic = released.track().traffic;
    if (traffic && traffic->tree["endpointLagSeconds"].isSet()) {
        pitfall.endpointLag = traffic->endpointLag;
    } else {
        pitfall.endpointLag = pitfall.setup.endpointLag.emplace(assumedEndpointLag);
    }
    addTraffic(released, pitfall);
    pitfall.containers.clear();
    for (const int index : containersServing(released)) {
        // A sidecar is stopped only after the other containers have exited.
        const Container& each = released.podTemplate().containers[index];
        if (each.role == Container::Role::Main && lacksSleep(each, pitfall)) {
            pitfall.containers.push_back(each.name);
        }
    }
    return !pitfall.containers.empty() && pitfall.endpointLag > 0s &&
           takesRequests(released.frame(), released.workload());
}

bool detectNeededContainerStopsFirst(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const Container& main = released.podTemplate().mainContainer();
    const ImageBehaviour& image = released.track().image(main.image);
    const Duration requestTime = released.track().traffic.value_or(TrafficSettings()).requestTime;
    const Duration lastUse = image.preStopOf(main) + std::min(image.drain, requestTime);
    pitfall.containers.clear();
    const std::vector<Container>& containers = released.podTemplate().containers;
    const auto isNeeded = [&](const Container& needed) {
        return &needed != &main && std::ranges::any_of(containersServing(released), [&](int index) {
            return std::ranges::count(released.track().image(containers[index].image).needs,
                                      needed.name) > 0;
        });
    };
    for (const Container& each : containers) {
        const ImageBehaviour& own = released.track().image(each.image);
        if (each.role == Container::Role::Main && isNeeded(each) &&
            own.preStopOf(each) + own.drain < lastUse) {
            pitfall.containers.push_back(each.name);
        }
    }
    addTraffic(released, pitfall);
    pitfall.neededFor = image.preStopOf(main) + image.drain;
    // It also covers a preStop hook that is advised, so that the two fixes agree.
    if (Pitfall hook = pitfall; hasNoPreStop(main) && detectNoPreStop(released, hook)) {
        pitfall.endpointLag = hook.endpointLag;
    }
    return !pitfall.containers.empty();
}

bool detectNoRoomToSurge(const ReleasedWorkload& released, Pitfall& /*pitfall*/)
{
    const std::set<FindingKind>& findingKinds = released.findingKinds;
    const Workload& state = released.state();
    const bool hasOldPods = std::ranges::any_of(state.revisions, [&](RevisionId id) {
        return id != state.current && released.frame().revisions[id].counts.ready > 0;
    });
    return released.workload().bounds().surge > 0 && hasOldPods &&
           (findingKinds.contains(FindingKind::InsufficientResources) ||
            findingKinds.contains(FindingKind::PlacementRules) ||
            findingKinds.contains(FindingKind::OverQuota));
}

bool detectLivenessKillsStart(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const std::optional<Probe>& probe = released.podTemplate().mainContainer().livenessProbe;
    return released.isKilledByLiveness && probe &&
           pitfall.start > probe->initialDelay + (probe->failureThreshold - 1) * probe->period;
}

bool detectShortGracePeriod(const ReleasedWorkload& released, Pitfall& pitfall)
{
    // The new period also covers a preStop hook that is advised, so that the two fixes agree.
    if (Pitfall hook = pitfall; detectNoPreStop(released, hook)) {
        pitfall.endpointLag = hook.endpointLag;
    }
    return released.podTemplate().gracePeriod < pitfall.stop;
}

bool detectSingleWriterVolume(const ReleasedWorkload& released, Pitfall& pitfall)
{
    const Track& track = released.track();
    // On a generated cluster of one node, the volume would never have to move, so add a node.
    pitfall.setup.addsNode = track.nodesAreGenerated && track.nodes.size() == 1;
    const bool hasOtherNodes = pitfall.setup.addsNode || track.nodes.size() > 1;
    const auto hasOneWriter = [&](const std::string& name) {
        const auto* claim =
            released.frame().find<VolumeClaim>(name, released.workload().meta.namespaceName);
        return claim != nullptr &&
               (claim->access == VolumeClaim::Access::OnePod ||
                (claim->access == VolumeClaim::Access::OneNode && hasOtherNodes));
    };
    return released.workload().rollingUpdate() && released.workload().bounds().floor() > 0 &&
           std::ranges::any_of(released.podTemplate().claims, hasOneWriter);
}

bool detectNoHistory(const ReleasedWorkload& released, Pitfall& pitfall)
{
    addRolloutCommand(released, pitfall, "undo");
    return released.workload().revisionHistoryLimit == 0;
}

bool detectShortDeadline(const ReleasedWorkload& released, Pitfall& pitfall)
{
    pitfall.raisedDeadline =
        raisedDeadline(released.workload(), released.overduePause.value_or(0s));
    // After an undo, the release was at fault, not the deadline.
    return pitfall.raisedDeadline && released.state().rolledOut &&
           released.frame().revisions[*released.state().current].formerNumbers.empty();
}

// The fixes. Each is given every version of the workload, and changes those that need it.

Duration preStopSleep(Duration endpointLag)
{
    return endpointLag > 0s ? std::chrono::ceil<std::chrono::seconds>(endpointLag) + 3s : 0s;
}

KnobSetting gracePeriodSetting(Duration stop)
{
    return {{"spec", "template", "spec", "terminationGracePeriodSeconds"},
            Value::number(std::ceil(toSeconds(stop + 5s)))};
}

Value probeFor(const Pitfall& pitfall, const Container& container, ProbeKind kind)
{
    const Value probe = newProbe(container, kind);
    const bool copiesAnother = container.livenessProbe || !isUnprobed(container);
    return copiesAnother ? probe : probe.withAt({"httpGet", "port"}, Value::number(pitfall.port));
}

KnobSettings addReadinessProbe(const Pitfall& pitfall, const WorkloadObject& version)
{
    const Container& container = version.podTemplate->mainContainer();
    if (!isUnprobed(container)) {
        return {};
    }
    return {{probePath(ProbeKind::Readiness), probeFor(pitfall, container, ProbeKind::Readiness)}};
}

KnobSettings addReadinessGate(const Pitfall& pitfall, const WorkloadObject& version)
{
    if (std::ranges::count(version.podTemplate->readinessGates, pitfall.gate) > 0) {
        return {};
    }
    const auto written = version.podTemplate->tree.at({"spec", "readinessGates"}).items();
    std::vector<Value> gates(written.begin(), written.end());
    gates.push_back(mapOf({{"conditionType", Value::string(pitfall.gate)}}));
    return {{{"spec", "template", "spec", "readinessGates"}, Value::list(std::move(gates))}};
}

/// Gives the pitfall's containers a preStop sleep, and the Pod a grace period that covers `stop`.
KnobSettings sleepSettings(const Pitfall& pitfall, const PodTemplate& podTemplate, Duration sleep,
                           Duration stop)
{
    KnobSettings settings;
    for (int index = podTemplate.mainContainerIndex(); index < std::ssize(podTemplate.containers);
         ++index) {
        const Container& container = podTemplate.containers[index];
        const bool keepsItsHook =
            pitfall.kind == Pitfall::Kind::NoPreStop && !lacksSleep(container, pitfall);
        if (!keepsItsHook && std::ranges::count(pitfall.containers, container.name) > 0) {
            settings.push_back(
                {{"spec", "template", "spec", "containers",
                  index - podTemplate.mainContainerIndex(), "lifecycle", "preStop"},
                 Value().withAt({"sleep", "seconds"}, Value::number(toSeconds(sleep)))});
        }
    }
    if (!settings.empty() && podTemplate.gracePeriod < stop) {
        settings.push_back(gracePeriodSetting(stop));
    }
    return settings;
}

KnobSettings addPreStop(const Pitfall& pitfall, const WorkloadObject& version)
{
    const Duration sleep = preStopSleep(pitfall.endpointLag);
    return sleepSettings(pitfall, *version.podTemplate, sleep, sleep + pitfall.stop);
}

KnobSettings stopNeededContainersLast(const Pitfall& pitfall, const WorkloadObject& version)
{
    const Duration sleep = std::chrono::ceil<std::chrono::seconds>(
        preStopSleep(pitfall.endpointLag) + pitfall.neededFor);
    return sleepSettings(pitfall, *version.podTemplate, sleep, sleep);
}

KnobSettings removeSurge(const Pitfall& /*pitfall*/, const WorkloadObject& version)
{
    const Bounds bounds{.unavailable = std::max(version.bounds().unavailable, 1)};
    return {{{"spec", "strategy"}, boundsPatch(bounds).at({"spec", "strategy"})}};
}

/// The probe allows twice the start time.
KnobSettings addStartupProbe(const Pitfall& pitfall, const WorkloadObject& version)
{
    const double tries = std::ceil(2 * toSeconds(pitfall.start) / toSeconds(Probe().period));
    return {{probePath(ProbeKind::Startup),
             probeFor(pitfall, version.podTemplate->mainContainer(), ProbeKind::Startup)
                 .with("failureThreshold", Value::number(tries + 1))}};
}

KnobSettings raiseGracePeriod(const Pitfall& pitfall, const WorkloadObject& version)
{
    if (version.podTemplate->gracePeriod >= pitfall.stop) {
        return {};
    }
    return {gracePeriodSetting(preStopSleep(pitfall.endpointLag) + pitfall.stop)};
}

KnobSettings useRecreate(const Pitfall& /*pitfall*/, const WorkloadObject& /*version*/)
{
    return {{{"spec", "strategy"}, Value().with("type", Value::string("Recreate"))}};
}

KnobSettings keepHistory(const Pitfall& /*pitfall*/, const WorkloadObject& /*version*/)
{
    return {{{"spec", "revisionHistoryLimit"}, Value::number(Deployment().revisionHistoryLimit)}};
}

// Measures of the harm to the focus workload in a run.

std::int64_t failedRequests(const Trace& trace)
{
    return trace.requests().value_or(RequestTotals()).failed;
}

std::int64_t cutRequests(const Trace& trace)
{
    return trace.requests().value_or(RequestTotals()).interrupted;
}

std::int64_t neverCompletes(const Trace& trace)
{
    return trace.lastFrame().focused().rolledOut ? 0 : 1;
}

std::int64_t passesDeadline(const Trace& trace)
{
    return stallsPastDeadline(trace).contains(trace.lastFrame().focus) ? 1 : 0;
}

std::int64_t exitsOfFocus(const Trace& trace, bool (*counts)(const ContainerExit&))
{
    const Frame& last = trace.lastFrame();
    return std::ranges::count_if(trace.events(), [&](const Event& event) {
        const auto* exited = event.as<ContainerExited>();
        return exited && belongsTo(last, last.pods[exited->pod], last.focus) &&
               counts(*exited->exit);
    });
}

std::int64_t livenessKills(const Trace& trace)
{
    return exitsOfFocus(trace, isLivenessKill);
}

std::int64_t killsAfterGracePeriod(const Trace& trace)
{
    return exitsOfFocus(trace, [](const ContainerExit& exit) {
        return exit.cause == ExitCause::Killed && !exit.failedProbe;
    });
}

std::int64_t refusedUndos(const Trace& trace)
{
    return std::ranges::count_if(trace.events(), [](const Event& event) {
        const auto* ran = event.as<CommandRan>();
        return ran && ran->command->kind == CommandKind::RolloutUndo && !ran->command->ok;
    });
}

struct PitfallRule {
    const char* trackName = ""; ///< of the track with the fix
    ViewKind view = ViewKind::Pods;
    bool (*detect)(const ReleasedWorkload&, Pitfall&) = nullptr;
    KnobSettings (*fix)(const Pitfall&,
                        const WorkloadObject&) = nullptr; ///< other than the deadline
    std::int64_t (*harm)(const Trace&) = nullptr;
    /// The harm may have another cause, so the advice is dropped if the fix does not reduce it.
    bool mustHelp = false;
};

const PitfallRule& pitfallRule(Pitfall::Kind kind)
{
    // In the order of Pitfall::Kind. The last kind follows from the others, and has no rule.
    static constexpr std::array<PitfallRule, 10> rules{{
        {"With a readiness probe", ViewKind::Traffic, detectNoReadinessProbe, addReadinessProbe,
         failedRequests},
        {"With a readiness gate", ViewKind::Traffic, detectNoReadinessGate, addReadinessGate,
         failedRequests, true},
        {"With a preStop hook", ViewKind::Traffic, detectNoPreStop, addPreStop, failedRequests},
        {"Stopping in order", ViewKind::Traffic, detectNeededContainerStopsFirst,
         stopNeededContainersLast, cutRequests, true},
        {"Without surge", ViewKind::Pods, detectNoRoomToSurge, removeSurge, neverCompletes, true},
        {"With a startup probe", ViewKind::Pods, detectLivenessKillsStart, addStartupProbe,
         livenessKills},
        {"With a longer grace period", ViewKind::Pods, detectShortGracePeriod, raiseGracePeriod,
         killsAfterGracePeriod},
        {"Recreate", ViewKind::Pods, detectSingleWriterVolume, useRecreate, neverCompletes, true},
        {"With history", ViewKind::History, detectNoHistory, keepHistory, refusedUndos},
        {"With a longer deadline", ViewKind::Pods, detectShortDeadline, nullptr, passesDeadline},
    }};
    return rules.at(static_cast<std::size_t>(kind));
}

KnobSettings fixSettings(const Pitfall& pitfall, const WorkloadObject& version)
{
    const PitfallRule& rule = pitfallRule(pitfall.kind);
    KnobSettings settings = rule.fix != nullptr ? rule.fix(pitfall, version) : KnobSettings();
    if (pitfall.raisedDeadline) {
        settings.push_back({{"spec", "progressDeadlineSeconds"},
                            Value::number(toSeconds(*pitfall.raisedDeadline))});
    }
    return settings;
}

/// Null if the API server would refuse it.
template <typename Kind>
std::shared_ptr<const Kind> objectFromTree(const Value& tree)
{
    Problems reportedAlready;
    const std::optional<Object> object = readObject(tree, reportedAlready);
    return object ? std::get<std::shared_ptr<const Kind>>(*object) : nullptr;
}

Value treeWithFix(const Pitfall& pitfall, Value tree)
{
    if (const auto version = objectFromTree<Deployment>(tree)) {
        for (const KnobSetting& setting : fixSettings(pitfall, *version)) {
            tree = withValueAt(tree, setting.path, setting.value);
        }
    }
    return tree;
}

std::shared_ptr<const WorkloadObject>
workloadWithFix(const Pitfall& pitfall, const std::shared_ptr<const WorkloadObject>& version)
{
    const auto fixed = objectFromTree<Deployment>(treeWithFix(pitfall, version->tree));
    if (!fixed) {
        return version;
    }
    auto scaledAlike = fixed->copy();
    scaledAlike->unscaledTree = version->unscaledTree;
    return scaledAlike;
}

// The comparison.

/// Requests go to the first Service, so one that selects the focus is put first.
void sendTrafficToFocus(Track& track)
{
    const WorkloadObject& focus = *track.focus;
    if (const Service* own = serviceSelecting(track.objects, *focus.podTemplate)) {
        std::ranges::stable_partition(
            track.objects, [&](const Object& object) { return &metadataOf(object) == &own->meta; });
        return;
    }
    const Value headless = mapOf(
        {{"apiVersion", Value::string("v1")},
         {"kind", Value::string("Service")},
         {"metadata", mapOf({{"name", Value::string("rollscope-requests")},
                             {"namespace", Value::string(focus.meta.namespaceName)}})},
         {"spec", mapOf({{"clusterIP", Value::string("None")},
                         {"selector", focus.tree.at({"spec", "selector", "matchLabels"})}})}});
    if (const auto service = objectFromTree<Service>(headless)) {
        track.objects.insert(track.objects.begin(), service);
    }
}

Track trackAsWritten(const ReleasedWorkload& released, const Pitfall& pitfall)
{
    const Pitfall::Setup& setup = pitfall.setup;
    Track track = released.track();
    track.focus = released.before;
    if (setup.requestsPerSecond || track.traffic) {
        TrafficSettings traffic = track.traffic.value_or(TrafficSettings());
        traffic.requestsPerSecond = setup.requestsPerSecond.value_or(traffic.requestsPerSecond);
        traffic.endpointLag = setup.endpointLag.value_or(traffic.endpointLag);
        track.traffic = traffic;
        sendTrafficToFocus(track);
    }
    if (setup.addsGate) {
        track.gates[pitfall.gate] = {pitfall.registration, true};
    }
    if (setup.addsNode) {
        Node second = *track.nodes.front();
        second.meta.name += "-b";
        second.meta.labels[std::string(hostnameLabel)] = second.meta.name;
        track.nodes.push_back(std::make_shared<const Node>(std::move(second)));
    }
    if (setup.command) {
        track.script.push_back(*setup.command);
    }
    return track;
}

Track trackWithFix(Track track, const Pitfall& pitfall)
{
    for (Value* tree : appliedVersions(track.files, *track.focus)) {
        *tree = treeWithFix(pitfall, *tree);
    }
    const auto fixed = workloadWithFix(pitfall, track.focus);
    return withFocusReplaced(std::move(track), fixed);
}

/// An estimate of the work of a comparison, in events, based on the original run.
double comparisonCost(const ReleasedWorkload& released, const Pitfall& pitfall)
{
    constexpr double eventsPerPod = 10;
    constexpr double eventsPerAppliedObject = 100;
    constexpr double stepsPerEvent = 20; // requests, or nodes that the scheduler looks at
    const Frame& frame = released.frame();
    const auto pods = static_cast<double>(frame.pods.size());
    const auto nodes = static_cast<double>(frame.nodes.size());
    const Bounds bounds = pitfall.fixed->bounds();
    const int rounds = bounds.replicas / std::max(bounds.surge + bounds.unavailable, 1) + 1;
    const double seconds =
        toSeconds(released.trace->end() + rounds * (pitfall.start + pitfall.stop));
    const double rate = pitfall.setup.requestsPerSecond.value_or(frame.simulator.requestsPerSecond);
    const double requests = seconds * (rate > mostSinglePerSecond ? 2 * bounds.replicas : rate);
    auto events = static_cast<double>(released.trace->events().size() + frame.objects.size());
    for (const auto& [name, trees] : released.track().files) {
        events += eventsPerAppliedObject * static_cast<double>(trees.size());
    }
    return 2 * (events + nodes + eventsPerPod * pods + (requests + nodes * pods) / stepsPerEvent);
}

/// Simulates the release as written and with the fix, and again with a longer deadline if the fixed
/// one exceeds it. Returns false if the advice should be dropped because the fix does not help.
bool compareRuns(const ReleasedWorkload& released, Pitfall& pitfall, const std::stop_token& stop)
{
    const PitfallRule& rule = pitfallRule(pitfall.kind);
    const auto track = std::make_shared<const Track>(trackAsWritten(released, pitfall));
    const auto playFixed = [&] {
        return simulate(std::make_shared<const Track>(trackWithFix(*track, pitfall)), stop);
    };
    const std::int64_t harm = rule.harm(simulate(track, stop));
    Trace fixed = playFixed();
    if (const auto pauses = stallsPastDeadline(fixed); pauses.contains(fixed.lastFrame().focus)) {
        pitfall.raisedDeadline =
            raisedDeadline(*pitfall.workload, pauses.at(fixed.lastFrame().focus));
        fixed = playFixed();
    }
    const Figures figures = summarize(fixed).figures;
    if (rule.harm(fixed) >= harm || !figures.duration || figures.downAtEnd ||
        passesDeadline(fixed) > 0) {
        return !rule.mustHelp;
    }
    pitfall.comparison = {harm, rule.harm(fixed), *figures.duration,
                          track->traffic ? track->traffic->requestsPerSecond : 0};
    const Service* service = entryService(released.trace->firstFrame());
    pitfall.canBeShown = released.id == released.frame().focus &&
                         (rule.view != ViewKind::Traffic || service == nullptr ||
                          serviceSelects(*service, *released.before->podTemplate));
    return true;
}

std::optional<Pitfall> detectPitfall(Pitfall::Kind kind, const ReleasedWorkload& released)
{
    const Track& track = released.track();
    const Container& main = released.podTemplate().mainContainer();
    Pitfall pitfall{.kind = kind,
                    .workload = released.state().object,
                    .containers = {main.name},
                    .start = track.image(main.image).startOf(main),
                    .stop = shutdownTime(track, released.podTemplate())};
    if (released.before) {
        pitfall.stop = std::max(pitfall.stop, shutdownTime(track, *released.before->podTemplate));
    }
    if (!pitfallRule(kind).detect(released, pitfall)) {
        return std::nullopt;
    }
    pitfall.port = portToProbe(released);
    pitfall.fixed = workloadWithFix(pitfall, pitfall.workload);
    // If only the new Pods stop badly, it takes one more rollout to show it.
    const bool isAboutStopping =
        kind == Pitfall::Kind::NoPreStop || kind == Pitfall::Kind::ShortGracePeriod;
    if (isAboutStopping && released.before && fixSettings(pitfall, *released.before).empty()) {
        addRolloutCommand(released, pitfall, "restart");
    }
    return pitfall;
}

std::optional<Duration> estimatedDeadline(const ReleasedWorkload& released,
                                          const WorkloadObject& fixed)
{
    return raisedDeadline(fixed,
                          estimatedStall(released.track(), fixed, fixed.bounds().surge == 0));
}

/// Detects a pitfall, and compares its two runs if that much work is left.
std::optional<Pitfall> findPitfall(Pitfall::Kind kind, const ReleasedWorkload& released,
                                   double& workLeft, const std::stop_token& stop)
{
    std::optional<Pitfall> pitfall = detectPitfall(kind, released);
    if (!pitfall) {
        return std::nullopt;
    }
    if (const double cost = comparisonCost(released, *pitfall);
        released.before && cost <= workLeft) {
        workLeft -= cost;
        try {
            if (!compareRuns(released, *pitfall, stop)) {
                return std::nullopt;
            }
        } catch (const InputError&) {
            workLeft = 0; // it exceeded a run's limit, so the estimate was far too low
        }
    }
    if (!pitfall->comparison && !pitfall->raisedDeadline) {
        pitfall->raisedDeadline = estimatedDeadline(released, *pitfall->fixed);
    }
    return pitfall;
}

/// Checks the deadline with all the fixes applied: without surge, a longer grace period delays each
/// new Pod.
std::optional<Pitfall> deadlineAfterAllFixes(const ReleasedWorkload& released,
                                             std::span<const Pitfall> pitfalls)
{
    if (pitfalls.size() < 2) {
        return std::nullopt;
    }
    std::shared_ptr<const WorkloadObject> fixed = released.state().object;
    for (const Pitfall& pitfall : pitfalls) {
        fixed = workloadWithFix(pitfall, fixed);
    }
    const std::optional<Duration> deadline = estimatedDeadline(released, *fixed);
    if (deadline <= std::ranges::max(pitfalls, {}, &Pitfall::raisedDeadline).raisedDeadline) {
        return std::nullopt;
    }
    return Pitfall{.kind = Pitfall::Kind::ShortDeadlineAfterFixes,
                   .workload = released.state().object,
                   .fixed = fixed,
                   .raisedDeadline = deadline};
}

} // namespace

bool takesRequests(const Frame& frame, const WorkloadObject& workload)
{
    const PodTemplate& podTemplate = *workload.podTemplate;
    const auto declaresAnyPort = [](const Container& each) {
        return each.role != Container::Role::Init && !each.ports.empty();
    };
    return std::ranges::any_of(podTemplate.containers, declaresAnyPort) ||
           !frame.objects.servicesSelecting(podTemplate).empty();
}

std::vector<Pitfall> pitfallsOf(const Trace& trace, const std::stop_token& stop)
{
    std::vector<Pitfall> pitfalls;
    double workLeft = comparisonWorkLimit;
    for (const ReleasedWorkload& released : releasedWorkloads(trace)) {
        const std::size_t first = pitfalls.size();
        for (int kind = 0; kind <= static_cast<int>(Pitfall::Kind::ShortDeadline); ++kind) {
            if (auto pitfall = findPitfall(Pitfall::Kind{kind}, released, workLeft, stop)) {
                pitfalls.push_back(std::move(*pitfall));
            }
        }
        if (auto pitfall = deadlineAfterAllFixes(released, std::span(pitfalls).subspan(first))) {
            pitfalls.push_back(std::move(*pitfall));
        }
    }
    return pitfalls;
}

Document withComparisonTracks(const Document& document, const Pitfall& pitfall)
{
    const Value first = valueAt(scenarioKeys(document), ValuePath{"tracks", std::size_t{0}});
    const Value alone = first.with("name", Value::string(std::string(defaultTrackName)));
    Document result = withScenarioValue(document, {"tracks"}, Value::list({alone}));
    const Pitfall::Setup& setup = pitfall.setup;
    if (setup.requestsPerSecond) {
        result = Knobs(result).turned(Knob::RequestRate, {}, {*setup.requestsPerSecond});
    }
    if (setup.endpointLag) {
        result = Knobs(result).turned(Knob::EndpointLag, {}, {toSeconds(*setup.endpointLag)});
    }
    if (setup.addsGate) {
        const ValuePath gates = first["gates"].isSet()
                                    ? ValuePath{"tracks", std::size_t{0}, "gates"}
                                    : ValuePath{"gates"};
        result = withScenarioValue(result, joined(gates, {pitfall.gate}),
                                   Value::string(std::string(registeredGate)));
    }
    if (setup.addsNode) {
        result = Knobs(result).turned(Knob::Nodes, {}, {2});
    }
    if (setup.command) {
        result = withScriptEntry(result, {}, *setup.command);
    }
    return Knobs(withTrackAdded(result, pitfallRule(pitfall.kind).trackName, 0))
        .withWorkloadSettings(1, [&](const KnobInputs& subject) {
            return fixSettings(pitfall, *subject.track.focus);
        });
}

ViewKind viewOf(const Pitfall& pitfall)
{
    return pitfallRule(pitfall.kind).view;
}

} // namespace rollscope::editing
