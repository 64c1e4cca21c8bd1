#pragma once

#include "app/interview/exercise_card.h"
#include "app/interview/interview_actions.h"
#include "app/interview/progress_file.h"
#include "app/interview/progress_meters.h"

#include <QGridLayout>
#include <QLineEdit>

namespace rollscope {

/// The Interview part of the start page: the round and the progress, then a shelf for what to
/// revisit and one for each kind. The arrow keys move among the cards.
class InterviewPage : public QWidget {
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
    void exerciseRequested(const rollscope::Exercise& exercise);
    void revisitRequested(std::size_t first);
    void topicRequested(std::optional<rollscope::DrillTopic> topic);
    void codeRequested(const rollscope::DrillCode& code);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Shelf {
        QWidget* heading = nullptr;
        std::vector<QWidget*> tiles;
    };

    QFrame* makeBanner(const InterviewActions& actions);
    QFrame* makeCodeTile();
    void addShelf(const QString& title, const QString& about, QAction* action);
    ExerciseCard* addCard(const std::function<void()>& open);
    void addListed(ExerciseKind kind);
    void showRevisits();
    void openTypedCode();
    void arrange();

    std::vector<Exercise> m_listed;
    ProgressFile& m_file;
    Look m_look;
    int m_columns = 0;

    QGridLayout* m_grid = new QGridLayout(this);
    QLabel* m_trouble = plainLabel({}, "harm");
    ProgressMeters* m_meters = new ProgressMeters;
    Button* m_start = new Button("Start a Round ›", "primary");
    QLineEdit* m_code = new QLineEdit;
    QLabel* m_codeHint = plainLabel({}, "dim");
    QFrame* m_banner;
    QFrame* m_codeTile = nullptr;
    std::vector<Shelf> m_shelves;
    std::vector<ExerciseCard*> m_revisitCards;
    std::vector<ExerciseCard*> m_topicCards; ///< mixed first
    std::vector<std::pair<Exercise, ExerciseCard*>> m_listedCards;
};

} // namespace rollscope
