#pragma once

#include "app/common/widgets/controls.h"
#include "app/teaching/challenges/challenge_mode.h"
#include "app/teaching/challenges/debrief_view.h"
#include "app/teaching/challenges/exercise_panel.h"
#include "model/teaching/interview/verdict.h"

#include <QElapsedTimer>
#include <QGridLayout>

namespace rollscope::app {

class ConsoleSession;

/// A brief, a checklist and hints, and at the end a debrief with a solution that can be played.
class ChallengePanel : public ExercisePanel {
    Q_OBJECT

public:
    /// `hidesPicture` keeps the user's choice from one challenge to the next.
    ChallengePanel(Challenge challenge, ExerciseHost& host, bool& hidesPicture);
    ~ChallengePanel() override;

    void begin() override;
    AnswerSheetEntry sheetEntry() const override;

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    ConsoleSession& session() const;
    void connectSession();
    void showOpened();
    void recordTypedLine();
    void addLastLine(ChallengeAttempt& work, Time endedAt) const;
    void followScene();
    void judge(const std::shared_ptr<const Story>& story, int track);
    void showChecklist(const std::vector<GoalResult>& terms);
    void showRemark(const QString& text, const char* role);
    void showSolved();
    void giveHint();
    void showDebrief();
    void clearDebrief();
    void playSolution();
    void playNextStep();

    Challenge m_challenge;
    ExerciseHost& m_host;
    bool& m_hidesPicture;
    bool m_hasOpenedConsole = false;
    std::optional<ChallengeMode> m_mode;  ///< until it is solved or given up
    std::shared_ptr<const Story> m_given; ///< null until the run has opened
    std::shared_ptr<const Story> m_judged;
    int m_judgedTrack = 0;
    ChallengeVerdict m_verdict; ///< of the whole of m_judged
    std::optional<Position> m_listedAt;
    bool m_isSolved = false;      ///< the cluster has shown m_verdict
    bool m_hasBeenSolved = false; ///< in this try
    std::size_t m_hintsGiven = 0;

    ChallengeAttempt m_work;
    std::optional<std::size_t> m_linesAtFix; ///< the lines typed by then, while the fix holds
    QElapsedTimer m_sinceBegin;
    std::string m_textInEditor;
    bool m_hasSeenSolution = false;
    std::optional<std::size_t> m_nextStep; ///< set while the solution is played

    QLabel* m_brief;
    QGridLayout* m_checklist = new QGridLayout;
    QLabel* m_remark;
    QWidget* m_hints = new QWidget;
    DebriefView* m_debrief;
    Button* m_hint = new Button("Hin&t");
    Button* m_solution = new Button("&Solution");
    Button* m_play = new Button("Pla&y the Solution");
    QWidget* m_firstFocus = m_hint;
};

} // namespace rollscope::app
