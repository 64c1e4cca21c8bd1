#include "model/input/observed/inferred_faults.h"

#include "model/base/text.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace rollscope::input {

namespace {

using FaultKind = InferredFault::Kind;

/// The kubelet forgets a container's failures once it has run for this long.
constexpr Duration healthyRun = 10min;

/// One container of a Pod, as it was last seen before the Pod's deletion.
struct Symptom {
    FaultKind kind = FaultKind::Crash;
    const ObservedPod* pod = nullptr;
    const Container* spec = nullptr;
    Duration lasted = 0s; ///< until it failed, or so far
    ReportedWait wait{};
};

class FaultFinder {
public:
    FaultFinder(Track& track, const ObservedWorkload& workload, std::vector<Note>& notes)
        : m_track(track), m_workload(workload), m_observed(*track.observed), m_notes(notes)
    {
    }

    void find()
    {
        std::map<std::tuple<std::size_t, const Container*, FaultKind>, std::vector<Symptom>> groups;
        std::vector<std::string> recovering;

        for (const ObservedPod& pod : m_workload.pods) {
            const std::vector<Symptom> symptoms = symptomsOf(pod);
            for (const Symptom& symptom : symptoms) {
                groups[{pod.revision, symptom.spec, symptom.kind}].push_back(symptom);
            }
            if (symptoms.empty() && pod.isReadyAt(lastSeen(pod))) {
                m_working.insert(pod.revision);
            } else if (symptoms.empty() && !m_observed.isLog && !pod.deleted &&
                       pod.wasEverReady() && !m_observed.unreachableNodes.contains(pod.node)) {
                recovering.push_back(pod.name);
            }
        }
        for (const auto& [key, symptoms] : groups) {
            infer(symptoms);
        }
        if (!recovering.empty()) {
            note(fmt::format(
                     "{} stopped being Ready only a short time ago, and will be Ready again.",
                     joinNames(recovering, 3)),
                 m_workload.object().podTemplate->mainContainer());
            makeDecisive("A later dump would tell.");
        }
        inferGates();
    }

private:
    Time lastSeen(const ObservedPod& pod) const
    {
        return pod.deleted ? *pod.deleted - 1ms : m_observed.end;
    }

    bool isPastDeadline() const
    {
        return !m_workload.conditions.empty() && m_workload.conditions.back().fact.isPastDeadline();
    }

    const PodTemplate& templateOf(std::size_t revision) const
    {
        const ObservedRevision& seen = m_workload.revisions[revision];
        std::shared_ptr<const PodTemplate>& known = m_templates[revision];
        if (!known) {
            known = seen.withInjected(m_workload.versions.front().revision == revision
                                          ? m_workload.object().podTemplate
                                          : seen.podTemplate);
        }
        return *known;
    }

    /// How long a container may be unready before it counts as failing.
    Duration allowedStart(const Container& spec, const ObservedContainer& container) const
    {
        Duration expected = m_track.image(spec.image).startOf(spec);
        if (const std::optional<Probe>& probe = spec.readinessProbe) {
            expected =
                std::max(expected, probe->initialDelay) + probe->period * probe->successThreshold;
        }
        const Duration usual = std::max(3 * expected, expected + 20s);
        const std::optional<Probe>& startup = spec.startupProbe;
        return startup && !container.hasStarted
                   ? std::max(usual,
                              startup->initialDelay + startup->period * startup->failureThreshold)
                   : usual;
    }

