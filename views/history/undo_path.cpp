#include "views/history/undo_path.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "views/common/pod_look.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

/// Collects the focus Deployment's changes of revision from its events.
class ChangeCollector {
public:
    ChangeCollector(const Trace& trace, const std::map<ReplicaSetId, int>& indexes)
        : m_trace(trace), m_indexes(indexes), m_focus(trace.firstFrame().focus),
          m_current(trace.firstFrame().focused().current)
    {
    }

    void visit(const Event& event);

    std::vector<RevisionChange> changes;
    std::set<ReplicaSetId> stalled; ///< they passed the deadline, and have not rolled out since

private:
    void visitTemplateChange(const Event& event, const DeploymentWritten& written);
    void arriveAt(ReplicaSetId replicaSet, bool isReturn);
    void add(RevisionChange change, const Command* command);

    const Trace& m_trace;
    const std::map<ReplicaSetId, int>& m_indexes;
    DeploymentId m_focus;
    std::optional<ReplicaSetId> m_current;
    const Command* m_lastCommand = nullptr; ///< the last to change the template
};

void ChangeCollector::visit(const Event& event)
{
    if (const auto* ran = event.as<CommandRan>()) {
        const Command& command = *ran->command;
        if (command.kind == CommandKind::RolloutUndo && !command.ok &&
            command.deployment == m_focus && m_current) {
            add({.from = m_indexes.at(*m_current)}, &command);
        }
    } else if (const auto* written = event.as<DeploymentWritten>()) {
        if (written->deployment == m_focus && written->templateChanged) {
            visitTemplateChange(event, *written);
        }
    } else if (const auto* created = event.as<ReplicaSetCreated>()) {
        if (created->replicaSet->owner == m_focus) {
            arriveAt(created->replicaSet->id, false);
        }
    } else if (const auto* changed = event.as<ConditionsChanged>()) {
        if (changed->deployment == m_focus && changed->passesDeadline() && m_current) {
            stalled.insert(*m_current);
        }
    } else if (const auto* completed = event.as<RolloutCompleted>()) {
        if (completed->deployment == m_focus && m_current) {
            stalled.erase(*m_current);
        }
    }
}

void ChangeCollector::visitTemplateChange(const Event& event, const DeploymentWritten& written)
{
    const auto* ran = event.cause ? m_trace[*event.cause].as<CommandRan>() : nullptr;
    m_lastCommand = ran ? ran->command.get() : nullptr;
    if (written.current) {
        arriveAt(*written.current, true);
    }
}

void ChangeCollector::arriveAt(ReplicaSetId replicaSet, bool isReturn)
{
    if (m_current && m_current != replicaSet) {
        add({.from = m_indexes.at(*m_current),
             .to = m_indexes.at(replicaSet),
             .isReturn = isReturn},
            m_lastCommand);
    }
    m_current = replicaSet;
}

void ChangeCollector::add(RevisionChange change, const Command* command)
{
    if (command) {
        change.command = command->kind;
        change.tip = qt(command->line + '\n' + command->output);
    }
    const auto same = std::ranges::find_if(changes, [&](const RevisionChange& other) {
        return std::tie(other.from, other.to, other.command, other.isReturn) ==
               std::tie(change.from, change.to, change.command, change.isReturn);
    });
    if (same != changes.end()) {
        change.times += same->times;
        changes.erase(same);
    }
    changes.push_back(std::move(change));
}

QStringList revisionTitle(const ReplicaSet& replicaSet)
{
    QStringList numbers;
    for (const int former : replicaSet.formerRevisions) {
        numbers.append(QString::number(former));
    }
    const QString latest = QString::number(replicaSet.revision);
    numbers.append(latest);
    const QString lastTwo = numbers.last(std::min<qsizetype>(numbers.size(), 2)).join(" → ");
    return {"Revision " + numbers.join(" → "), "Revision " + lastTwo, "Rev " + lastTwo,
            "Rev " + latest};
}

/// Fills in what is wrong with a ReplicaSet's Pods now. Returns false if nothing is.
bool describeProblem(Revision& revision, const Frame& frame, const ReplicaSet& replicaSet)
{
    if (replicaSet.refusal) {
        revision.verdict = "Its Pods exceed a quota";
        revision.detail = qt(replicaSet.refusal->message());
        revision.tone = Tone::Harm;
        return true;
    }
    for (const PodId id : replicaSet.pods) {
        const Pod& pod = frame.pods[id];
        if (pod.isActive() && !pod.node && pod.unschedulable) {
            revision.verdict = "A Pod fits on no node";
            revision.detail = qt(pod.unschedulable->message());
            return true;
        }
        if (styleOf(frame, pod).isHarm) {
            const bool neverBecameReady =
                pod.hasRunningContainer() && !pod.wasEverReady && pod.restarts() == 0;
            revision.verdict = neverBecameReady ? "Never became ready"
                                                : lookOf(frame, pod, frame.now).status.first();
            revision.tone = Tone::Harm;
            return true;
        }
    }
    return false;
}

QString failingPodsText(const Frame& frame, const ReplicaSet& replicaSet)
{
    const auto harmed = std::ranges::count_if(
        replicaSet.pods, [&](PodId id) { return styleOf(frame, frame.pods[id]).isHarm; });
    return replicaSet.pods.size() == 1
               ? "Its only Pod"
               : QString("%1 of its %2 Pods").arg(harmed).arg(replicaSet.pods.size());
}

