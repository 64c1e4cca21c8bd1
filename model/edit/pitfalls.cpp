#include "model/edit/pitfalls.h"

#include "model/analysis/diagnosis.h"
#include "model/analysis/summary.h"
#include "model/analysis/sweep.h"
#include "model/api/namespaces.h"
#include "model/cluster/queries.h"
#include "model/edit/knobs.h"
#include "model/scenario/assembly.h"
#include "model/scenario/demand.h"
#include "model/sim/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rollscope {
namespace {

/// The fix is always the second track.
constexpr std::size_t fixedTrack = 1;

const Deployment& lastFocus(const Trace& trace)
{
    return *trace.lastFrame().focused().object;
}

bool endsWithTrouble(const Trace& trace, std::initializer_list<Trouble> troubles)
{
    const Frame& last = trace.lastFrame();
    return std::ranges::any_of(diagnose(last).findings, [&](const Finding& finding) {
        return finding.deployment == last.focus &&
               std::ranges::count(troubles, finding.trouble) > 0;
    });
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

Duration startOfRelease(const Track& track)
{
    return track.image(releasedImage(track)).start;
}

Duration stopOfRunning(const Track& track)
{
    Duration longest = 0s;
    for (const Container& container : track.focus->podTemplate->containers) {
        if (container.role != Container::Role::Init) {
            longest = std::max(longest, container.preStop + track.image(container.image).drain);
        }
    }
    return longest;
}

// The harms

std::int64_t failedRequests(const Trace& trace)
{
    return trace.requests().value_or(RequestTotals()).failed;
}

std::int64_t neverFinishes(const Trace& trace)
{
    return trace.lastFrame().focused().rolledOut ? 0 : 1;
}

std::int64_t stallsOnVolume(const Trace& trace)
{
    return endsWithTrouble(trace, {Trouble::MultiAttach, Trouble::ClaimInUse})
               ? neverFinishes(trace)
               : 0;
}

std::int64_t livenessKills(const Trace& trace)
{
    return exitsOfFocus(
        trace, [](const ContainerExit& exit) { return exit.failedProbe == ProbeKind::Liveness; });
}

std::int64_t drainsCut(const Trace& trace)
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

// What both tracks need for a harm to show

Document withSomeTraffic(const Knobs& knobs, const Trace& trace)
{
    constexpr double requestsPerSecond = 10;
    return trace.track().traffic ? knobs.document()
                                 : knobs.turned(Knob::RequestRate, {}, {requestsPerSecond});
}

/// On a cluster that was made to fit, one node would hide that the volume cannot follow a Pod.
Document withSecondNode(const Knobs& knobs, const Trace& trace)
{
    return trace.track().nodesAreInvented && trace.track().nodes.size() == 1
               ? knobs.turned(Knob::Nodes, {}, {2})
               : knobs.document();
}

Document withAnUndo(const Knobs& knobs, const Trace& trace)
{
    if (refusedUndos(trace) > 0 || trace.events().empty()) {
        return knobs.document();
    }
    const Metadata& meta = trace.track().focus->meta;
    const std::string line = fmt::format("kubectl rollout undo deployment/{}{}", meta.name,
                                         namespaceFlag(meta.namespaceName));
    return withScriptEntry(knobs.document(), {},
                           {trace.events().back().at + 5s, KubectlLine{line}});
}

// The fixes

KnobSettings addReadinessProbe(const KnobSubject& subject)
{
    const Container& container = subject.track.focus->podTemplate->mainContainer();
    return {{probePath(ProbeKind::Readiness), newProbe(container, ProbeKind::Readiness)}};
}

KnobSettings replaceInPlace(const KnobSubject& subject)
{
    Bounds bounds = subject.track.focus->bounds();
    bounds.surge = 0;
    bounds.unavailable = std::max(bounds.unavailable, 1);
    return {{{"spec", "strategy"}, boundsPatch(bounds).at({"spec", "strategy"})}};
}

/// It waits for twice the start.
KnobSettings addStartupProbe(const KnobSubject& subject)
{
    const Container& container = subject.track.focus->podTemplate->mainContainer();
    const double tries =
        std::ceil(2 * toSeconds(startOfRelease(subject.track)) / toSeconds(Probe().period));
    return {
        {probePath(ProbeKind::Startup), newProbe(container, ProbeKind::Startup)
                                            .with("failureThreshold", Value::number(tries + 1))}};
}

KnobSettings lengthenGrace(const KnobSubject& subject)
{
    const double seconds = std::ceil(toSeconds(stopOfRunning(subject.track) + 5s));
    return ruleOf(Knob::GracePeriod).settings(subject, {seconds});
}

KnobSettings useRecreate(const KnobSubject& subject)
{
    return ruleOf(Knob::Strategy).settings(subject, {static_cast<int>(Strategy::Recreate)});
}

KnobSettings keepHistory(const KnobSubject& /*subject*/)
{
    return {{{"spec", "revisionHistoryLimit"}, Value::number(Deployment().revisionHistoryLimit)}};
}

// When it is worth the two runs

bool lacksReadinessProbe(const Trace& trace)
{
    return !waitsForAProbe(*lastFocus(trace).podTemplate);
}

bool surgeFindsNoRoom(const Trace& trace)
{
    return lastFocus(trace).bounds().surge > 0 &&
           endsWithTrouble(trace, {Trouble::NoRoom, Trouble::NoPlace, Trouble::OverQuota});
}

bool livenessKillsAny(const Trace& trace)
{
    return livenessKills(trace) > 0;
}

bool graceIsShort(const Trace& trace)
{
    return trace.track().focus->podTemplate->gracePeriod < stopOfRunning(trace.track());
}

bool rollsWithSingleWriter(const Trace& trace)
{
    const Deployment& focus = lastFocus(trace);
    return focus.strategy == Strategy::RollingUpdate &&
           std::ranges::any_of(focus.podTemplate->claims, [&](const std::string& name) {
               const auto* claim =
                   trace.lastFrame().find<VolumeClaim>(name, focus.meta.namespaceName);
               return claim && claim->access != VolumeClaim::Access::ManyNodes;
           });
}

bool keepsNoHistory(const Trace& trace)
{
    return lastFocus(trace).revisionHistoryLimit == 0;
}

struct PitfallTrial {
    Pitfall::Kind kind = Pitfall::Kind::NoReadinessProbe;
    const char* fixName = "";
    ViewKind view = ViewKind::Pods;
    bool (*isSuspected)(const Trace&) = nullptr;
    KnobSettings (*fix)(const KnobSubject&) = nullptr;
    std::int64_t (*harm)(const Trace&) = nullptr;
    Document (*staged)(const Knobs&, const Trace&) = nullptr;
};

constexpr std::array<PitfallTrial, 6> pitfallTrials{{
    {Pitfall::Kind::NoReadinessProbe, "With a readiness probe", ViewKind::Traffic,
     lacksReadinessProbe, addReadinessProbe, failedRequests, withSomeTraffic},
    {Pitfall::Kind::NoRoomToSurge, "Without surge", ViewKind::Pods, surgeFindsNoRoom,
     replaceInPlace, neverFinishes},
    {Pitfall::Kind::LivenessKillsStart, "With a startup probe", ViewKind::Pods, livenessKillsAny,
     addStartupProbe, livenessKills},
    {Pitfall::Kind::GraceCutsDrain, "With more grace", ViewKind::Pods, graceIsShort, lengthenGrace,
     drainsCut},
    {Pitfall::Kind::SingleWriterVolume, "Recreate", ViewKind::Pods, rollsWithSingleWriter,
     useRecreate, stallsOnVolume, withSecondNode},
    {Pitfall::Kind::NoHistory, "With history", ViewKind::History, keepsNoHistory, keepHistory,
     refusedUndos, withAnUndo},
}};

Document proofOf(const PitfallTrial& trial, const Document& document, const Trace& trace)
{
    const Value first = valueAt(scenarioKeys(document), ValuePath{"tracks", std::size_t{0}});
    const Value alone = first.with("name", Value::string(std::string(loneTrackName)));
    Document proof = withScenarioValue(document, {"tracks"}, Value::list({alone}));
    if (trial.staged) {
        proof = trial.staged(Knobs(proof), trace);
    }
    return Knobs(withTrackAdded(proof, trial.fixName, 0))
        .withDeploymentSettings(fixedTrack, trial.fix);
}

std::optional<Pitfall> provedBy(const PitfallTrial& trial, const Document& document,
                                const Trace& trace, const std::stop_token& stop)
{
    Pitfall pitfall{trial.kind, proofOf(trial, document, trace), trial.view,
                    startOfRelease(trace.track()), stopOfRunning(trace.track())};
    const Scenario scenario = readScenario(pitfall.proof);
    const auto play = [&](const std::shared_ptr<const Track>& track) {
        const Trace played = simulate(track, stop);
        return PitfallRun{played.lastFrame().focused().object, trial.harm(played),
                          summarize(played).figures.duration};
    };
    pitfall.written = play(scenario.tracks.front());
    pitfall.fixed = play(scenario.tracks[fixedTrack]);
    const bool helps = pitfall.fixed.harm < pitfall.written.harm && pitfall.fixed.duration;
    return helps ? std::optional(std::move(pitfall)) : std::nullopt;
}

} // namespace

std::vector<Pitfall> pitfallsOf(const Document& document, const Trace& firstTrack,
                                const std::stop_token& stop)
{
    std::vector<Pitfall> pitfalls;
    for (const PitfallTrial& trial : pitfallTrials) {
        if (!trial.isSuspected(firstTrack)) {
            continue;
        }
        try {
            if (auto pitfall = provedBy(trial, document, firstTrack, stop)) {
                pitfalls.push_back(std::move(*pitfall));
            }
        } catch (const InputError&) {
            continue; // a proof that would pass a limit proves nothing
        }
    }
    return pitfalls;
}

} // namespace rollscope
