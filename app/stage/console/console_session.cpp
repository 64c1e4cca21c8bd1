#include "app/stage/console/console_session.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rollscope::app {
namespace {

/// Simulated seconds for each real one. A long silence passes faster.
double clockRate(WallTime silence)
{
    return std::clamp(4 * std::exp2(silence / 2s - 1), 4.0, 120.0);
}

bool isSmallRun(const Trace& trace)
{
    const Frame& last = trace.lastFrame();
    return last.pods.size() + last.nodes.size() + last.objects.size() <= 200 &&
           trace.events().size() <= 10'000;
}

QString withoutLastBreaks(const std::string& text)
{
    return qt(text.substr(0, text.find_last_not_of('\n') + 1));
}

QString promptOf(const kubectl::ShellState& shell)
{
    return shell.containerShell.empty() ? "$" : qt(shell.containerHost) + " $";
}

QString missingFileRemark(const Track& track)
{
    std::vector<std::string> names;
    names.reserve(track.files.size());
    for (const auto& [name, objects] : track.files) {
        names.push_back(name);
    }
    return qt(
        "-f reads what you wrote with > and the scenario's \"files\", never the disk. It has " +
        (names.empty() ? "none" : listed(names)) + '.');
}

} // namespace

ConsoleSession::ConsoleSession(OpenDocument& document, ViewStack& views, Playback& playback,
                               PlayheadEdits& edits, QObject* parent)
    : QObject(parent), m_views(views), m_playback(playback), m_edits(edits)
{
    m_shell.mayBlock = true;
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        advance(std::min<WallTime>(std::chrono::milliseconds(m_sinceTick.restart()), 250ms));
    });
    connect(&document, &OpenDocument::opened, this, &ConsoleSession::resetForNewDocument);
    connect(&edits, &PlayheadEdits::abandoned, this, [this] {
        m_waitingLines.clear();
        endLine();
    });
}

void ConsoleSession::resetForNewDocument()
{
    m_waitingLines.clear();
    m_unfinishedLine.clear();
    m_clockEnd.reset();
    m_afterChange.reset();
    endLine();
    m_typed.clear();
    std::vector<std::string> history = std::move(m_shell.history);
    m_shell = {};
    m_shell.mayBlock = true;
    m_shell.history = std::move(history);
    updateTimer();
}

QString ConsoleSession::promptSign() const
{
    return m_unfinishedLine.isEmpty() ? promptOf(m_shell) : ">";
}

void ConsoleSession::enter(const QString& line)
{
    QString whole = std::exchange(m_unfinishedLine, {});
    if (whole.isEmpty()) {
        // A command that was pasted from a manual may have its prompt.
        whole = line.trimmed().startsWith("$ ") ? line.trimmed().mid(2) : line.trimmed();
    } else {
        whole = whole.endsWith('\\') ? whole.chopped(1) + line : whole + '\n' + line;
    }
    if (kubectl::needsMoreLines(whole.toStdString())) {
        m_unfinishedLine = whole;
    } else if (!whole.isEmpty()) {
        m_waitingLines.push_back(whole);
        startNextLine();
    }
    emit stateChanged();
}

void ConsoleSession::interrupt()
{
    m_waitingLines.clear();
    m_unfinishedLine.clear();
    if (!m_isLineOpen) {
        stopClock();
        emit stateChanged();
        return;
    }
    emit printed(OutputKind::Output, "^C");
    if (m_running) {
        emit printed(OutputKind::Remark, qt(m_running->watch().stopRemark));
    }
    m_typed.back().wasInterrupted = true;
    endLine();
}