    std::optional<Symptom> symptomOf(const ObservedPod& pod, const Container& spec,
                                     const ObservedContainer& container) const
    {
        const Time now = lastSeen(pod);
        if (container.wait && (container.isWaiting || container.runs.empty())) {
            return Symptom{container.wait->fact.isPullFailure() ? FaultKind::Pull : FaultKind::Wait,
                           &pod, &spec, 0s, container.wait->fact};
        }
        const ObservedRun* running = nullptr;
        const ObservedRun* ended = nullptr;
        int restarts = 0;
        for (const auto& [count, run] : container.runs) {
            if (run.started <= now) {
                running = run.finished.value_or(never) > now ? &run : nullptr;
                ended = running != nullptr ? ended : &run;
                restarts = count;
            }
        }
        const bool isInit = spec.role == Container::Role::Init;
        if (ended != nullptr && (!isInit || ended->exitCode != 0)) {
            const Duration ranFor = std::max<Duration>(*ended->finished - ended->started, 1s);
            const bool mayHaveRecovered =
                running != nullptr &&
                (now - running->started > 2 * ranFor ||
                 (pod.isReadyAt(now) && (restarts < 3 || now - running->started > ranFor)));
            if (ranFor < healthyRun && !mayHaveRecovered) {
                const bool byProbe = container.killedBy && spec.probe(*container.killedBy);
                return Symptom{ended->isOutOfMemory ? FaultKind::OutOfMemory
                               : byProbe            ? FaultKind::ProbeKill
                                                    : FaultKind::Crash,
                               &pod, &spec, ranFor};
            }
        }
        const bool isProbed = spec.readinessProbe || spec.startupProbe;

        const bool isUnready =
            !pod.isReadyAt(now) && !pod.containersReady && (!container.isReady || pod.deleted);
        if (running == nullptr || !(isInit || isProbed) || !isUnready) {
            return std::nullopt;
        }
        const Duration unreadyFor =
            now - std::max(running->started,
                           pod.wasEverReady() && !pod.deleted ? pod.readinessChanged : 0s);
        const Duration allowed = isPastDeadline() ? m_track.image(spec.image).startOf(spec)
                                                  : allowedStart(spec, container);
        return unreadyFor > allowed
                   ? std::optional(Symptom{FaultKind::NeverReady, &pod, &spec, unreadyFor})
                   : std::nullopt;
    }

    std::vector<Symptom> symptomsOf(const ObservedPod& pod) const
    {
        std::vector<Symptom> symptoms;
        if (m_observed.unreachableNodes.contains(pod.node)) {
            return symptoms;
        }
        for (const Container& spec : templateOf(pod.revision).containers) {
            const auto found = pod.containers.find(spec.name);
            if (found == pod.containers.end() || m_track.image(spec.image).tree["fault"].isSet()) {
                continue;
            }
            if (std::optional<Symptom> symptom = symptomOf(pod, spec, found->second)) {
                symptoms.push_back(std::move(*symptom));
                if (symptoms.back().wait.reason == "ContainerCreating") {
                    break;
                }
            }
        }
        return symptoms;
    }

    /// Also gives the words for what it does.
    std::string applyTo(ImageBehaviour& image, const Symptom& symptom) const
    {
        const std::string lasted =
            secondsText(std::chrono::round<std::chrono::seconds>(symptom.lasted));
        const Amount limit = symptom.spec->limits.of(memoryResource);
        if (!symptom.pod->wasEverReady() &&
            (symptom.kind == FaultKind::Crash || symptom.kind == FaultKind::OutOfMemory)) {
            image.start = std::max(image.start, symptom.lasted + 1s);
        }

        switch (symptom.kind) {
        case FaultKind::Crash:
            image.fault = ImageFault::Crash;
            image.faultAfter = symptom.lasted;
            return fmt::format("keeps exiting {} after it starts", lasted);
        case FaultKind::OutOfMemory:
            image.fault = limit > 0 ? image.fault : ImageFault::Oom;
            image.memory = limit + 1;
            image.faultAfter = symptom.lasted;
            return fmt::format("keeps running out of memory {} after it starts{}", lasted,
                               limit > 0 ? ", under this limit and no higher one" : "");
        case FaultKind::ProbeKill:
            image.start = std::max(image.start, 2 * symptom.lasted);
            return fmt::format("is killed by a probe after {}. It is taken to need {} to start, "
                               "though a probe that asks the wrong path or port looks the same",
                               lasted, secondsText(image.start));
        case FaultKind::NeverReady:
            image.fault = ImageFault::NeverReady;
            image.start = std::min(image.start, symptom.lasted);
            return fmt::format("is not {} after {}, and never will be",
                               symptom.spec->role == Container::Role::Init ? "finished" : "ready",
                               lasted);
        case FaultKind::Pull:
            image.fault = ImageFault::ImagePull;
            image.wait = symptom.wait;
            return "cannot be pulled by any node that lacks it";
        case FaultKind::Wait: break;
        }
        image.wait = symptom.wait;
        if (symptom.wait.message.empty()) {
            return "stays in ContainerCreating, for a reason that is not given";
        }
        return fmt::format("stays in {}{}", symptom.wait.reason,
                           symptom.wait.lacksObject() ? " until the object that it lacks is written"
                                                      : "");
    }

