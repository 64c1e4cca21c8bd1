#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/teaching/challenges/exercise_panel.h"
#include "model/teaching/drills/drill.h"

#include <QBoxLayout>

namespace rollscope::app {

/// Shows a drill's facts, question and choices, and then the answer with its calculation. No run is
/// opened until the drill is answered.
class DrillPanel : public ExercisePanel {
    Q_OBJECT

public:
    DrillPanel(const DrillCode& code, ExerciseHost& host);

    void begin() override;
    AnswerSheetEntry sheetEntry() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void restyle(const Look& look);
    QWidget* makeFacts();
    QWidget* makeChoices();
    QWidget* makeCodeRow();
    void addAnswer();
    void choose(std::size_t choice);
    void showRun();
    void showBesideRun();
    /// Beside a run there is room for the question or the answer, not for both.
    void showQuestion(bool isQuestion);

    DrillCode m_code;
    Drill m_drill;
    ExerciseHost& m_host;
    std::optional<std::size_t> m_chosen;
    bool m_hasRun = false;

    QBoxLayout* m_halves = new QBoxLayout(QBoxLayout::RightToLeft, this);
    QVBoxLayout* m_asking = new QVBoxLayout;
    QWidget* m_given = new QWidget;
    QLabel* m_question;
    QWidget* m_choices;
    QWidget* m_facts;
    QWidget* m_answer = new QWidget;
    QWidget* m_calculation = nullptr;
    QLabel* m_verdict = plainLabel({}, "title");
    QWidget* m_buttons = new QWidget;
    Button* m_showRun = new Button("&Show It in the Run");
    Button* m_toggle = new Button({});
};

} // namespace rollscope::app
