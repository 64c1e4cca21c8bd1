#pragma once

#include "app/common/widgets/controls.h"
#include "app/teaching/challenges/exercise_panel.h"
#include "app/teaching/challenges/panel_parts.h"
#include "model/teaching/interview/walkthrough.h"

#include <QVBoxLayout>

namespace rollscope::app {

/// Shows an interview question, and then a model answer whose sentences link to steps of a run.
class WalkthroughPanel : public ExercisePanel {
    Q_OBJECT

public:
    WalkthroughPanel(Walkthrough walkthrough, ExerciseHost& host);

    void begin() override;
    SheetEntry sheetEntry() const override;

private:
    PressableParagraph* addPressable(const QString& text, const char* role);
    QLabel* addLine(const AnswerSentence& line);
    void addFollowUp(const FollowUp& followUp);
    void addMarks();
    void reveal();
    /// Warns that the answer describes the built-in run, not the edited one.
    void warnOfEditedRun();
    void moveFocusFrom(const PressableParagraph* from, int direction);
    /// Opens the unedited built-in scenario if necessary, and then calls `then`.
    void withScenario(const std::string& name, const std::function<void()>& then);
    void jumpTo(const Demonstration& demonstration);

    Walkthrough m_walkthrough;
    ExerciseHost& m_host;
    std::string m_scenario; ///< the one that was opened last
    std::shared_ptr<const Story> m_story;

    QLabel* m_prompt;
    Button* m_reveal = new Button("Reveal the &Answer", "primary");
    QWidget* m_answer = new QWidget;
    QVBoxLayout* m_lines = new QVBoxLayout(m_answer);
    QList<PressableParagraph*> m_pressables;
    QList<PressableParagraph*> m_demonstrated; ///< those that show a step of the run
};

} // namespace rollscope::app
