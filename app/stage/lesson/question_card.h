#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/lesson/fitted_text.h"
#include "app/stage/lesson/question_session.h"

namespace rollscope::app {

class ChoiceButton;

/// A question with its choices and, once it is answered, the verdict and why. It has the size of
/// the caption. While it has the focus, the digits choose and Esc shows the answer.
class QuestionCard : public QWidget {
    Q_OBJECT

public:
    QuestionCard();

    void setRound(const QuestionSession::Round& round);

signals:
    /// An empty choice skips the question.
    void answered(std::optional<std::size_t> choice);
    void continued();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool takesKey(const QKeyEvent& event) const;

    FittedText* m_words = new FittedText({28, 16, QFont::Bold});
    std::vector<ChoiceButton*> m_choices;
    Button* m_skip = new Button("Show the answer", "inline");
    Button* m_goOn = new Button("Go on ›", "inline");
    int m_choiceCount = 0;
    bool m_isOpen = false;
};

} // namespace rollscope::app
