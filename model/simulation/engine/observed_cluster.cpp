#include "model/simulation/engine/observed_cluster.h"

#include "model/base/parse_number.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/cluster/stateful_set.h"
#include "model/kubernetes/controllers/deployment_controller.h"
#include "model/kubernetes/scheduler/daemon_placement.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string>

namespace rollscope::simulation {

namespace {

/// What happened in the second of a dump has happened before t = 0.
constexpr Time justBeforeZero = -1s;

std::string nameSuffix(const std::string& name)
{
    return name.substr(name.rfind('-') + 1);
}

/// When the rollout that is under way at t = 0 began, as far as its revision and Pods tell.
Time rolloutStart(const Frame& frame, const Workload& workload)
{
    Time began = justBeforeZero;
    const Revision* current = workload.current ? &frame.revisions[*workload.current] : nullptr;
    const bool isNewest = current != nullptr && current->id == workload.revisions.back();
    for (const Pod* pod : podsOf(frame, workload)) {
        if (pod->owner != workload.current) {
            began = std::min(began, pod->deleted.value_or(began));
        } else if (!isNewest && !pod->available) {
            began = std::min(began, pod->created);
        }
    }
    began = isNewest ? std::min(began, current->created) : began;
    // Under Recreate the old Pods may be gone already, and only an Event says when they were
    // stopped.
    const Observations& observed = *frame.track().observed;
    const auto events = observed.events.find(demandKey(*workload.object));
    if (workload.object->recreates() && events != observed.events.end()) {
        const Time created = began;
        for (const ObservedEvent& event : events->second) {
            const Time at = observed.toScenarioTime(event.last);
            if (event.message.starts_with("Scaled down") &&
                created - at <= workload.object->podTemplate->gracePeriod + 5s) {
                began = std::min(began, at);
            }
        }
    }
    return began;
}

} // namespace

ObservedClusterPlayer::ObservedClusterPlayer(Simulation& simulation)
    : m_simulation(simulation), m_observed(*simulation.frame().track().observed)
{
    for (const Workload& workload : frame().workloads) {
        if (const ObservedWorkload* observed = frame().track().observationOf(*workload.object)) {
            addReplayActions(m_subjects.emplace_back(ReplayedWorkload{*observed, workload.id}));
        }
    }
    for (const auto& [name, since] : m_observed.unreachableNodes) {
        if (const NodeState* node = frame().findNode(name)) {
            const auto record = [this, id = node->id] {
                m_simulation.record(NodeHealthChanged{id, NodeHealth::Unreachable});
            };
            m_entries.emplace_back(
                ReplayAction{std::min(m_observed.toScenarioTime(since), justBeforeZero),
                             ReplayOrder::Status, record},
                nullptr);
        }
    }
    std::ranges::stable_sort(m_entries, {}, [](const auto& entry) {
        return std::pair(entry.first.at, entry.first.order);
    });
}

void ObservedClusterPlayer::addReplayActions(ReplayedWorkload& subject)
{
    using enum ReplayOrder;
    const ObservedWorkload& observed = subject.observed;
    const auto add = [&](Time at, ReplayOrder order, std::function<void()> record) {
        m_entries.emplace_back(
            ReplayAction{m_observed.toScenarioTime(at), order, std::move(record)}, &subject);
    };
    subject.current = observed.versions.front().revision;
    subject.revisions.resize(observed.revisions.size());
    subject.podTemplates.resize(observed.revisions.size());
    for (const ObservedVersion& version : std::span(observed.versions).subspan(1)) {
        add(version.at, Workload, [this, &subject, &version] { writeVersion(subject, version); });
    }
    for (std::size_t index = 0; index < observed.revisions.size(); ++index) {
        const ObservedRevision& revision = observed.revisions[index];
        add(revision.created, Revision,
            [this, &subject, index] { createRevision(subject, index); });
        for (const Timed<int>& size : revision.sizes) {
            add(std::max(size.at, revision.created), Size, [this, &subject, index, to = size.fact] {
                if (subject.revisions[index]) {
                    resize(*subject.revisions[index], to);
                }
            });
        }
    }
    for (const ObservedPod& pod : observed.pods) {
        const auto create = [this, &subject, &pod] { return podCreation(subject, pod); };
        for (ReplayAction& entry :
             m_pods.emplace_back(m_simulation, pod).entries(create, observed.object().minReady)) {
            m_entries.emplace_back(std::move(entry), &subject);
        }
    }
    for (const Timed<Conditions>& change : observed.conditions) {
        add(change.at, Status, [this, id = subject.id, to = change.fact]() mutable {
            to.lastProgress =
                to.lastProgress > 0s ? m_observed.toScenarioTime(to.lastProgress) : 0s;
            m_simulation.record(
                ConditionsChanged{id, deploymentStatus(frame().workloads[id]).conditions, to});
        });
    }
}

/// The revision of t = 0 takes the workload's own template, so that a track's patch applies to it.
void ObservedClusterPlayer::createRevision(ReplayedWorkload& subject, std::size_t index)
{
    const ObservedRevision& seen = subject.observed.revisions[index];
    const WorkloadObject& object = *frame().workloads[subject.id].object;
    const bool isOwn = subject.current == index;
    Revision revision{.id = frame().revisions.nextId(),
                      .owner = subject.id,
                      .name = seen.name,
                      .isReplicaSet = object.hasReplicaSets(),
                      .podTemplate =
                          seen.withInjected(isOwn ? object.podTemplate : seen.podTemplate),
                      .created = m_simulation.now(),
                      .number = seen.number,
                      .annotations = isOwn ? object.meta.annotations : Labels(),
                      .minReady = object.minReady};
    revision.annotations.insert(seen.annotations.begin(), seen.annotations.end());
    if (revision.isReplicaSet) {
        revision.podTemplate = withTemplateHash(*revision.podTemplate, nameSuffix(seen.name));
    }
    revision.version =
        m_simulation.versions().versionFor(subject.id, *revision.podTemplate, seen.name);
    subject.revisions[index] = revision.id;
    const Bounds bounds = object.bounds();
    m_simulation.record(RevisionCreated{std::make_shared<const Revision>(std::move(revision)),
                                        {bounds.replicas, bounds.ceiling()}});
    if (!isOwn) {
        setCurrent(subject, frame().workloads[subject.id].object, false);
    }
}

void ObservedClusterPlayer::resize(RevisionId revision, int size)
{
    const Revision& replicaSet = frame().revisions[revision];
    const Bounds bounds = frame().workloads[replicaSet.owner].bounds();
    if (replicaSet.desired != size) {
        m_simulation.record(RevisionResized{revision,
                                            replicaSet.desired,
                                            size,
                                            {bounds.replicas, bounds.ceiling()},
                                            ObservedResize()});
    }
}

std::optional<PodCreated> ObservedClusterPlayer::podCreation(ReplayedWorkload& subject,
                                                             const ObservedPod& pod)
{
    const WorkloadObject& object = *frame().workloads[subject.id].object;
    const Revision& revision = frame().revisions[subject.revisions[pod.revision].value()];
    std::shared_ptr<const PodTemplate>& shared = subject.podTemplates[pod.revision];
    const auto admitted = [&](const std::shared_ptr<const PodTemplate>& written) {
        return subject.observed.revisions[pod.revision].withInjected(
            admittedTemplate(frame(), written));
    };

    PodSlot slot;
    if (const auto* set = object.as<StatefulSet>()) {
        slot.ordinal = parsedNumber<int>(nameSuffix(pod.name));
        if (!slot.ordinal) {
            return std::nullopt;
        }
        shared = admitted(statefulPodTemplate(*set, revision, *slot.ordinal));
    } else if (!object.isScalable()) {
        const NodeState* node = frame().findNode(pod.node);
        if (node == nullptr) {
            return std::nullopt;
        }
        slot.node = node->id;
        if (!shared) {
            const std::shared_ptr<PodTemplate> daemon = daemonPodTemplate(*revision.podTemplate);
            daemon->labels[revisionHashLabel] = nameSuffix(revision.name);
            shared = admitted(daemon);
        }
    } else if (!shared) {
        shared = admitted(revision.podTemplate);
    }
    return PodCreated{frame().pods.nextId(), pod.name, revision.id, shared, slot};
}

void ObservedClusterPlayer::writeVersion(ReplayedWorkload& subject, const ObservedVersion& version)
{
    const Workload& workload = frame().workloads[subject.id];
    const bool isNewTemplate =
        version.revision && subject.current
            ? version.revision != subject.current
            : version.object->podTemplate->tree != workload.object->podTemplate->tree;
    subject.current = version.revision;
    setCurrent(subject,
               version.object->isScalable() ? version.object
                                            : withReplicas(*version.object, workload.desired()),
               isNewTemplate);

    const int latest = latestRevisionNumber(frame(), workload);
    if (workload.current && frame().revisions[*workload.current].number < latest) {
        m_simulation.record(RevisionReused{
            *workload.current, frame().revisions[*workload.current].number, latest + 1});
    }
}

void ObservedClusterPlayer::setCurrent(const ReplayedWorkload& subject,
                                       const std::shared_ptr<const WorkloadObject>& object,
                                       bool isNewTemplate)
{
    m_simulation.record(WorkloadWritten{
        .workload = subject.id,
        .object = object,
        .previous = frame().workloads[subject.id].object,
        .templateChanged = isNewTemplate,
        .current = subject.current ? subject.revisions[*subject.current] : std::nullopt});
}

void ObservedClusterPlayer::restore()
{
    for (; m_next < m_entries.size() && (m_entries[m_next].first.at < 0s || !m_observed.isLog);
         ++m_next) {
        m_simulation.advanceTo(std::min(m_entries[m_next].first.at, justBeforeZero));
        m_entries[m_next].first.record();
    }
    for (const ReplayedWorkload& subject : m_subjects) {
        recordInitialStatus(subject);
    }
    m_simulation.advanceTo(justBeforeZero);
    std::ranges::for_each(m_pods, &ObservedPodPlayer::handOverToKubelet);
}

void ObservedClusterPlayer::recordInitialStatus(const ReplayedWorkload& subject)
{
    const Workload& workload = frame().workloads[subject.id];
    m_simulation.advanceTo(rolloutStart(frame(), workload));
    if (subject.observed.isRolledOut) {
        m_simulation.record(RolloutCompleted{subject.id});
    } else {
        setCurrent(subject, workload.object, true);
    }
    m_simulation.advanceTo(justBeforeZero);
    if (const auto settled = subject.observed.settledRevision;
        settled && subject.revisions[*settled]) {
        m_simulation.record(RevisionSettled{*subject.revisions[*settled]});
    }
    if (const auto& refused = subject.observed.refusal;
        workload.current && refused && refused->at <= m_observed.zero) {
        if (const auto refusal = checkQuotas(frame(), *nextPodTemplate(frame(), workload))) {
            m_simulation.record(PodCreationRefused{
                *workload.current, std::make_shared<const CreationRefusal>(*refusal)});
        }
    }

    recordStatusChanges(subject);
}

/// Records what follows from the counts of its Pods.
void ObservedClusterPlayer::recordStatusChanges(const ReplayedWorkload& subject)
{
    const Workload& workload = frame().workloads[subject.id];
    if (!workload.rolledOut && workload.current &&
        RolloutStatus::of(frame(), workload).isComplete(workload.desired())) {
        m_simulation.record(RolloutCompleted{subject.id});
    }
    if (workload.object->hasReplicaSets()) {

        const Conditions& known = deploymentStatus(workload).conditions;
        if (const bool isAvailable = workload.counts.available >= workload.bounds().floor();
            subject.observed.conditions.empty() && isAvailable != known.available) {
            m_simulation.record(ConditionsChanged{subject.id, known, {.available = isAvailable}});
        }
        if (const RolloutWait wait = rolloutWaitOf(frame(), workload); wait != workload.wait) {
            m_simulation.record(RolloutWaits{subject.id, wait});
        }
    }
}

void ObservedClusterPlayer::replay()
{
    std::map<WorkloadId, const ReplayedWorkload*> changed;
    while (m_next < m_entries.size()) {
        const auto& [entry, subject] = m_entries[m_next++];
        m_simulation.advanceTo(entry.at);
        entry.record();
        changed.emplace(subject->id, subject);
        if (m_next == m_entries.size() || m_entries[m_next].first.at > entry.at) {
            for (const auto& [id, each] : std::exchange(changed, {})) {
                recordStatusChanges(*each);
            }
        }
    }
    m_simulation.advanceTo(std::max(m_simulation.now(), m_observed.toScenarioTime(m_observed.end)));
}

} // namespace rollscope::simulation
