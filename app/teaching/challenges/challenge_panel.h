#pragma once

#include "app/common/widgets/controls.h"
#include "app/teaching/challenges/exercise_panel.h"
#include "app/teaching/challenges/hidden_cause_mode.h"
#include "model/teaching/interview/verdict.h"

#include <QGridLayout>

namespace rollscope::app {

/// A brief, a checklist that follows every edit, hints and a solution.
class ChallengePanel : public ExercisePanel {
    Q_OBJECT

public:
    ChallengePanel(Challenge challenge, ExerciseHost& host);

    void begin() override;
    SheetEntry sheetEntry() const override;

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void showOpened();
    void judgeCurrentTrack();
    void showVerdict(const ChallengeVerdict& verdict);
    void giveHint();
    void showSolution();
    void applySolution();

    Challenge m_challenge;
    ExerciseHost& m_host;
    std::shared_ptr<const Story> m_given; ///< null until the run has opened
    std::shared_ptr<const Story> m_judged;
    int m_judgedTrack = 0;
    std::size_t m_hintsGiven = 0;
    std::optional<HiddenCauseMode> m_hiddenCause;

    QGridLayout* m_checklist = new QGridLayout;
    QLabel* m_remark;
    QVBoxLayout* m_help = new QVBoxLayout;
    Button* m_hint = new Button("Hin&t");
    Button* m_solution = new Button("&Solution");
    QWidget* m_firstFocus = m_hint;
};

} // namespace rollscope::app
