#include "model/editing/pitfall_rules.h"

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/simulation/analysis/deadline.h"
#include "model/simulation/analysis/summary.h"
#include "model/simulation/analysis/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rollscope::editing {
namespace {

constexpr double assumedRequestsPerSecond = 10;
constexpr Duration assumedEndpointLag = 2s;

bool isLivenessKill(const ContainerExit& exit)
{
    return exit.failedProbe == ProbeKind::Liveness;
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

/// Whether a container other than the first is in the `needs` of one that requests pass through.
bool isNeededContainer(const ReleasedWorkload& released, const Container& needed)
{
    const std::vector<Container>& containers = released.podTemplate().containers;
    return &needed != &released.podTemplate().mainContainer() &&
           std::ranges::any_of(containersServing(released), [&](int index) {
               return std::ranges::count(released.track().image(containers[index].image).needs,
                                         needed.name) > 0;
           });
}

bool detectNeededContainerStartsLate(const ReleasedWorkload& released, Pitfall& pitfall)
{
    addTraffic(released, pitfall);
    const Duration ownStart = pitfall.start;
    pitfall.containers.clear();
    for (const Container& each : released.podTemplate().containers) {
        const Duration start = released.track().image(each.image).startOf(each);
        if (each.role != Container::Role::Init && isUnprobed(each) && start > ownStart &&
            isNeededContainer(released, each)) {
            pitfall.containers.push_back(each.name);
            pitfall.start = std::max(pitfall.start, start);
        }
    }
    return !pitfall.containers.empty() && takesRequests(released.frame(), released.workload());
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
    for (const Container& each : released.podTemplate().containers) {
        const ImageBehaviour& own = released.track().image(each.image);
        if (each.role == Container::Role::Main && isNeededContainer(released, each) &&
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
    return released.workload().hasReplicaSets() && released.workload().rollingUpdate() &&
           released.workload().bounds().floor() > 0 &&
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

/// A container that declares no port is asked with a command.
KnobSettings probeNeededContainers(const Pitfall& pitfall, const WorkloadObject& version)
{
    const PodTemplate& podTemplate = *version.podTemplate;
    const int main = podTemplate.mainContainerIndex();
    KnobSettings settings;
    for (int index = 0; index < std::ssize(podTemplate.containers); ++index) {
        const Container& container = podTemplate.containers[index];
        if (isUnprobed(container) && std::ranges::count(pitfall.containers, container.name) > 0) {
            settings.push_back(
                {{"spec", "template", "spec", index < main ? "initContainers" : "containers",
                  index < main ? index : index - main, "readinessProbe"},
                 container.ports.empty()
                     ? Value().withAt({"exec", "command"}, Value::list({Value::string("/ready")}))
                     : newProbe(container, ProbeKind::Readiness)});
        }
    }
    return settings;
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
    const std::string key(version.strategyKey());
    return {{{"spec", key}, boundsPatch(version, bounds).at({"spec", key})}};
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

} // namespace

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

void addRolloutCommand(const ReleasedWorkload& released, Pitfall& pitfall, std::string_view verb)
{
    const Metadata& meta = released.workload().meta;
    const std::string line =
        fmt::format("kubectl rollout {} {}{}", verb, released.workload().reference(),
                    namespaceFlag(meta.namespaceName));
    const std::vector<ScriptEntry>& script = released.track().script;
    const Time last =
        std::max(released.trace->events().back().at, script.empty() ? Time(0s) : script.back().at);
    pitfall.setup.command = ScriptEntry{last + 5s, KubectlLine{line}};
}

std::int64_t pastDeadlineCount(const Trace& trace)
{
    return stallsPastDeadline(trace).contains(trace.lastFrame().focus) ? 1 : 0;
}

const PitfallRule& pitfallRule(Pitfall::Kind kind)
{
    // In the order of Pitfall::Kind. The last kind follows from the others, and has no rule.
    static constexpr std::array<PitfallRule, 11> rules{{
        {"With a readiness probe", ViewKind::Traffic, detectNoReadinessProbe, addReadinessProbe,
         failedRequests},
        {"With a probe on each", ViewKind::Traffic, detectNeededContainerStartsLate,
         probeNeededContainers, failedRequests, true},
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
        {"With a longer deadline", ViewKind::Pods, detectShortDeadline, nullptr, pastDeadlineCount},
    }};
    return rules.at(static_cast<std::size_t>(kind));
}

} // namespace rollscope::editing
