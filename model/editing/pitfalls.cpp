#include "model/editing/pitfalls.h"

#include "model/editing/pitfall_rules.h"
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

/// What all the comparisons of one run may cost together, counted in events.
constexpr double comparisonWorkLimit = 60'000;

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
std::shared_ptr<const WorkloadObject> workloadFromTree(const Value& tree)
{
    Problems reportedAlready;
    const std::optional<Object> object = readObject(tree, reportedAlready);
    return object ? workloadIn(*object) : nullptr;
}

Value treeWithFix(const Pitfall& pitfall, Value tree)
{
    if (const auto version = workloadFromTree(tree)) {
        for (const KnobSetting& setting : fixSettings(pitfall, *version)) {
            tree = withValueAt(tree, setting.path, setting.value);
        }
    }
    return tree;
}

std::shared_ptr<const WorkloadObject>
workloadWithFix(const Pitfall& pitfall, const std::shared_ptr<const WorkloadObject>& version)
{
    const auto fixed = workloadFromTree(treeWithFix(pitfall, version->tree));
    if (!fixed) {
        return version;
    }
    auto scaledAlike = fixed->copy();
    scaledAlike->unscaledTree = version->unscaledTree;
    scaledAlike->replicas = version->replicas;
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
    Problems ignored;
    if (const std::optional<Object> service = readObject(headless, ignored)) {
        track.objects.insert(track.objects.begin(), *service);
    }
}

Track trackAsWritten(const ReleasedWorkload& released, const Pitfall& pitfall)
{
    const Pitfall::Setup& setup = pitfall.setup;
    Track track = released.track();
    track.focus = released.before;

    track.isRecorded = false;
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
    const double requests =
        seconds * (rate > maxUnbatchedRequestsPerSecond ? 2 * bounds.replicas : rate);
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
        pastDeadlineCount(fixed) > 0) {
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
        result = Knobs(result).documentWith(Knob::RequestRate, {}, {*setup.requestsPerSecond});
    }
    if (setup.endpointLag) {
        result = Knobs(result).documentWith(Knob::EndpointLag, {}, {toSeconds(*setup.endpointLag)});
    }
    if (setup.addsGate) {
        const ValuePath gates = first["gates"].isSet()
                                    ? ValuePath{"tracks", std::size_t{0}, "gates"}
                                    : ValuePath{"gates"};
        result = withScenarioValue(result, joined(gates, {pitfall.gate}),
                                   Value::string(std::string(registeredGate)));
    }
    if (setup.addsNode) {
        result = Knobs(result).documentWith(Knob::Nodes, {}, {2});
    }
    if (setup.command) {
        result = withScriptEntry(result, {}, *setup.command);
    }
    return Knobs(withTrackAdded(result, pitfallRule(pitfall.kind).trackName, 0))
        .withWorkloadSettings(
            1, [&](const KnobInputs& inputs) { return fixSettings(pitfall, *inputs.track.focus); });
}

ViewKind viewOf(const Pitfall& pitfall)
{
    return pitfallRule(pitfall.kind).view;
}

} // namespace rollscope::editing
