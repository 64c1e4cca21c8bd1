#include "views/history/undo_path.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/pod_look.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

/// Collects the focus workload's changes of revision from its events.
class ChangeCollector {
public:
    ChangeCollector(const Trace& trace, const std::map<RevisionId, int>& indexes)
        : m_trace(trace), m_indexes(indexes), m_focus(trace.firstFrame().focus),
          m_current(trace.firstFrame().focused().current)
    {
    }

    void visit(const Event& event);

    std::vector<RevisionChange> changes;
    std::set<RevisionId> stalled; ///< they passed the deadline, and have not rolled out since

private:
    void visitTemplateChange(const Event& event, const WorkloadWritten& written);
    void arriveAt(RevisionId revision, bool isReturn);
    void add(RevisionChange change, const Command* command);

    const Trace& m_trace;
    const std::map<RevisionId, int>& m_indexes;
    WorkloadId m_focus;
    std::optional<RevisionId> m_current;
    const Command* m_lastCommand = nullptr; ///< the last to change the template
};

void ChangeCollector::visit(const Event& event)
{
    if (const auto* ran = event.as<CommandRan>()) {
        const Command& command = *ran->command;
        if (command.kind == CommandKind::RolloutUndo && !command.ok &&
            command.workload == m_focus && m_current) {
            add({.from = m_indexes.at(*m_current)}, &command);
        }
    } else if (const auto* written = event.as<WorkloadWritten>()) {
        if (written->workload == m_focus && written->templateChanged) {
            visitTemplateChange(event, *written);
        }
    } else if (const auto* created = event.as<RevisionCreated>()) {
        if (created->revision->owner == m_focus) {
            arriveAt(created->revision->id, false);
        }
    } else if (const auto* changed = event.as<ConditionsChanged>()) {
        if (changed->workload == m_focus && changed->passesDeadline() && m_current) {
            stalled.insert(*m_current);
        }
    } else if (const auto* completed = event.as<RolloutCompleted>()) {
        if (completed->workload == m_focus && m_current) {
            stalled.erase(*m_current);
        }
    }
}

void ChangeCollector::visitTemplateChange(const Event& event, const WorkloadWritten& written)
{
    const auto* ran = event.cause ? m_trace[*event.cause].as<CommandRan>() : nullptr;
    m_lastCommand = ran ? ran->command.get() : nullptr;
    if (written.current) {
        arriveAt(*written.current, true);
    }
}

