#pragma once

#include "app/common/widgets/tile_grid.h"
#include "app/teaching/interview/exercise_card.h"
#include "app/teaching/interview/interview_actions.h"
#include "app/teaching/interview/progress_file.h"
#include "app/teaching/interview/progress_meters.h"

#include <QLineEdit>

namespace rollscope::app {

/// The Interview part of the start page: the round and the progress, then a shelf for what to
/// revisit and one for each kind.
class InterviewPage : public TileGrid {
    Q_OBJECT

public:
    InterviewPage(const InterviewActions& actions, std::vector<Exercise> listed,
                  ProgressFile& file);

    void setLook(const Look& look);
    /// Reads the file again, since another window may have added to it.
    void showProgress();
    void askForCode();

signals:
    void progressShown();
    void exerciseRequested(const rollscope::teaching::Exercise& exercise);
    void revisitRequested(std::size_t first);
    void topicRequested(std::optional<rollscope::teaching::DrillTopic> topic);
    void codeRequested(const rollscope::teaching::DrillCode& code);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QFrame* makeBanner(const InterviewActions& actions);
    QFrame* makeCodeTile();
    void addShelf(const QString& title, const QString& about, QAction* action);
    ExerciseCard* addCard(const std::function<void()>& open);
    void addListed(ExerciseKind kind);
    void showRevisits();
    void openTypedCode();

    std::vector<Exercise> m_listed;
    ProgressFile& m_file;

    QLabel* m_trouble = plainLabel({}, "harm");
    ProgressMeters* m_meters = new ProgressMeters;
    Button* m_start = new Button("Start a Round ›", "primary");
    QLineEdit* m_code = new QLineEdit;
    QLabel* m_codeHint = plainLabel({}, "dim");
    QFrame* m_banner;
    QFrame* m_codeTile = nullptr;
    std::vector<QWidget*> m_headings; ///< that of what to revisit first
    std::vector<ExerciseCard*> m_revisitCards;
    std::vector<ExerciseCard*> m_topicCards; ///< mixed first
    std::vector<std::pair<Exercise, ExerciseCard*>> m_listedCards;
};

} // namespace rollscope::app
