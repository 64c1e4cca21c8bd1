#pragma once

#include "app/interview/exercise_source.h"
#include "app/interview/interview_actions.h"
#include "app/interview/progress_file.h"
#include "model/drills/drill_code.h"
#include "model/drills/round.h"

#include <QTimer>

#include <chrono>

namespace rollscope {

class ExerciseFrame;
class FileKeeper;
class InterviewPage;
class RoundSummary;
class StartPage;
struct AnswerSheet;

/// The parts of the window that an interview uses.
struct InterviewWindow {
    OpenDocument& document;
    FileKeeper& files;
    Stage& stage;
    StartPage& start;
    QAction* leave = nullptr; ///< goes to the start page, and then calls Interview::leave
    std::function<bool()> mayLeave;
};

/// Leads through exercises, one at a time or as a round, and keeps their results.
class Interview : public QObject, private ExerciseHost {
    Q_OBJECT

public:
    using WallClock = std::function<std::chrono::steady_clock::time_point()>;

    Interview(InterviewWindow window, ExerciseSources sources, const QString& progressFolder);
    ~Interview() override;

    QMenu* menu() const { return m_actions.menu; }
    /// The page on which an exercise stands until it opens a run.
    QWidget* room() const { return m_room; }
    void setLook(const Look& look);
    void setClock(WallClock clock) { m_clock = std::move(clock); }

    /// Next then leads through the rest of its kind.
    void open(const Exercise& exercise);
    void openDrills(const DrillCode& first);
    void beginRound(std::uint32_t seed);

    /// Shows the time left. The round's timer calls it.
    void tick();
    /// Something has been opened, and is on the stage.
    void noteOpened();
    /// A round ends on its summary, as does an exercise that was opened from there.
    void leave();

signals:
    void pageRequested(QWidget* page);
    /// What was being opened is no longer wanted.
    void openingCancelled();
    void failed(const QString& headline, const QString& details);

private:
    enum class Purpose { List, EndlessDrills, Round, FromSummary };

    struct Sitting {
        Purpose purpose = Purpose::List;
        std::vector<ExerciseTurn> turns;
        std::size_t place = 0;
        std::chrono::steady_clock::time_point began;

        ExerciseTurn& turn() { return turns[place]; }
    };

    bool openRun(Document document, std::function<void()> onOpened) override;
    void showStep(std::size_t step, ViewKind view) override;
    OpenDocument& document() const override { return m_window.document; }
    Stage& stage() const override { return m_window.stage; }

    void connectActions();
    void connectPage();
    void begin(Purpose purpose, std::span<const Exercise> exercises);
    void revisit(std::size_t first);
    void enterRoom();
    void showTurn();
    ExercisePanel* makePanel(const Exercise& exercise);
    void keepResult(ExerciseResult result);
    void goOn();
    void closeTurn();
    void endSitting();
    void showSummary();
    void showPage();
    void showState();
    bool isRound() const { return m_sitting && m_sitting->purpose == Purpose::Round; }
    bool isLastTurn() const;
    std::chrono::seconds timeLeft() const;
    AnswerSheet revisionSheet() const;
    void askToSave(const QString& suggestion, const std::function<AnswerSheet()>& makeSheet);
    void askToReset();

    InterviewWindow m_window;
    ExerciseSources m_sources;
    std::vector<Exercise> m_listed;
    ProgressFile m_progress;
    WallClock m_clock = &std::chrono::steady_clock::now;
    QTimer m_second;
    Look m_look;

    std::optional<Sitting> m_sitting;
    std::vector<ExerciseTurn> m_lastRound;
    QStringList m_runNames;
    std::function<void()> m_onOpened; ///< set while a run is being opened

    QWidget* m_room = new QWidget;
    InterviewActions m_actions{m_room};
    InterviewPage* m_page;
    ExerciseFrame* m_frame;
    ExercisePanel* m_panel = nullptr;
    RoundSummary* m_summary = nullptr;
};

} // namespace rollscope
