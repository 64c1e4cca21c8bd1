#pragma once

#include "app/teaching/challenges/exercise_panel.h"
#include "app/teaching/interview/exercise_session.h"
#include "app/teaching/interview/interview_page.h"
#include "app/teaching/interview/progress_file.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/progress.h"

#include <QTimer>

namespace rollscope::app {

class ExerciseFrame;
class ExercisePage;
class FileController;
class InterviewPage;
class StartPage;
struct AnswerSheet;

/// The parts of the window that an interview uses.
struct InterviewWindow {
    OpenDocument& document;
    FileController& files;
    Stage& stage;
    StartPage& start;
    QAction* leave = nullptr; ///< goes to the start page, and then calls Interview::leave
    std::function<bool()> maybeSave;
};

/// Runs interview exercises, singly or as a timed round, and records their results.
class Interview : public QObject {
    Q_OBJECT

public:
    Interview(InterviewWindow window, const QString& progressFolder);
    ~Interview() override;

    QMenu* menu() const { return m_actions.menu; }
    /// The page that shows an exercise until it opens a run.
    QWidget* exercisePage() const;
    void setClock(WallClock clock) { m_clock = std::move(clock); }

    /// Opens an exercise. Next continues with the following ones of its kind.
    void open(const Exercise& exercise);
    void openDrills(const DrillCode& first);
    void openEndless(const ChallengeCode& first);
    void beginRound(std::uint32_t seed);

    /// Shows the time left. The round's timer calls it.
    void tick();
    /// Call after a document has opened and the stage shows it.
    void onDocumentOpened();
    /// Ends the session. After a round, or an exercise opened from its summary, shows the summary.
    void leave();

signals:
    void pageRequested(QWidget* page);
    /// What was being opened is no longer wanted.
    void openingCancelled();
    void failed(const QString& headline, const QString& details);

private:
    using Purpose = ExerciseSession::Purpose;

    void connectActions();
    void connectPage();
    void begin(Purpose purpose, std::span<const Exercise> exercises);
    void revisit(std::size_t first);
    void showExercisePage();
    void showCurrentExercise();
    void keepResult(ExerciseResult result);
    void goToNextExercise();
    void closeExercise();
    void endSession();
    void showSummary();
    void showPage();
    void updateActionsAndFrame();
    bool isRound() const { return m_session && m_session->purpose() == Purpose::Round; }
    void askToSave(const QString& suggestion, const std::function<AnswerSheet()>& makeSheet);
    void askToReset();

    InterviewWindow m_window;
    std::vector<Exercise> m_listed;
    ProgressFile m_progress;
    WallClock m_clock = &std::chrono::steady_clock::now;
    QTimer m_second;

    std::optional<ExerciseSession> m_session;
    std::vector<RoundExercise> m_lastRound;

    InterviewActions m_actions;
    InterviewPage* m_page;
    ExerciseFrame* m_frame;
    ExercisePage* m_exercisePage;
};

} // namespace rollscope::app
