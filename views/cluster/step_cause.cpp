#include "views/cluster/step_cause.h"

#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/trace/subjects.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {
namespace {

/// What the kubelet does in an event about a Pod; empty if it is not the kubelet's.
struct KubeletAct {
    QString words;
    bool isHarm = false;
};

KubeletAct kubeletActOf(const Event& event)
{
    if (const auto* readiness = event.as<ReadinessChanged>()) {
        return {readiness->ready ? "Ready" : "not Ready", !readiness->ready};
    }
    if (const auto* containers = event.as<ContainersReadyChanged>();
        containers && containers->awaitsGate) {
        return {"waits for gate"};
    }
    if (const auto* probe = event.as<ProbeDecided>()) {
        return {probe->passed ? "probe passed" : "probe failed", !probe->passed};
    }
    if (const auto* started = event.as<ContainerStarted>()) {
        return {started->isRestart ? "restart" : "start"};
    }
    if (const auto* stop = event.as<StopBegan>()) {
        return {stop->plan.failedProbe ? "probe failed" : "stop",
                stop->plan.failedProbe.has_value()};
    }
    if (const auto* exited = event.as<ContainerExited>()) {
        const ExitCause cause = exited->exit->cause;
        const bool isClean = cause == ExitCause::Completed || cause == ExitCause::Stopped;
        return {cause == ExitCause::Killed ? "SIGKILL" : "container exited", !isClean};
    }
    if (const auto* volume = event.as<VolumeChecked>()) {
        return {volume->wait ? "volume in use" : "mount volume", volume->wait.has_value()};
    }
    if (event.as<PullFailed>() || event.as<ConfigMissing>()) {
        return {event.as<PullFailed>() ? "pull failed" : "config missing", true};
    }
    if (event.as<SigtermSent>() || event.as<PodRemoved>()) {
        return {event.as<SigtermSent>() ? "SIGTERM" : "remove Pod"};
    }
    return {event.as<PullStarted>() ? "pull image" : ""};
}

/// Turns the events of a step into actions, and merges those that say the same.
class CauseReader {
public:
    CauseReader(const TrackSnapshot& track, const Event& subject)
        : m_track(track.track), m_frame(track.frame), m_subject(subject)
    {
    }

    StepCause read(std::span<const Event> events)
    {
        for (const Event& event : events) {
            readCommand(event);
            readController(event);
            readScheduler(event);
            if (event.change.index() == m_subject.change.index()) {
                readSubject(event);
            }
        }
        if (m_cause.actions.empty() && m_command && m_command->workload) {
            add({}, key(ClusterItem::Workload, *m_command->workload), m_commandWords,
                !m_command->ok);
        }
        for (StepAction& action : m_cause.actions) {
            if (action.from && action.to.front().item == ClusterItem::Pod &&
                action.from->item != ClusterItem::Scheduler) {
                const QString verb = action.wordings.first();
                const std::size_t pods = action.to.size();
                action.wordings.prepend(pods == 1 ? verb + " Pod"
                                                  : QString("%1 %2 Pods").arg(verb).arg(pods));
            }
        }
        return std::move(m_cause);
    }

private:
    template <typename Id>
    ItemKey key(ClusterItem item, Id id) const
    {
        return itemKey(item, m_track, id);
    }

    /// Each thing gets only the first action that points at it.
    void add(std::optional<ItemKey> from, const ItemKey& to, const QStringList& wordings,
             bool isHarm = false)
    {
        if (to.item != ClusterItem::Pod &&
            std::ranges::any_of(m_cause.actions, [&](const StepAction& action) {
                return std::ranges::count(action.to, to) > 0;
            })) {
            return;
        }
        const auto alike = std::ranges::find_if(m_cause.actions, [&](const StepAction& action) {
            return action.from == from && action.wordings == wordings;
        });
        if (alike == m_cause.actions.end()) {
            m_cause.actions.push_back({from, {to}, wordings, isHarm});
        } else {
            alike->to.push_back(to);
        }
    }

    void addBy(const QString& actor, const ItemKey& to, const QString& words, bool isHarm = false)
    {
        add({}, to, {actor + ": " + words, words}, isHarm);
    }

    /// The card of the controller that creates and deletes a revision's Pods.
    ItemKey ownerKey(RevisionId id) const
    {
        const Revision& revision = m_frame.revisions[id];
        return revision.isReplicaSet ? key(ClusterItem::Revision, id)
                                     : key(ClusterItem::Workload, revision.owner);
    }

    void addByWorkload(RevisionId revision, const QStringList& wordings)
    {
        if (const Revision& stored = m_frame.revisions[revision]; !stored.isReplicaSet) {
            add({}, ownerKey(revision),
                {QString(stored.deleted ? "revision %1 deleted" : "revision %1")
                     .arg(stored.number)});
            return;
        }
        add(key(ClusterItem::Workload, m_frame.revisions[revision].owner),
            key(ClusterItem::Revision, revision), wordings);
    }