void describeStall(Revision& revision, const Frame& frame)
{
    const bool wasEverReady = std::ranges::any_of(
        frame.pods, [&](const Pod& pod) { return pod.owner == revision.id && pod.wasEverReady; });
    if (revision.verdict.isEmpty()) {
        revision.verdict = wasEverReady ? "Stopped making progress" : "Never became ready";
    }
    if (revision.detail.isEmpty()) {
        revision.detail = qt(reasonName(Progress::ProgressDeadlineExceeded));
    }
    revision.tone = Tone::Harm;
}

void describeState(Revision& revision, const Frame& frame)
{
    const DeploymentState& deployment = frame.focused();
    const ReplicaSet& replicaSet = frame.replicaSets[revision.id];
    const int limit = deployment.object->revisionHistoryLimit;
    if (revision.isDeleted) {
        revision.verdict = "Deleted from history";
        revision.detail = QString("revisionHistoryLimit %1").arg(limit);
    } else if (revision.isCurrent) {
        revision.verdict = deployment.rolledOut        ? "Current"
                           : deployment.object->paused ? "Current, paused"
                                                       : "Current, rolling out";
        revision.detail = QString("%1 of %2 available")
                              .arg(replicaSet.counts.available)
                              .arg(deployment.object->replicas);
        revision.tone = Tone::Accent;
    } else if (!deployment.current) {
        revision.verdict = "Its template has been replaced";
    } else {
        const bool isLeaving = replicaSet.desired > 0;
        revision.verdict = isLeaving ? "Being replaced" : "Kept for undo";
        revision.detail =
            isLeaving
                ? QString("%1 still available").arg(replicaSet.counts.available)
                : QString("%1 kept, limit %2").arg(deployment.replicaSets.size() - 1).arg(limit);
    }
}

Revision revisionOf(const TrackSnapshot& state, const ReplicaSet& replicaSet, bool hasStalled)
{
    const Frame& frame = state.frame;
    Revision revision{.id = replicaSet.id,
                      .hue = replicaSet.version.hue,
                      .title = revisionTitle(replicaSet),
                      .image = qt(replicaSet.podTemplate->mainContainer().image),
                      .changeCause = qt(replicaSet.changeCause()),
                      .desired =
                          replicaSet.deleted ? QStringList() : state.desiredWordings(replicaSet),
                      .isResized = state.previousSize(replicaSet).has_value(),
                      .isCurrent = frame.focused().current == replicaSet.id,
                      .isDeleted = replicaSet.deleted,
                      .pods = replicaSet.pods};
    const bool hasTrouble = !replicaSet.deleted && describeProblem(revision, frame, replicaSet);
    if (hasStalled && !replicaSet.deleted) {
        describeStall(revision, frame);
    } else if (!hasTrouble) {
        describeState(revision, frame);
    } else if (revision.detail.isEmpty()) {
        revision.detail = failingPodsText(frame, replicaSet);
    }
    return revision;
}

void describeAvailability(UndoPath& path, const Summary& summary, const Frame& frame)
{
    int ready = frame.focused().counts.ready;
    int wanted = path.replicas;
    const int serving = serviceLevel(frame, frame.focus).serving;
    if (serving < ready) {
        path.availability = QString("%1 ready, %2 serving").arg(ready).arg(serving);
        path.availabilityTone = Tone::Harm;
        return;
    }
    for (const DeploymentSample& sample : summary.samples) {
        if (sample.at < frame.now && sample.replicas - sample.counts.ready > wanted - ready) {
            ready = sample.counts.ready;
            wanted = sample.replicas;
        }
    }
    const Duration downtime = summary.figuresUntil(frame.now).downtime;
    if (downtime > 0s) {
        path.availability = "Down for " + qt(durationText(downtime));
        path.availabilityTone = Tone::Harm;
    } else if (ready < wanted) {
        path.availability = QString("At worst %1 of %2 ready").arg(ready).arg(wanted);
    } else if (wanted == 0) {
        path.availability = "Scaled to zero";
    } else {
        path.availability = QString("%1 of %1 ready throughout").arg(wanted);
        path.availabilityTone = Tone::Good;
    }
}

} // namespace

QString RevisionChange::label() const
{
    QString words = command == CommandKind::Unknown ? "new template" : qt(commandWords(command));
    if (!to) {
        words += " failed";
    }
    return times > 1 ? QString("%1 × %2").arg(words).arg(times) : words;
}

UndoPath undoPathOf(const PlayedTrack& track, const TrackSnapshot& state)
{
    const Frame& frame = state.frame;
    std::map<ReplicaSetId, int> indexes;
    for (const ReplicaSet& replicaSet : frame.replicaSets) {
        if (replicaSet.owner == frame.focus) {
            indexes.emplace(replicaSet.id, static_cast<int>(indexes.size()));
        }
    }
    ChangeCollector collector(track.trace, indexes);
    for (const Event& event : state.past) {
        collector.visit(event);
    }
    UndoPath path{.changes = std::move(collector.changes),
                  .replicas = frame.focused().object->replicas};
    for (const auto& [id, index] : indexes) {
        path.revisions.push_back(
            revisionOf(state, frame.replicaSets[id], collector.stalled.contains(id)));
    }
    describeAvailability(path, track.summary, frame);
    return path;
}

} // namespace rollscope::views