void ChangeCollector::arriveAt(RevisionId revision, bool isReturn)
{
    if (m_current && m_current != revision) {
        add({.from = m_indexes.at(*m_current), .to = m_indexes.at(revision), .isReturn = isReturn},
            m_lastCommand);
    }
    m_current = revision;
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

QStringList revisionTitle(const Revision& revision)
{
    QStringList numbers;
    for (const int former : revision.formerNumbers) {
        numbers.append(QString::number(former));
    }
    const QString latest = QString::number(revision.number);
    numbers.append(latest);
    const QString lastTwo = numbers.last(std::min<qsizetype>(numbers.size(), 2)).join(" → ");
    return {"Revision " + numbers.join(" → "), "Revision " + lastTwo, "Rev " + lastTwo,
            "Rev " + latest};
}

/// Fills in what is wrong with a revision's Pods now. Returns false if nothing is.
bool describeProblem(HistoryEntry& entry, const Frame& frame, const Revision& revision)
{
    if (revision.refusal) {
        entry.verdict = "Its Pods exceed a quota";
        entry.detail = qt(revision.refusal->message());
        entry.tone = Tone::Harm;
        return true;
    }
    for (const PodId id : revision.pods) {
        const Pod& pod = frame.pods[id];
        if (pod.isActive() && !pod.node && pod.unschedulable) {
            entry.verdict = "A Pod fits on no node";
            entry.detail = qt(pod.unschedulable->message());
            return true;
        }
        if (styleOf(frame, pod).isHarm) {
            const bool neverBecameReady =
                pod.hasRunningContainer() && !pod.wasEverReady && pod.restarts() == 0;
            entry.verdict = neverBecameReady ? "Never became ready"
                                             : lookOf(frame, pod, frame.now).status.first();
            entry.tone = Tone::Harm;
            return true;
        }
    }
    return false;
}

QString failingPodsText(const Frame& frame, const Revision& revision)
{
    const auto harmed = std::ranges::count_if(
        revision.pods, [&](PodId id) { return styleOf(frame, frame.pods[id]).isHarm; });
    return revision.pods.size() == 1
               ? "Its only Pod"
               : QString("%1 of its %2 Pods").arg(harmed).arg(revision.pods.size());
}

void describeStall(HistoryEntry& entry, const Frame& frame)
{
    const bool wasEverReady = std::ranges::any_of(
        frame.pods, [&](const Pod& pod) { return pod.owner == entry.id && pod.wasEverReady; });
    if (entry.verdict.isEmpty()) {
        entry.verdict = wasEverReady ? "Stopped making progress" : "Never became ready";
    }
    if (entry.detail.isEmpty()) {
        entry.detail = "ProgressDeadlineExceeded";
    }
    entry.tone = Tone::Harm;
}

void describeState(HistoryEntry& entry, const Frame& frame)
{
    const Workload& workload = frame.focused();
    const Revision& revision = frame.revisions[entry.id];
    const int limit = workload.object->revisionHistoryLimit;
    if (entry.isDeleted) {
        entry.verdict = "Deleted from history";
        entry.detail = QString("revisionHistoryLimit %1").arg(limit);
    } else if (entry.isCurrent) {
        entry.verdict = workload.rolledOut        ? "Current"
                        : workload.object->paused ? "Current, paused"
                                                  : "Current, rolling out";
        entry.detail =
            QString("%1 of %2 available").arg(revision.counts.available).arg(workload.desired());
        entry.tone = Tone::Accent;
    } else if (!workload.current) {
        entry.verdict = "Its template has been replaced";
    } else {
        const bool isLeaving = revision.desired > 0;
        entry.verdict = isLeaving ? "Being replaced" : "Kept for undo";
        entry.detail =
            isLeaving ? QString("%1 still available").arg(revision.counts.available)
                      : QString("%1 kept, limit %2").arg(workload.revisions.size() - 1).arg(limit);
    }
}

HistoryEntry historyEntryOf(const TrackSnapshot& state, const Revision& revision, bool hasStalled)
{
    const Frame& frame = state.frame;
    HistoryEntry entry{.id = revision.id,
                       .hue = revision.version.hue,
                       .title = revisionTitle(revision),
                       .image = qt(revision.podTemplate->mainContainer().image),
                       .changeCause = qt(revision.changeCause()),
                       .desired =
                           revision.deleted ? QStringList() : state.desiredWordings(revision),
                       .isResized = state.previousSize(revision).has_value(),
                       .isCurrent = frame.focused().current == revision.id,
                       .isDeleted = revision.deleted,
                       .pods = revision.pods};
    const bool hasTrouble = !revision.deleted && describeProblem(entry, frame, revision);
    if (hasStalled && !revision.deleted) {
        describeStall(entry, frame);
    } else if (!hasTrouble) {
        describeState(entry, frame);
    } else if (entry.detail.isEmpty()) {
        entry.detail = failingPodsText(frame, revision);
    }
    return entry;
}

/// The Ready Pods at the worst moment since a time. Pods that a scale-up has yet to add are not
/// missing, so `wanted` is at most the number that was Ready before.
struct WorstReadiness {
    int ready = 0;
    int wanted = 0;
    bool wasScaled = false;
};

WorstReadiness worstReadiness(const Summary& summary, const Frame& frame, Time since)
{
    const WorkloadSample& before = summary.sampleAt(since - 1ms);
    int reached = before.counts.ready;
    WorstReadiness worst;
    const auto consider = [&](int ready, int replicas) {
        reached = std::min(std::max(reached, ready), replicas);
        if (reached - ready > worst.wanted - worst.ready) {
            worst.ready = ready;
            worst.wanted = reached;
        }
        worst.wasScaled = worst.wasScaled || replicas != before.replicas || reached < replicas;
    };
    for (const WorkloadSample& sample : summary.samples) {
        if (since <= sample.at && sample.at < frame.now) {
            consider(sample.counts.ready, sample.replicas);
        }
    }
    consider(frame.focused().counts.ready, frame.focused().desired());
    return worst;
}

/// Describes the time since the first release, or the whole run before there is one.
void describeAvailability(RevisionHistory& path, const PlayedTrack& track,
                          const TrackSnapshot& state)
{
    const Summary& summary = track.summary;
    const TrafficLog* log = track.trace.traffic();
    const Frame& frame = state.frame;
    const int ready = frame.focused().counts.ready;
    const int serving = servicePodCounts(frame, frame.focus).serving;
    if (serving < ready) {
        path.availability = QString("%1 ready, %2 serving").arg(ready).arg(serving);
        path.availabilityTone = Tone::Harm;
        return;
    }
    const auto release = std::ranges::find_if(state.past, [&](const Event& event) {
        const auto* written = event.as<WorkloadWritten>();
        return written && written->workload == frame.focus && written->templateChanged;
    });
    const Time since = release == state.past.end() ? 0s : release->at;
    const WorstReadiness worst = worstReadiness(summary, frame, since);
    const Duration downtime =
        summary.figuresUntil(frame.now).downtime - summary.figuresUntil(since).downtime;
    if (downtime > 0s) {
        path.availability = "Down for " + qt(durationText(downtime));
        path.availabilityTone = Tone::Harm;
    } else if (worst.ready < worst.wanted) {
        path.availability = QString("At worst %1 of %2 ready").arg(worst.ready).arg(worst.wanted);
    } else if (path.replicas == 0) {
        path.availability = "Scaled to zero";
    } else if (worst.wasScaled) {
        path.availability = QString("%1 of %2 ready").arg(ready).arg(path.replicas);
    } else {
        path.availability = QString("%1 of %1 ready throughout").arg(path.replicas);
        path.availabilityTone =
            log && log->sampleAt(frame.now).totals.harmed() > 0 ? Tone::Plain : Tone::Good;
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

RevisionHistory revisionHistoryOf(const PlayedTrack& track, const TrackSnapshot& state)
{
    const Frame& frame = state.frame;
    std::map<RevisionId, int> indexes;
    for (const Revision& revision : frame.revisions) {
        if (revision.owner == frame.focus) {
            indexes.emplace(revision.id, static_cast<int>(indexes.size()));
        }
    }
    ChangeCollector collector(track.trace, indexes);
    for (const Event& event : state.past) {
        collector.visit(event);
    }
    RevisionHistory path{.changes = std::move(collector.changes),
                         .replicas = frame.focused().desired()};
    for (const auto& [id, index] : indexes) {
        path.revisions.push_back(
            historyEntryOf(state, frame.revisions[id], collector.stalled.contains(id)));
    }
    describeAvailability(path, track, state);
    return path;
}

} // namespace rollscope::views