    void readCommand(const Event& event)
    {
        if (const auto* ran = event.as<CommandRan>()) {
            m_command = ran->command.get();
            const QString verb = qt(commandWords(m_command->kind));
            const QString line = ("kubectl " + verb).trimmed() + (m_command->ok ? "" : " fails");
            m_commandWords = {(ran->byGuard ? "Guard: " : "You: ") + line, line, "kubectl"};
            if (m_command->kind == CommandKind::Apply && m_command->ok) {
                m_commandWords.prepend(m_commandWords.first() + " → API server");
            }
        }
        if (!m_command) {
            return;
        }
        if (const auto* written = event.as<WorkloadWritten>()) {
            m_cause.release = written->templateChanged ? written : m_cause.release;
            add({},
                key(written->templateChanged ? ClusterItem::Image : ClusterItem::Workload,
                    written->workload),
                m_commandWords);
        } else if (const auto* node = event.as<NodeWritten>()) {
            add({}, key(ClusterItem::Node, node->node), m_commandWords);
        } else if (const auto* object = event.as<ObjectWritten>();
                   object &&
                   std::holds_alternative<std::shared_ptr<const Service>>(object->object)) {
            add({}, key(ClusterItem::Service, 0), m_commandWords);
        }
    }

    void readDeletion(const PodDeleted& deleted)
    {
        const ItemKey pod = key(ClusterItem::Pod, deleted.pod);
        const std::optional<RevisionId> owner = m_frame.pods[deleted.pod].owner;
        if (deleted.reason == DeleteReason::Command) {
            add({}, pod, {"You: kubectl delete", "kubectl delete", "delete"});
        } else if (deleted.reason == DeleteReason::Evicted) {
            addBy("kubectl drain", pod, "evict");
        } else if (deleted.reason == DeleteReason::Tainted) {
            addBy("Node controller", pod, "evict");
        } else if (deleted.preemptor) {
            add(key(ClusterItem::Scheduler, 0), pod, {"preempt"}, true);
        } else if (owner) {
            add(ownerKey(*owner), pod, {"delete"});
        }
    }

    void readController(const Event& event)
    {
        if (const auto* made = event.as<RevisionCreated>()) {
            addByWorkload(made->revision->id, {"create"});
        } else if (const auto* reused = event.as<RevisionReused>();
                   reused && reused->fromNumber != reused->toNumber) {
            addByWorkload(reused->revision, {"use again", "reuse"});
        } else if (const auto* resized = event.as<RevisionResized>();
                   resized && resized->from != resized->to) {
            addByWorkload(resized->revision, resized->to > resized->from
                                                 ? QStringList{"scale up", "up"}
                                                 : QStringList{"scale down", "down"});
        } else if (const auto* dropped = event.as<RevisionDeleted>()) {
            addByWorkload(dropped->revision, {"delete"});
        } else if (const auto* created = event.as<PodCreated>(); created && created->owner) {
            add(ownerKey(*created->owner), key(ClusterItem::Pod, created->pod), {"create"});
        } else if (const auto* deleted = event.as<PodDeleted>()) {
            readDeletion(*deleted);
        } else if (const auto* refused = event.as<PodCreationRefused>();
                   refused && refused->refusal) {
            addBy("API server", ownerKey(refused->revision), "Pod refused", true);
        }
    }

    void readScheduler(const Event& event)
    {
        const auto* bound = event.as<PodBound>();
        const auto* failed = event.as<PodUnschedulable>();
        const ItemKey scheduler = key(ClusterItem::Scheduler, 0);
        // A Pod that has a place is bound in the step that creates it, which has one arrow.
        if (bound && m_subject.as<PodCreated>() && m_frame.pods[bound->pod].slot != PodSlot()) {
            return;
        }
        if (bound && bound->feasibleNodes > 0) {
            ++m_cause.boundPods;
            add(scheduler, key(ClusterItem::Pod, bound->pod), {"bind"});
        } else if (failed && failed->failure->rejection.empty()) {
            if (!failed->preemption) {
                add(scheduler, key(ClusterItem::Pod, failed->pod), {"no node fits"}, true);
            }
            if (!failed->failure->reported.empty()) {
                return;
            }
        } else {
            return;
        }
        m_cause.attempt = m_cause.attempt ? m_cause.attempt : &event;
    }