void ConsoleSession::startNextLine()
{
    if (m_isLineOpen || m_waitingLines.empty()) {
        return;
    }
    QString line = m_waitingLines.front();
    m_waitingLines.pop_front();
    if (line.startsWith("!!") && !m_shell.history.empty()) {
        line.replace(0, 2, qt(m_shell.history.back()));
    }
    const std::vector<kubectl::Pipeline> pipelines = kubectl::pipelinesOf(line.toStdString());
    m_pipelines.assign(pipelines.begin(), pipelines.end());
    m_shell.history.push_back(line.toStdString());
    m_typed.push_back({line, m_playback.position().time});
    m_isLineOpen = m_hasSucceeded = true;
    updateTimer();
    m_edits.enqueue([this, line, ended = m_endedLines] {
        if (ended == m_endedLines) {
            m_typed.back().at = m_playback.position().time;
            emit printed(OutputKind::Command, promptOf(m_shell) + ' ' + line,
                         m_edits.playheadText());
            runNextPipeline();
        }
    });
}

void ConsoleSession::runNextPipeline()
{
    while (!m_pipelines.empty() && m_pipelines.front().isSkipped(m_hasSucceeded)) {
        m_pipelines.pop_front();
    }
    // Through the queue, so that an edit is simulated first and a long line does not recurse.
    m_edits.enqueue([this, ended = m_endedLines] {
        if (ended != m_endedLines) {
            return;
        }
        if (m_pipelines.empty()) {
            endLine();
            return;
        }
        const kubectl::Pipeline pipeline = std::move(m_pipelines.front());
        m_pipelines.pop_front();
        runPipeline(pipeline);
    });
}

void ConsoleSession::runPipeline(const kubectl::Pipeline& pipeline)
{
    const std::shared_ptr<const Story> story = m_views.scene().story;
    if (m_playback.isPlaying() && !isSmallRun(story->track(m_views.scene().track).trace)) {
        m_playback.pause();
    }
    const Position shown = m_playback.position();
    // A script entry runs after all other events at its time, and so does a command that waits.
    const Position settled = story->positionAt(shown.time);
    const Position first = m_afterChange == shown ? settled : shown;
    compute([this, story, track = m_views.scene().track, first, settled, pipeline,
             shell = m_shell](const std::stop_token&) {
        const auto answerAt = [&](const Position& position) {
            Answer answer{{}, shell, position == settled};
            EventLog events(story->track(track).trace, position.played[track]);
            answer.output = kubectl::runPipeline(pipeline, story->frame(track, position), &events,
                                                 answer.shell);
            return answer;
        };
        Answer answer = answerAt(first);
        const CommandKind kind = answer.output.result.command.kind;
        if (!answer.isAtEndOfInstant &&
            (answer.output.watch || (kind != CommandKind::Unknown && !onlyReads(kind)))) {
            answer = answerAt(settled);
        }
        return [this, story, first, answer] {
            const bool isStale =
                story != m_views.scene().story || first.time != m_playback.position().time;
            if (isStale && (answer.output.watch || !answer.output.scriptLine.empty())) {
                interrupt();
            } else {
                showAnswer(answer);
            }
        };
    });
}

void ConsoleSession::showAnswer(Answer answer)
{
    const kubectl::CommandOutput& output = answer.output;
    const Command& command = output.result.command;
    m_shell = std::move(answer.shell);
    m_hasSucceeded = command.ok;
    m_typed.back().commands.push_back(command);
    if (const std::optional<QString> saved = std::exchange(m_savedText, std::nullopt)) {
        if (!command.ok) {
            emit editRequested(qt(m_edit->title), *saved, qt(command.output));
            return;
        }
        emit printed(OutputKind::Output, qt(output.scriptLine.empty() ? m_edit->cancelledMessage
                                                                      : m_edit->savedMessage));
        emit printed(OutputKind::Output, withoutLastBreaks(output.standardError));
    } else {
        printOutput(output);
    }
    m_edit = output.edit;
    if (m_edit) {
        const auto proposal = std::exchange(m_proposal, {});
        emit editRequested(qt(m_edit->title), qt(proposal ? proposal(m_edit->text) : m_edit->text),
                           {});
    } else if (output.scriptLine.empty()) {
        watchOrRunNextPipeline(output.watch);
    } else {
        m_edits.enqueue([this, line = output.scriptLine, kind = command.kind] {
            m_edits.addCommand(line, kind, m_views.editedTrack());
        });
        m_edits.enqueue([this, watch = output.watch, ended = m_endedLines] {
            m_afterChange = m_playback.position();
            m_clockMove = m_playback.moveCount();
            emit changeApplied(m_afterChange->time);
            if (ended == m_endedLines) {
                watchOrRunNextPipeline(watch);
            }
        });
    }
}

