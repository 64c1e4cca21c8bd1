#include "app/stage/console/playhead_edits.h"

#include "app/common/widgets/controls.h"
#include "model/editing/knobs.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "views/common/text.h"

#include <QMessageBox>
#include <QScopedValueRollback>

#include <fmt/format.h>

#include <ranges>
#include <utility>

namespace rollscope::app {

namespace {

/// The event of the last script entry up to an instant.
const Event* lastScripted(const Trace& trace, Time at)
{
    for (const Event& event : trace.events().first(trace.eventCountAt(at)) | std::views::reverse) {
        const auto* ran = event.as<CommandRan>();
        if ((ran && !ran->byGuard) || event.as<FaultInjected>()) {
            return &event;
        }
    }
    return nullptr;
}

/// The knob of a setting, and the value that some bounds give it.
std::pair<Knob, int> knobOfSetting(WorkloadSetting setting, const Bounds& bounds)
{
    switch (setting) {
    case WorkloadSetting::MinAvailable: return {Knob::MaxUnavailable, bounds.unavailable};
    case WorkloadSetting::MaxPods: return {Knob::MaxSurge, bounds.surge};
    case WorkloadSetting::Partition:
    case WorkloadSetting::Replicas: break;
    }
    return {Knob::Replicas, bounds.replicas};
}

/// Whether a workload still has the setting that its manifest gives it.
bool isAsWritten(WorkloadSetting setting, const WorkloadObject& written, const WorkloadObject& now)
{
    // A partition is moved while the update runs, so it is always changed by a command.
    if (setting == WorkloadSetting::Partition) {
        return false;
    }
    if (setting == WorkloadSetting::Replicas) {
        return written.replicas == now.replicas;
    }
    return written.tree["spec"]["strategy"] == now.tree["spec"]["strategy"];
}

std::string settingCommand(const Frame& frame, const SettingChange& change)
{
    const std::string reference = kubectlReference(frame, change.workload);
    if (change.setting == WorkloadSetting::Partition) {
        return fmt::format(
            R"(kubectl patch {} -p '{{"spec":{{"updateStrategy":{{"rollingUpdate":{{"partition":{}}}}}}}}}')",
            reference, change.partition);
    }
    const auto [knob, value] = knobOfSetting(change.setting, change.wanted);
    if (knob == Knob::Replicas) {
        return fmt::format("kubectl scale {} --replicas={}", reference, value);
    }
    return fmt::format(
        R"(kubectl patch {} -p '{{"spec":{{"strategy":{{"rollingUpdate":{{"{}":{}}}}}}}}}')",
        reference, knob == Knob::MaxSurge ? "maxSurge" : "maxUnavailable", value);
}

} // namespace

PlayheadEdits::PlayheadEdits(OpenDocument& document, ViewStack& views, Playback& playback,
                             QObject* parent)
    : QObject(parent), m_document(document), m_views(views), m_playback(playback)
{
    connect(&document, &OpenDocument::revised, this, [this] {
        if (const auto finish = std::exchange(m_oncePlayed, {})) {
            finish();
        }
        runQueuedRequests();
    });
    connect(&document, &OpenDocument::rejected, this, [this] {
        if (std::exchange(m_oncePlayed, {})) {
            emit printed(OutputKind::Error, InputError(m_document.problems()).what());
            emit printed(OutputKind::Remark, "That makes the scenario invalid. Ctrl+Z undoes it.");
        }
        abandonRequests();
    });
    connect(&document, &OpenDocument::edited, this, [this] {
        m_withoutLaterChanges = {};
        emit laterChangesRemain(false);
        // Another edit or an undo came before ours was simulated.
        if (std::exchange(m_oncePlayed, {})) {
            abandonRequests();
        }
    });
    connect(&document, &OpenDocument::opened, this, [this] {
        m_mustKeepScript = false;
        emit laterChangesRemain(false);
    });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this](int index) {
        const QUndoStack& stack = m_document.undoStack();
        if (index < std::exchange(m_undoIndex, index) && stack.canRedo()) {
            emit printed(OutputKind::Remark, "Undone: " + stack.redoText().replace("&&", "&"));
        }
    });
}

void PlayheadEdits::abandonRequests()
{
    m_requests.clear();
    m_mergeKey.clear();
    emit abandoned();
}