    void readFault(const FaultInjected& injected)
    {
        const Fault& fault = injected.fault;
        const QString subject = qt(fault.subject);
        const NodeState* node = m_frame.findNode(fault.subject);
        const ItemKey service = key(ClusterItem::Service, 0);
        switch (fault.kind) {
        case Fault::Kind::NodeLost:
        case Fault::Kind::NodeBack:
            if (const bool isLost = fault.kind == Fault::Kind::NodeLost; node) {
                add({}, key(ClusterItem::Node, node->id),
                    {isLost ? "The node fails" : "The node is back"}, isLost);
            }
            break;
        case Fault::Kind::PodHangs:
            if (injected.pod) {
                add({}, key(ClusterItem::Pod, *injected.pod), {"The process hangs", "hangs"}, true);
            }
            break;
        case Fault::Kind::ImageDeleted:
            add({}, key(ClusterItem::Image, m_frame.focus),
                {subject + " is deleted", "An image is deleted"}, true);
            break;
        case Fault::Kind::DependencyAway:
            add({}, service, {subject + " is down", "A dependency is down"}, true);
            break;
        case Fault::Kind::DependencyBack:
            add({}, service, {subject + " is back", "A dependency is back"});
            break;
        case Fault::Kind::Load:
            add({}, service, {QString("%1 requests a second").arg(fault.requestsPerSecond)});
            break;
        }
    }

    /// Events that are drawn only if the step is about them.
    void readSubject(const Event& event)
    {
        const std::optional<PodId> pod = podOf(event);
        const ItemKey podKey = key(ClusterItem::Pod, pod.value_or(PodId{}));
        if (const KubeletAct act = kubeletActOf(event); !act.words.isEmpty()) {
            addBy("kubelet", podKey, act.words, act.isHarm);
        } else if (const auto* fault = event.as<FaultInjected>()) {
            readFault(*fault);
        } else if (const auto* decided = event.as<AutoscalerDecided>();
                   decided && decided->decision) {
            const AutoscalerDecision& decision = *decided->decision;
            add(key(ClusterItem::Autoscaler, decided->workload == m_frame.focus ? 0 : 1),
                key(ClusterItem::Workload, decided->workload),
                {QString(decision.to == decision.from ? "keep %1" : "scale to %1")
                     .arg(decision.to)});
        } else if (event.as<NodeRequested>() != nullptr) {
            addBy("Node autoscaler", key(ClusterItem::AbsentNode, 0), "request a node");
        } else if (const auto* node = event.as<NodeWritten>(); node && node->isProvisioned) {
            addBy("Node autoscaler", key(ClusterItem::Node, node->node), "add");
        } else if (const auto* health = event.as<NodeHealthChanged>();
                   health && m_frame.isDown(health->node)) {
            addBy("Node controller", key(ClusterItem::Node, health->node), "unreachable", true);
        } else if (const auto* changed = event.as<ConditionsChanged>();
                   changed && changed->passesDeadline()) {
            add({}, key(ClusterItem::Workload, changed->workload), {}, true); // its card says so
        } else if (const auto* completed = event.as<RolloutCompleted>()) {
            add({}, key(ClusterItem::Workload, completed->workload), {"rollout complete"});
        } else if (const auto* waits = event.as<RolloutWaits>()) {
            add({}, key(ClusterItem::Workload, waits->workload), {}); // its card says so
        } else if (const auto* drain = event.as<DrainChanged>()) {
            addBy("kubectl drain", key(ClusterItem::Node, drain->node), "done");
        } else if (event.as<EvictionRefused>()) {
            addBy("API server", podKey, "eviction refused");
        } else if (const auto* available = event.as<AvailabilityChanged>()) {
            add({}, podKey, {available->available ? "now available" : "not available"});
        } else if (const auto* route = event.as<RouteChanged>()) {
            const bool registers = m_frame.track().traffic && m_frame.track().traffic->registration;
            addBy(registers ? "Load balancer" : "Gateway", podKey,
                  route->routed ? "add Pod" : "remove Pod");
        } else if (event.as<GuardDecided>()) {
            add({}, key(ClusterItem::Workload, m_frame.focus), {"A guard decides"});
        } else if (pod && event.as<ProcessChanged>()) {
            add({}, podKey, {});
        }
    }

    int m_track;
    const Frame& m_frame;
    const Event& m_subject;
    const Command* m_command = nullptr;
    QStringList m_commandWords;
    StepCause m_cause;
};

} // namespace

StepCause causeOf(const Story& story, const Snapshot& snapshot, const TrackSnapshot& track)
{
    const Step& step = story.steps()[snapshot.step];
    if (track.stepEvents.empty() || step.position.time != snapshot.position.time) {
        return {};
    }
    // The subject may be in another track that shares the step, or may not have been played yet.
    const Event& lead = story.track(step.position.track).trace[*step.subject];
    const auto subject = std::ranges::find(track.stepEvents, lead.change.index(),
                                           [](const Event& event) { return event.change.index(); });
    return CauseReader(track,
                       subject == track.stepEvents.end() ? track.stepEvents.back() : *subject)
        .read(track.stepEvents);
}

} // namespace rollscope::views
