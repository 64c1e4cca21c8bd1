#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/teaching/challenges/exercise_panel.h"

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>
#include <QStringList>

namespace rollscope::app {

class FileController;
class RoundSummary;

/// The card around an exercise, with its title, the time left, and the Next and Leave buttons.
class ExerciseFrame : public QWidget {
    Q_OBJECT

public:
    ExerciseFrame(QAction* next, QAction* leave);

    /// Deletes the previous body. `body` may be null.
    void setBody(QWidget* body);
    void setHeading(const QString& position, const QString& title);
    void setTimeLeft(const QString& text, bool isUp);
    /// Sets the buttons' texts. An empty `next` hides that button; `isDone` makes it the primary
    /// one.
    void setButtons(const QString& next, bool isDone, const QString& leave);
    /// Why results are not being saved; empty if they are.
    void setSaveError(const QString& saveError);
    void setSidePanel(bool isAside);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void restyle(const Look& look);
    void layOutCard();

    bool m_isAside = false;
    QFrame* m_card = new QFrame(this);
    QLabel* m_position = plainLabel({}, "chapter");
    QLabel* m_timeLeft = plainLabel({}, "strong");
    QLabel* m_title = plainLabel({}, "title");
    QLabel* m_saveError = plainLabel("Results are not being saved", "harm");
    QScrollArea* m_scroll = new QScrollArea;
    QHBoxLayout* m_buttons = new QHBoxLayout;
    Button* m_next = new Button({});
    Button* m_leave = new Button({}, "link");
};

/// The page that shows an exercise until it opens a run. The frame then moves to the stage, and
/// clear() moves it back.
class ExercisePage : public QWidget, private ExerciseHost {
    Q_OBJECT

public:
    ExercisePage(OpenDocument& document, FileController& files, Stage& stage, ExerciseFrame* frame);

    /// Null unless an exercise is open.
    ExercisePanel* panel() const { return m_panel; }

    /// Throws InputError if the exercise cannot be read.
    void showExercise(const Exercise& exercise);
    void showSummary(RoundSummary* summary);
    /// Call after a document has opened. If it is the exercise's run, moves the frame to the stage
    /// and returns true.
    bool moveToStageIfOwnRun();
    void clear();

signals:
    /// The run that was being opened is no longer wanted.
    void openingCancelled();

private:
    bool openRun(Document document, std::function<void()> onOpened) override;
    void showStep(std::size_t step, ViewKind view) override;
    OpenDocument& document() const override { return m_document; }
    Stage& stage() const override { return m_stage; }

    OpenDocument& m_document;
    FileController& m_files;
    Stage& m_stage;
    ExerciseFrame* m_frame;
    ExercisePanel* m_panel = nullptr;
    RoundSummary* m_summary = nullptr;
    bool m_hidesPicture = false; ///< in the last challenge
    QStringList m_runNames;
    std::function<void()> m_onOpened; ///< set while a run is being opened
};

} // namespace rollscope::app