void ConsoleSession::printOutput(const kubectl::CommandOutput& output)
{
    if (output.clearsScreen) {
        emit cleared();
    }
    const Command& command = output.result.command;
    if (command.ok) {
        // kubectl prints its warnings first.
        emit printed(OutputKind::Output, withoutLastBreaks(output.standardError));
        emit printed(OutputKind::Output, withoutLastBreaks(output.standardOutput));
    } else {
        const std::string& errors = output.standardError;
        emit printed(OutputKind::Output, withoutLastBreaks(errors.substr(0, output.warningBytes)));
        emit printed(OutputKind::Output, withoutLastBreaks(output.standardOutput));
        emit printed(OutputKind::Error, withoutLastBreaks(errors.substr(output.warningBytes)));
    }
    if (output.lacksFile) {
        emit printed(
            OutputKind::Remark,
            missingFileRemark(m_views.scene().story->track(m_views.scene().track).trace.track()));
    }
    if (!output.result.writes.empty() && output.scriptLine.empty()) {
        emit printed(OutputKind::Remark, "The command failed, so none of it was kept.");
    }
}

void ConsoleSession::finishEdit(const std::optional<QString>& saved)
{
    if (!m_edit) {
        return;
    }
    try {
        if (const std::string line = saved ? m_edit->lineFor(saved->toStdString()) : "";
            !line.empty()) {
            m_savedText = saved;
            m_pipelines.push_front(kubectl::pipelinesOf(line).front());
        } else {
            emit printed(OutputKind::Output,
                         qt(std::exchange(m_edit, std::nullopt)->cancelledMessage));
        }
        runNextPipeline();
    } catch (const kubectl::Failure& failure) {
        emit editRequested(qt(m_edit->title), *saved, failure.what());
    }
}

void ConsoleSession::watchOrRunNextPipeline(const std::optional<kubectl::Watch>& watch)
{
    if (!watch) {
        runNextPipeline();
        return;
    }
    const Time now = m_playback.position().time;
    m_runningStory = m_views.scene().story;
    m_running = std::make_shared<kubectl::RunningCommand>(
        m_runningStory->track(m_views.scene().track).trace, now, *watch, m_shell);
    moveClockTo(now);
    updateTimer();
    advanceCommand(now);
}

void ConsoleSession::endLine()
{
    if (!std::exchange(m_isLineOpen, false)) {
        return;
    }
    ++m_endedLines;
    m_job.cancel();
    m_isComputing = false;
    m_running.reset();
    m_runningStory.reset();
    m_pipelines.clear();
    m_edit.reset();
    m_savedText.reset();
    m_typed.back().endedAt = m_playback.position().time;
    updateTimer();
    emit lineEnded();
    startNextLine();
}

void ConsoleSession::runClockUntil(Time time)
{
    if (!m_running) {
        m_clockMove = m_playback.moveCount();
    }
    m_clockEnd = time;
    updateTimer();
}

void ConsoleSession::stopClock()
{
    if (std::exchange(m_clockEnd, std::nullopt)) {
        updateTimer();
        emit clockStopped();
    }
}

void ConsoleSession::updateTimer()
{
    const bool runs = m_running || (m_clockEnd && !m_isLineOpen);
    if (runs && !m_timer.isActive()) {
        m_silence = {};
        m_owedSeconds = 0;
        m_sinceTick.start();
        m_timer.start();
    } else if (!runs) {
        m_timer.stop();
    }
    emit stateChanged();
}

