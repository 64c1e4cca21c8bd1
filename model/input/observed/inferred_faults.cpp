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
        for (const ObservedPod& pod : m_workload.pods) {
            const std::vector<Symptom> symptoms = symptomsOf(pod);
            for (const Symptom& symptom : symptoms) {
                groups[{pod.revision, symptom.spec, symptom.kind}].push_back(symptom);
            }
            if (symptoms.empty() && pod.isReadyAt(lastSeen(pod))) {
                m_working.insert(pod.revision);
            }
        }
        for (const auto& [key, symptoms] : groups) {
            infer(symptoms);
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
        const bool isOwn = m_workload.versions.front().revision == revision;
        return isOwn ? *m_workload.object().podTemplate
                     : *m_workload.revisions[revision].podTemplate;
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
            return Symptom{FaultKind::Wait, &pod, &spec, 0s, container.wait->fact};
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
        if (ended != nullptr && !(isInit && ended->exitCode == 0)) {
            const Duration ranFor = std::max<Duration>(*ended->finished - ended->started, 1s);
            const bool mayHaveRecovered =
                running != nullptr &&
                (now - running->started > 2 * ranFor || (pod.isReadyAt(now) && restarts < 2));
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
        if (running != nullptr && (isInit || isProbed) && isUnready &&
            (now - running->started > allowedStart(spec, container) ||
             (isPastDeadline() &&
              now - running->started > m_track.image(spec.image).startOf(spec)))) {
            return Symptom{FaultKind::NeverReady, &pod, &spec, now - running->started};
        }
        return std::nullopt;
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
            return fmt::format("is killed by a probe after {}, so it is taken to need {} to start",
                               lasted, secondsText(image.start));
        case FaultKind::NeverReady:
            image.fault = ImageFault::NeverReady;
            image.start = std::min(image.start, symptom.lasted);
            return fmt::format("is not {} after {}, and never will be",
                               symptom.spec->role == Container::Role::Init ? "finished" : "ready",
                               lasted);
        case FaultKind::Wait: break;
        }
        if (symptom.wait.isPullFailure()) {
            image.fault = ImageFault::ImagePull;
            return "cannot be pulled by any node that lacks it";
        }
        image.wait = symptom.wait;
        return fmt::format(
            "stays in {} until an object that the kubelet's message names is written",
            symptom.wait.reason);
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
                ? "With another image, command or environment it is taken to work."
                : "In another revision it is taken to work.";
        note(fmt::format("in {}, {} {}. {}", pods.empty() ? name : joinNames(pods, 3),
                         first.spec->image, does, cure),
             *first.spec);

        // Without a Pod that did start, a slow start cannot be told from one that never ends.
        if (first.kind == FaultKind::NeverReady && !isPastDeadline() &&
            !m_track.image(first.spec->image).tree["startSeconds"].isSet() &&
            &m_workload == m_track.observationOf(*m_track.focus)) {
            m_notes.back().decisive = true;
            m_notes.back().remedy = "If it only starts slowly, give its start time.";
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
    std::set<std::size_t> m_working; ///< the revisions that have a healthy Pod
};

void addNotesOnGaps(const Track& track, const ObservedWorkload& workload, std::vector<Note>& notes)
{
    const WorkloadObject& object = workload.object();
    const Observations& observed = *track.observed;
    const auto add = [&](std::string text, bool isDecisive, std::string_view resource) {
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
        !(hasQuota && workload.refusal->fact.find("quota") != std::string::npos)) {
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
        notes.push_back(
            {.kind = Note::Kind::NotSimulated,
             .text = fmt::format(
                 "The Pods of {} also run {}, which their template lacks and the model leaves out.",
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