    void infer(const std::vector<Symptom>& symptoms)
    {
        const Symptom& first = symptoms.front();
        const std::size_t revision = first.pod->revision;
        const auto identityIn = [&](std::size_t index) {
            const PodTemplate& podTemplate = templateOf(index);
            const auto spec =
                std::ranges::find(podTemplate.containers, first.spec->name, &Container::name);
            return spec == podTemplate.containers.end()
                       ? ""
                       : InferredFault::identityOf(first.kind, podTemplate, *spec);
        };
        InferredFault fault{.kind = first.kind,
                            .identity = identityIn(revision),
                            .behaviour = m_track.image(first.spec->image)};
        const std::string does = applyTo(fault.behaviour, first);
        const std::string& name = m_workload.revisions[revision].name;
        std::vector<std::string> pods;
        if (m_working.contains(revision)) {
            for (const Symptom& symptom : symptoms) {
                if (!m_observed.isLog && !symptom.pod->deleted) {
                    fault.pod = pods.emplace_back(symptom.pod->name);
                    m_track.inferred.push_back(fault);
                }
            }
            if (pods.empty()) {
                return;
            }
        } else {
            const bool worksElsewhere = std::ranges::any_of(
                m_working, [&](std::size_t other) { return identityIn(other) == fault.identity; });
            fault.revision = worksElsewhere ? name : "";
            m_track.inferred.push_back(fault);
        }
        const std::string_view cure =
            !pods.empty() ? "A Pod that replaces it is taken to work."
            : fault.revision.empty()
                ? "Once a setting that could cause this is changed, it is taken to work."
                : "In another revision it is taken to work.";
        note(fmt::format("in {}, {} {}. {}", pods.empty() ? name : joinNames(pods, 3),
                         first.spec->image, does, cure),
             *first.spec);

        // Without a Pod that did start, a slow start cannot be told from one that never ends.
        const bool mayBeSlow = first.kind == FaultKind::NeverReady && !isPastDeadline() &&
                               !first.pod->wasEverReady() &&
                               !m_track.image(first.spec->image).tree["startSeconds"].isSet();
        if (mayBeSlow) {
            makeDecisive("If it only starts slowly, give its start time.");
        } else if (first.kind == FaultKind::Wait && first.wait.message.empty()) {
            makeDecisive("It may be a slow pull: add the output of kubectl get events -o yaml.");
        }
    }

    /// The last note, if it is about the focus.
    void makeDecisive(const char* remedy)
    {
        if (&m_workload == m_track.observationOf(*m_track.focus)) {
            m_notes.back().decisive = true;
            m_notes.back().remedy = remedy;
        }
    }

    void inferGates()
    {
        constexpr Duration longestGate = 5min;
        for (const ObservedPod& pod : m_workload.pods) {
            if (!pod.containersReady || !pod.readiness.empty() ||
                m_working.contains(pod.revision) ||
                lastSeen(pod) - *pod.containersReady < longestGate) {
                continue;
            }
            for (const std::string& gate : templateOf(pod.revision).readinessGates) {
                if (m_track.gates.try_emplace(gate, GateBehaviour{never}).second) {
                    note(fmt::format("nothing sets the readiness gate {}.", excerpt(gate)),
                         templateOf(pod.revision).mainContainer());
                }
            }
        }
    }

