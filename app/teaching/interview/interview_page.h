#pragma once

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/tile_grid.h"
#include "app/teaching/interview/exercise_card.h"
#include "app/teaching/interview/progress_file.h"
#include "model/teaching/drills/progress.h"
#include "model/teaching/interview/endless.h"

#include <QLineEdit>
#include <QMenu>
#include <QWidget>

#include <array>

namespace rollscope::app {

/// The Interview menu. The page's buttons follow the same actions.
struct InterviewActions {
    explicit InterviewActions(QWidget* owner);

    QMenu* menu;
    QAction* page = withId(ActionId::InterviewPage, menu->addAction("&Interview Page"));
    QAction* round =
        withId(ActionId::StartRound, menu->addAction("Twenty-Minute &Round", Qt::CTRL | Qt::Key_R));
    QMenu* drills = withId(ActionId::DrillsMenu, menu->addMenu("&Drills"));
    QAction* code = withId(ActionId::EnterDrillCode, menu->addAction("Drills from a &Code…"));
    QAction* revisit = withId(ActionId::Revisit, menu->addAction("Revisit What Was &Missed"));
    QAction* next =
        withId(ActionId::NextExercise, menu->addAction("&Next Exercise", Qt::CTRL | Qt::Key_J));
    QAction* summary = withId(ActionId::RoundSummary, menu->addAction("&Last Round's Summary"));
    QAction* answerSheet =
        withId(ActionId::SaveAnswerSheet, menu->addAction("Save the &Answer Sheet…"));
    QAction* revisionSheet =
        withId(ActionId::SaveRevisionSheet, menu->addAction("Save the Re&vision Sheet…"));
    QAction* reset = withId(ActionId::ResetProgress, menu->addAction("Reset &Progress…"));
};

inline InterviewActions::InterviewActions(QWidget* owner)
    : menu(withId(ActionId::InterviewMenu, new QMenu("&Interview", owner)))
{
    for (QAction* first : {next, summary, reset}) {
        menu->insertSeparator(first);
    }
    next->setAutoRepeat(false);
}

/// A bar for each kind of exercise: how many were last right, and how many are to be revisited.
class ProgressMeters : public QWidget {
public:
    ProgressMeters();

    void setProgress(std::span<const Exercise> listed, const InterviewProgress& progress);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Meter {
        int all = 0; ///< of drills, those tried
        int tried = 0;
        int right = 0;

        QString text() const;
    };

    std::array<Meter, 3> m_meters; ///< by ExerciseKind
};

/// The Interview tab of the start page: the round and the progress, then a section for exercises to
/// revisit and one for each kind.
class InterviewPage : public TileGrid {
    Q_OBJECT

public:
    InterviewPage(const InterviewActions& actions, std::vector<Exercise> listed,
                  ProgressFile& file);

    /// Reads the file again, since another window may have added to it.
    void showProgress();
    void askForCode();

signals:
    void progressShown();
    void exerciseRequested(const rollscope::teaching::Exercise& exercise);
    void revisitRequested(std::size_t first);
    void topicRequested(std::optional<rollscope::teaching::DrillTopic> topic);
    void codeRequested(const rollscope::teaching::DrillCode& code);
    /// Without a code, any will do.
    void endlessRequested(std::optional<rollscope::teaching::ChallengeCode> code);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QFrame* makeBanner(const InterviewActions& actions);
    QFrame* makeCodeTile();
    void addSection(const QString& title, const QString& about, QAction* action);
    ExerciseCard* addCard(const std::function<void()>& open);
    void addListed(ExerciseKind kind);
    void showRevisits();
    void openTypedCode();

    std::vector<Exercise> m_listed;
    ProgressFile& m_file;

    QLabel* m_saveError = plainLabel({}, "harm");
    ProgressMeters* m_meters = new ProgressMeters;
    Button* m_start = new Button("Start a Round ›", "primary");
    QLineEdit* m_code = new QLineEdit;
    QLabel* m_codeHint = plainLabel({}, "dim");
    QFrame* m_banner;
    ExerciseCard* m_endlessCard = nullptr;
    QFrame* m_codeTile = nullptr;
    std::vector<QWidget*> m_headings; ///< "To revisit" is first
    std::vector<ExerciseCard*> m_revisitCards;
    std::vector<ExerciseCard*> m_topicCards; ///< mixed first
    std::vector<std::pair<Exercise, ExerciseCard*>> m_listedCards;
};

} // namespace rollscope::app