void PlayheadEdits::intervene(const Intervention& intervention, std::size_t track)
{
    enqueue([this, intervention, track] {
        if (std::cmp_greater_equal(track, m_views.scene().story->trackCount())) {
            return;
        }
        m_views.setTrack(static_cast<int>(track));
        if (const auto* line = std::get_if<KubectlLine>(&intervention.action)) {
            runLine(line->text, track);
            return;
        }
        const std::string& subject = std::get<Fault>(intervention.action).subject;
        emit printed(OutputKind::Remark,
                     qt(intervention.label + (intervention.labelHasSubject ? "" : ": " + subject)));
        addEntry({m_playback.position().time, intervention.action}, track, qt(intervention.label));
    });
}

void PlayheadEdits::changeSetting(const SettingChange& change, std::size_t track)
{
    enqueue([this, change, track] {
        const std::shared_ptr<const Story> story = m_views.scene().story;
        if (std::cmp_greater_equal(track, story->trackCount())) {
            return;
        }
        const int index = static_cast<int>(track);
        m_views.setTrack(index);
        const Frame frame = story->frame(index, m_playback.position());
        if (!frame.workloads.contains(change.workload)) {
            return;
        }
        if (change.workload != frame.focus ||
            !isAsWritten(change.setting, *story->track(index).trace.track().focus,
                         *frame.focused().object)) {
            runLine(settingCommand(frame, change), track);
            return;
        }
        const auto [knob, value] = knobOfSetting(change.setting, change.wanted);
        const TrackChoice choice = story->trackCount() > 1 ? TrackChoice(track) : std::nullopt;
        edit(Knobs(m_document.baseForEdit())
                 .documentWith(knob, choice, {static_cast<double>(value)}),
             "Change " + qt(knobSpec(knob).label), [] {});
    });
}

void PlayheadEdits::changeCopy(std::size_t track, const std::function<void(std::size_t)>& change)
{
    const auto copy = static_cast<std::size_t>(m_views.scene().story->trackCount());
    enqueue([this, track] {
        m_mergeKey = QString("copy %1").arg(++m_copiesChanged);
        m_views.setTrack(
            std::min(static_cast<int>(track), m_views.scene().story->trackCount() - 1));
    });
    fork(std::nullopt);
    change(copy);
    enqueue([this] { m_mergeKey.clear(); });
}

void PlayheadEdits::fork(TrackChoice replaced)
{
    enqueue([this, replaced] {
        const Scenario& scenario = m_views.scene().story->scenario();
        const auto original = static_cast<std::size_t>(m_views.scene().track);
        const std::size_t copy = replaced.value_or(scenario.tracks.size());
        edit(withFork(m_document.baseForEdit(), scenario, original, replaced), "Fork",
             [this, original, copy] {
                 m_views.setEditedTrack(copy);
                 emit printed(OutputKind::Remark,
                              QString("Forked: %1 stays as it is, and the next knob or command "
                                      "changes %2.")
                                  .arg(trackChoiceText(original), trackChoiceText(copy)));
             });
    });
}

void PlayheadEdits::enqueue(std::function<void()> request)
{
    m_requests.push_back(std::move(request));
    runQueuedRequests();
}

void PlayheadEdits::runQueuedRequests()
{
    const auto isPlayingEdit = [this] {
        return m_oncePlayed || (m_document.problems().empty() &&
                                !hasSameContent(m_document.document(), m_document.played()));
    };
    if (m_isResuming) {
        return;
    }
    const QScopedValueRollback isResuming(m_isResuming, true);
    while (!m_requests.empty() && !isPlayingEdit()) {
        const std::function<void()> request = std::move(m_requests.front());
        m_requests.pop_front();
        try {
            request();
        } catch (const InputError& error) {
            emit printed(OutputKind::Error, error.what());
            abandonRequests();
        }
    }
}

QString PlayheadEdits::playheadText() const
{
    const Scene& scene = m_views.scene();
    return "at " + qt(clockText(m_playback.position().time)) +
           (scene.story->trackCount() > 1
                ? " in " + trackChoiceText(static_cast<std::size_t>(scene.track))
                : "");
}

/// For the lines that menus and controls make.
void PlayheadEdits::runLine(const std::string& line, TrackChoice track)
{
    // A script entry runs after all other events at its time, so validate it against that frame.
    const Story& story = *m_views.scene().story;
    const KubectlResult result = runKubectl(
        line, story.frame(m_views.scene().track, story.positionAt(m_playback.position().time)));
    emit printed(OutputKind::Command, "$ " + qt(line), playheadText());
    emit printed(result.command.ok ? OutputKind::Output : OutputKind::Error,
                 qt(result.command.output));
    if (result.command.ok && !result.writes.empty()) {
        addCommand(line, result.command.kind, track);
    }
}