    void note(const std::string& text, const Container& spec)
    {
        m_notes.push_back({.kind = Note::Kind::Inferred,
                           .text = fmt::format("Inferred from the {}: {}", m_observed.noun(), text),
                           .field = {"", spec.tree["image"].place()}});
    }

    Track& m_track;
    const ObservedWorkload& m_workload;
    const Observations& m_observed;
    std::vector<Note>& m_notes;

    mutable std::map<std::size_t, std::shared_ptr<const PodTemplate>> m_templates;
    std::set<std::size_t> m_working; ///< the revisions that have a healthy Pod
};

void addNotesOnGaps(const Track& track, const ObservedWorkload& workload, std::vector<Note>& notes)
{
    const WorkloadObject& object = workload.object();
    const Observations& observed = *track.observed;
    const auto add = [&](const std::string& text, bool isDecisive, std::string_view resource) {
        const std::string remedy = fmt::format("Add the output of kubectl get {}{}.", resource,
                                               observed.isLog ? " -w -o json" : " -o yaml");
        notes.push_back({.text = isDecisive ? text : text + ' ' + remedy,
                         .decisive = isDecisive,
                         .remedy = isDecisive ? remedy : ""});
    };
    if (workload.lacksObject) {
        add(fmt::format("The {} {} is not in the {}. It is taken to have {} and {}.", object.kind(),
                        object.meta.name, observed.noun(),
                        object.isScalable() ? fmt::format("replicas: {}", object.replicas)
                                            : "these nodes",
                        object.recreates() ? "the strategy Recreate" : "the default strategy"),
            !observed.isLog, lowerCase(object.kind()) + 's');
    }
    if (workload.lacksPods) {
        add(fmt::format("The Pods of {} are not in the dump. Its ReplicaSets count them, but their "
                        "nodes and any failures are unknown.",
                        object.meta.name),
            !workload.isHealthy, "pods");
    }
    const bool hasQuota = std::ranges::any_of(
        track.objects, [](const Object& each) { return kindOf(each) == "ResourceQuota"; });
    if (workload.refusal &&
        (!hasQuota || workload.refusal->fact.find("quota") == std::string::npos)) {
        add(fmt::format("The API server has refused Pods of {}, and the model does not: {}.",
                        object.meta.name, workload.refusal->fact),
            true, "quota,limits");
    }
    std::vector<std::string> injected;
    for (const ObservedPod& pod : workload.pods) {
        for (const auto& entry : pod.containers) {
            if (std::ranges::count(workload.revisions[pod.revision].podTemplate->containers,
                                   entry.first, &Container::name) == 0) {
                addOnce(injected, excerpt(entry.first));
            }
        }
    }
    if (!injected.empty()) {
        notes.push_back({.kind = Note::Kind::NotSimulated,
                         .text = fmt::format("The Pods of {} also run {}, which their template "
                                             "lacks. A new revision in the model does not.",
                                             object.meta.name, joinNames(injected)),
                         .decisive = !workload.isHealthy && !observed.isLog});
    }
}

} // namespace

std::vector<Note> inferFaults(Track& track)
{
    constexpr std::size_t mostOfOthers = 5;
    std::vector<Note> notes;
    std::vector<Note> others;
    const ObservedWorkload* focus = track.observationOf(*track.focus);
    for (const auto& [key, workload] : track.observed->workloads) {
        FaultFinder(track, workload, &workload == focus ? notes : others).find();
    }
    if (focus != nullptr) {
        addNotesOnGaps(track, *focus, notes);
    }
    others.resize(std::min(others.size(), mostOfOthers));
    notes.insert(notes.end(), others.begin(), others.end());
    return notes;
}

} // namespace rollscope::input
