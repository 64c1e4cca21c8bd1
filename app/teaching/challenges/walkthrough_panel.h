#pragma once

#include "app/common/widgets/controls.h"
#include "app/teaching/challenges/exercise_panel.h"
#include "app/teaching/challenges/panel_parts.h"
#include "model/teaching/interview/walkthrough.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace rollscope::app {

/// Shows an interview question, and then plays a model answer as chapters. The caption has the
/// words of each line; the panel lists the headlines, the follow-ups and the traps.
class WalkthroughPanel : public ExercisePanel {
    Q_OBJECT

public:
    WalkthroughPanel(Walkthrough walkthrough, ExerciseHost& host);
    ~WalkthroughPanel() override;

    void begin() override;
    AnswerSheetEntry sheetEntry() const override;
    const Walkthrough& walkthrough() const { return m_walkthrough; }

private:
    /// A line of the answer or, after those, the answer to a follow-up.
    struct Line {
        const AnswerSentence* sentence = nullptr;
        PressableParagraph* entry = nullptr;
    };

    void addLine(const QString& text, const AnswerSentence& sentence);
    void addSelfRatingButtons();
    void reveal();
    /// Warns that the answer describes the built-in run, not the edited one.
    void warnOfEditedRun();
    void moveFocusFrom(std::size_t line, int direction);
    /// Opens the unedited built-in scenario if necessary, and then calls `then`.
    void withScenario(const std::string& name, const std::function<void()>& then);
    void showLine(std::size_t line);
    /// Gives the playback a line, with its neighbours in the answer that share its scenario.
    void loadChaptersAround(std::size_t line);
    void followPlayback();

    Walkthrough m_walkthrough;
    ExerciseHost& m_host;
    std::string m_scenario; ///< the one that was opened last
    std::shared_ptr<const Story> m_story;
    std::vector<Line> m_lines;
    std::size_t m_firstLoaded = 0; ///< the line of the playback's first chapter
    std::size_t m_loadedCount = 0;

    QLabel* m_prompt;
    Button* m_reveal = new Button("Reveal the &Answer", "primary");
    QScrollArea* m_answer = new QScrollArea;
    QVBoxLayout* m_entries = new QVBoxLayout;
    QWidget* m_marks = new QWidget;
};

} // namespace rollscope::app
