#pragma once

#include "app/common/document/background_job.h"
#include "app/stage/console/playhead_edits.h"
#include "model/kubernetes/kubectl/running_command.h"
#include "model/kubernetes/kubectl/shell.h"

#include <QElapsedTimer>
#include <QTimer>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace rollscope::app {

/// A line that was entered in the console.
struct TypedLine {
    QString text;
    Time at = 0s;
    Time endedAt = 0s;
    /// One for each of its pipelines that ran. That of a blocking command has all of its output.
    std::vector<Command> commands{};
    bool wasInterrupted = false;
};

/// Runs the console's lines one after another at the playhead, and moves the playhead while a
/// command blocks.
class ConsoleSession : public QObject {
    Q_OBJECT

public:
    ConsoleSession(OpenDocument& document, ViewStack& views, Playback& playback,
                   PlayheadEdits& edits, QObject* parent);

    /// A line that is entered while another runs waits for its turn.
    void enter(const QString& line);
    /// Ctrl+C: ends the running line, and drops those that wait.
    void interrupt();
    /// Answers editRequested(); nullopt cancels the edit.
    void finishEdit(const std::optional<QString>& saved);

    /// The next editor opens with this change already made.
    void proposeEdit(std::function<std::string(const std::string&)> change)
    {
        m_proposal = std::move(change);
    }

    /// Lets the clock run while no command does, up to that time or the end of the run.
    void runClockUntil(Time time);
    void stopClock();
    /// Advances the clock by what this much real time stands for. Called by the timer.
    void advance(WallTime elapsed);

    PlayheadEdits& edits() const { return m_edits; }
    /// Since the document was opened.
    const std::vector<TypedLine>& typedLines() const { return m_typed; }
    bool isBusy() const { return m_isLineOpen; }
    bool isClockRunning() const { return m_timer.isActive(); }
    /// "$", or another sign in a container's shell or in the middle of a line.
    QString promptSign() const;

signals:
    void printed(rollscope::app::OutputKind kind, const QString& text, const QString& aside = {});
    /// Replaces the last output.
    void redrawn(const QString& text);
    void cleared();
    /// `error` says why an earlier answer was refused.
    void editRequested(const QString& title, const QString& text, const QString& error);
    /// isBusy(), isClockRunning() or promptSign() may have changed.
    void stateChanged();
    void lineEnded();
    /// A typed change has been added to the script and simulated.
    void changeApplied(rollscope::Time at);
    /// After runClockUntil().
    void clockStopped();

private:
    struct Answer {
        kubectl::CommandOutput output;
        kubectl::ShellState shell;
        bool isAtEndOfInstant = false;
    };

    void resetForNewDocument();
    void startNextLine();
    void runNextPipeline();
    void runPipeline(const kubectl::Pipeline& pipeline);
    void showAnswer(Answer answer);
    void printOutput(const kubectl::CommandOutput& output);
    void watchOrRunNextPipeline(const std::optional<kubectl::Watch>& watch);
    void endLine();

    void advanceCommand(Time time);
    void showProgress(const std::vector<kubectl::RunningCommand::Printed>& lines);
    void endCommand(bool ok);
    void moveClockTo(Time time);
    void updateTimer();
    bool wasPlayheadMoved() const;

    /// Does the work at once for a small cluster, and on the worker thread for a large one.
    void compute(std::function<BackgroundJob::Result(const std::stop_token&)> work);

    ViewStack& m_views;
    Playback& m_playback;
    PlayheadEdits& m_edits;

    kubectl::ShellState m_shell;
    std::vector<TypedLine> m_typed;
    std::deque<QString> m_waitingLines;
    QString m_unfinishedLine;
    std::deque<kubectl::Pipeline> m_pipelines; ///< what is left of the open line
    bool m_isLineOpen = false;
    bool m_hasSucceeded = true;
    int m_endedLines = 0; ///< tells whether a delayed answer still belongs to the open line
    std::optional<kubectl::EditRequest> m_edit;
    std::function<std::string(const std::string&)> m_proposal;
    std::optional<QString> m_savedText;    ///< while the line of an edit runs
    std::optional<Position> m_afterChange; ///< where the last change left the playhead

    std::shared_ptr<const Story> m_runningStory; ///< owns the trace of m_running
    std::shared_ptr<kubectl::RunningCommand> m_running;
    std::optional<Time> m_clockEnd;
    int m_clockMove = 0;  ///< Playback::moveCount() when the clock last moved the playhead
    WallTime m_silence{}; ///< since the last output
    double m_owedSeconds = 0;
    bool m_isComputing = false;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    BackgroundJob m_job;
};

} // namespace rollscope::app