bool ConsoleSession::wasPlayheadMoved() const
{
    return m_playback.moveCount() != m_clockMove || m_playback.isPlaying() ||
           (m_running && m_runningStory != m_views.scene().story);
}

void ConsoleSession::advance(WallTime elapsed)
{
    if (!m_timer.isActive() || m_isComputing) {
        return;
    }
    if (wasPlayheadMoved()) {
        interrupt();
        return;
    }
    m_owedSeconds += elapsed / 1s * clockRate(m_silence) * m_playback.speed();
    m_silence += elapsed;
    if (m_owedSeconds < 1) {
        return;
    }
    // Whole seconds keep the times of later script entries plain.
    const std::chrono::seconds step(static_cast<int>(m_owedSeconds));
    m_owedSeconds -= static_cast<double>(step.count());
    const Time end = m_views.scene().story->end();
    const Time time = std::min<Time>(
        std::chrono::floor<std::chrono::seconds>(m_playback.position().time) + step, end);
    if (m_running) {
        advanceCommand(time);
        return;
    }
    moveClockTo(std::max(std::min(time, *m_clockEnd), m_playback.position().time));
    if (m_clockEnd && time >= std::min(*m_clockEnd, end)) {
        stopClock();
    }
}

void ConsoleSession::advanceCommand(Time time)
{
    compute([this, story = m_runningStory, running = m_running, time](const std::stop_token& stop) {
        return [this, lines = running->advanceTo(time, stop)] {
            if (wasPlayheadMoved()) {
                interrupt();
            } else {
                showProgress(lines);
            }
        };
    });
}

void ConsoleSession::showProgress(const std::vector<kubectl::RunningCommand::Printed>& lines)
{
    const std::shared_ptr<kubectl::RunningCommand> running = m_running;
    const auto show = [&](const kubectl::RunningCommand::Printed& line) {
        std::string& output = m_typed.back().commands.back().output;
        if (running->watch().redraws) {
            emit redrawn(withoutLastBreaks(line.text));
            output.clear();
        } else {
            emit printed(line.isError ? OutputKind::Error : OutputKind::Output,
                         withoutLastBreaks(line.text));
            m_silence = {};
        }
        output.append(output.empty() ? "" : "\n")
            .append(line.text, 0, line.text.find_last_not_of('\n') + 1);
    };
    m_shell = running->shell();
    Command& command = m_typed.back().commands.back();
    command.served = std::max(command.served, running->served());
    std::ranges::for_each(lines, show);
    const bool isCutOff = !running->hasEnded() && running->now() >= m_runningStory->end();
    if (isCutOff) {
        std::ranges::for_each(running->expire(), show);
        emit printed(OutputKind::Remark,
                     QString("The run ends here, at %1.").arg(qt(clockText(running->now()))));
    }
    moveClockTo(running->now());
    if (running == m_running && running->hasEnded()) {
        endCommand(!running->hasFailed());
    } else if (running == m_running && isCutOff) {
        // It has not failed: it would wait for ever, and so nothing after it runs.
        emit printed(OutputKind::Remark, qt(running->watch().stopRemark));
        endLine();
    }
}

void ConsoleSession::endCommand(bool ok)
{
    if (!ok) {
        emit printed(OutputKind::Remark, qt(m_running->watch().stopRemark));
    }
    m_hasSucceeded = m_typed.back().commands.back().ok = ok;
    m_running.reset();
    updateTimer();
    runNextPipeline();
}

void ConsoleSession::moveClockTo(Time time)
{
    m_playback.goToTime(time);
    m_clockMove = m_playback.moveCount();
}

void ConsoleSession::compute(std::function<BackgroundJob::Result(const std::stop_token&)> work)
{
    if (isSmallRun(m_views.scene().story->track(m_views.scene().track).trace)) {
        work({})();
        return;
    }
    m_isComputing = true;
    m_job.start([this, work = std::move(work)](const std::stop_token& stop) {
        return [this, result = work(stop)] {
            m_isComputing = false;
            result();
        };
    });
}

} // namespace rollscope::app