void PlayheadEdits::addCommand(const std::string& line, CommandKind kind, TrackChoice track)
{
    addEntry({m_playback.position().time, KubectlLine{line}}, track,
             "kubectl " + qt(commandWords(kind)));
}

void PlayheadEdits::addEntry(const ScriptEntry& entry, TrackChoice track, const QString& label)
{
    const Scenario& scenario = m_views.scene().story->scenario();
    const QString where = scenario.tracks.size() > 1 ? " of " + trackChoiceText(track) : "";
    edit(withIntervention(m_document.baseForEdit(), scenario, track, entry), label,
         [this, where, track, at = entry.at, shown = m_views.scene().track] {
             goToScriptEntry(at, shown);
             emit printed(OutputKind::Remark,
                          QString("Added to the script%1 at %2. Ctrl+Z undoes it.")
                              .arg(where, qt(clockText(at))));
             pointOutLaterChanges(at, shown, track);
         });
}

/// Warns about later script entries, which may no longer make sense: a second undo, for example,
/// restores the bad release.
void PlayheadEdits::pointOutLaterChanges(Time at, int shown, TrackChoice track)
{
    const Trace& trace = m_views.scene().story->track(shown).trace;
    std::set<std::string> lines;
    std::string next;
    std::string scripted;
    int count = 0;
    for (const Event& event : trace.events().subspan(trace.eventCountAt(at))) {
        const auto* ran = event.as<CommandRan>();
        if (ran && !ran->byGuard && !ran->command->continuesLine) {
            scripted =
                ran->command->wholeLine.empty() ? ran->command->line : ran->command->wholeLine;
        }
        if (ran && !ran->byGuard && !onlyReads(ran->command->kind)) {
            lines.insert(scripted);
            if (++count == 1) {
                next = "“" + ran->command->line + "” at " + clockText(event.at);
            }
        }
    }
    if (count == 0) {
        return;
    }
    m_withoutLaterChanges = [this, track, at, lines] {
        return withoutLaterLines(m_document.baseForEdit(), track, at, lines);
    };
    const std::string more = count > 1 ? ", and " + counted(count - 1, "more change") : "";
    emit printed(OutputKind::Remark, qt("The script still runs " + next + more + '.'));
    emit laterChangesRemain(!m_mustKeepScript);
}

void PlayheadEdits::dropLaterChanges()
{
    enqueue([this] {
        if (m_withoutLaterChanges) {
            edit(m_withoutLaterChanges(), "Drop Later Changes", [this] {
                emit printed(OutputKind::Remark,
                             "Dropped the later changes. Ctrl+Z restores them.");
            });
        }
    });
}

void PlayheadEdits::edit(Document changed, const QString& label, std::function<void()> oncePlayed)
{
    if (hasSameContent(changed, m_document.document())) {
        oncePlayed();
        return;
    }
    m_playback.pause();
    m_document.apply(std::move(changed), {.description = label, .mergeKey = m_mergeKey});
    m_oncePlayed = std::move(oncePlayed);
}

void PlayheadEdits::goToScriptEntry(Time at, int track)
{
    const Story& story = *m_views.scene().story;
    if (const Event* event = lastScripted(story.track(track).trace, at)) {
        m_playback.goToStep(story.stepOf(track, event->id));
    }
}

QString PlayheadEdits::trackChoiceText(TrackChoice track) const
{
    return track ? "“" + qt(m_views.scene().story->scenario().tracks[*track]->name) + "”"
                 : "all tracks";
}

void forkOrAsk(PlayheadEdits& edits, const Scene& scene, QWidget* parent)
{
    if (scene.story->trackCount() < limits::tracks) {
        edits.fork(std::nullopt);
        return;
    }
    const auto nameOf = [&](int track) {
        return qt(scene.story->track(track).trace.track().name).simplified();
    };
    auto* question = new QMessageBox(parent);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setWindowTitle("Fork Here");
    question->setTextFormat(Qt::PlainText);
    question->setText(QString("There is room for %1 tracks. Which should the copy of “%2” replace?")
                          .arg(QString::number(limits::tracks), nameOf(scene.track)));
    for (int track = 0; track < scene.story->trackCount(); ++track) {
        if (track != scene.track) {
            const QPushButton* choice =
                question->addButton(withLiteralAmpersands(nameOf(track)), QMessageBox::AcceptRole);
            QObject::connect(choice, &QPushButton::clicked, &edits,
                             [&edits, track] { edits.fork(static_cast<std::size_t>(track)); });
        }
    }
    question->setDefaultButton(question->addButton(QMessageBox::Cancel));
    question->open();
}

} // namespace rollscope::app
