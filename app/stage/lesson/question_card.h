#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/lesson/fitted_text.h"
#include "app/stage/lesson/predictor.h"

#include <QFrame>

class QGridLayout;

namespace rollscope::app {

class ChoiceButton;

/// A question with its choices and, once it is answered, the verdict and why. While it has the
/// focus, the digits choose, the arrows move among the choices, and Esc skips.
class QuestionCard : public QWidget {
    Q_OBJECT

public:
    QuestionCard();

    /// `place` is "Question 1 of 3".
    void setRound(const Predictor::Round& round, const QString& position);

signals:
    /// An empty choice skips the question.
    void answered(std::optional<std::size_t> choice);
    void continued();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool takesKey(const QKeyEvent& event) const;
    void moveFocusBy(int offset);

    QFrame* m_card = new QFrame;
    ElidedLabel* m_topLine = new ElidedLabel("chapter");
    FittedText* m_headline = new FittedText({25, 14, QFont::Bold});
    FittedText* m_why = new FittedText({18, 12});
    QGridLayout* m_grid;
    std::vector<ChoiceButton*> m_choices;
    Button* m_skip = new Button("Skip");
    Button* m_goOn = new Button("Go on ›", "primary");
    int m_choiceCount = 0;
    bool m_isOpen = false;
};

} // namespace rollscope::app
