#include "app/stage/lesson/question_card.h"

#include "app/common/widgets/look.h"
#include "model/teaching/lesson/questions.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QGridLayout>
#include <QKeyEvent>

#include <algorithm>

namespace rollscope::app {

/// One choice of a question: its number, its text and, once answered, whether it was right.
class ChoiceButton : public Button {
public:
    enum class Mark { Open, Right, Wrong, Passed };

    explicit ChoiceButton(int number) : Button({}), m_number(number)
    {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setAttribute(Qt::WA_Hover);
    }

    void setChoice(const QString& words, Mark mark)
    {
        m_mark = mark;
        setAccessibleName(words);
        setAccessibleDescription(mark == Mark::Right   ? "The right answer"
                                 : mark == Mark::Wrong ? "Your answer, which is wrong"
                                                       : "");
        setEnabled(mark == Mark::Open);
        update();
    }

protected:
    /// A button would take the arrows to move the focus out of the card.
    void keyPressEvent(QKeyEvent* event) override
    {
        const bool isArrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down;
        isArrow ? event->ignore() : Button::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const LookPainter painter(*this);
        const Theme& theme = painter.canvas().theme;
        const Canvas& canvas = painter.canvas();
        const bool isMarked = m_mark == Mark::Right || m_mark == Mark::Wrong;
        const bool isLit = isMarked || (m_mark == Mark::Open && (hasFocus() || underMouse()));
        const QColor& colour = m_mark == Mark::Right   ? theme.good
                               : m_mark == Mark::Wrong ? theme.harm
                               : m_mark == Mark::Open  ? theme.accent
                                                       : theme.dim;
        QRectF rest = inset(painter.area(), 1.5);
        fillRounded(canvas, rest, 9, isLit ? theme.tint(colour, 0.1) : theme.soft);
        strokeRounded(canvas, rest, 9,
                      QPen(isLit ? colour : theme.line, isMarked || hasFocus() ? 2.5 : 1));
        const QRectF badge = centred(cutLeft(rest, 46), 26, 26);
        fillRounded(canvas, badge, 7, colour);
        const QString sign = m_mark == Mark::Right   ? "✓"
                             : m_mark == Mark::Wrong ? "✗"
                                                     : QString::number(m_number);
        drawText(canvas, badge, sign,
                 {textFont(16, QFont::Bold), theme.onAccent, Qt::AlignHCenter});
        drawFittedParagraphs(canvas, rest.adjusted(0, 2, -8, -2), accessibleName(),
                             {accessibleName().size() > 20 ? 17 : 22, 12, QFont::DemiBold},
                             m_mark == Mark::Passed ? theme.dim : theme.ink);
    }

private:
    int m_number;
    Mark m_mark = Mark::Open;
};

QuestionCard::QuestionCard() : m_grid(new QGridLayout)
{
    setAccessibleName("Question");
    setFocusPolicy(Qt::ClickFocus);
    m_card->setProperty("role", "card");
    (new QHBoxLayout(this))->addWidget(m_card);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(m_topLine);
    words->addWidget(m_headline, 3);
    words->addWidget(m_why, 7);
    auto* row = new QHBoxLayout(m_card);
    row->addLayout(words, 4);
    row->addLayout(m_grid, 5);
    for (std::size_t index = 0; index < mostChoices; ++index) {
        const int position = static_cast<int>(index);
        auto* choice = m_choices.emplace_back(new ChoiceButton(position + 1));
        m_grid->addWidget(choice, position / 2, position % 2);
        connect(choice, &Button::clicked, this, [this, index] { emit answered(index); });
    }
    row->addWidget(m_skip);
    row->addWidget(m_goOn);
    m_skip->setAccessibleName("Skip");
    m_skip->setToolTip("Show the answer (Esc)");
    m_goOn->setAccessibleName("Go on");
    m_goOn->setToolTip("See it happen (Return)");
    connect(m_skip, &Button::clicked, this, [this] { emit answered(std::nullopt); });
    connect(m_goOn, &Button::clicked, this, &QuestionCard::continued);
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.margins(20, 0));
        m_card->layout()->setContentsMargins(look.px(20), look.px(9), look.px(14), look.px(9));
        m_card->layout()->setSpacing(look.px(14));
        m_grid->setSpacing(look.px(6));
        m_skip->setFixedWidth(look.px(92));
        m_goOn->setFixedWidth(look.px(92));
    });
}

void QuestionCard::setRound(const Predictor::Round& round, const QString& position)
{
    using Mark = ChoiceButton::Mark;
    using Result = Predictor::Result;
    const PlayedQuestion& question = round.question;
    m_isOpen = round.result == Result::Open;
    m_choiceCount = static_cast<int>(question.choices.size());
    setFocus(); // before a button that has it is hidden or disabled
    const QString ask = qt(question.ask.text).simplified();
    const QString keys = m_choiceCount == 2 ? "1 or 2" : QString("1 to %1").arg(m_choiceCount);
    m_topLine->setLine(m_isOpen ? position + " · press " + keys : ask);
    switch (round.result) {
    case Result::Open: m_headline->setContent(ask); break;
    case Result::Right: m_headline->setContent("Right.", &Theme::good); break;
    case Result::Wrong: m_headline->setContent("Not quite.", &Theme::harm); break;
    case Result::Skipped: m_headline->setContent("Here is the answer."); break;
    }
    m_why->setContent(m_isOpen ? QString() : qt(question.why));
    m_why->setVisible(!m_isOpen);
    m_skip->setVisible(m_isOpen);
    m_goOn->setVisible(!m_isOpen);
    QStringList spoken{m_headline->text()};
    for (std::size_t index = 0; index < m_choices.size(); ++index) {
        const bool exists = index < question.choices.size();
        const QString words = exists ? qt(question.choices[index]) : QString();
        m_choices[index]->setVisible(exists);
        m_choices[index]->setChoice(words, m_isOpen                  ? Mark::Open
                                           : index == question.right ? Mark::Right
                                           : index == round.choice   ? Mark::Wrong
                                                                     : Mark::Passed);
        if (exists && (m_isOpen || index == question.right)) {
            spoken << QString::number(index + 1) + ": " + words;
        }
    }
    setAccessibleDescription((spoken << m_why->text()).join('\n').trimmed());
}

bool QuestionCard::takesKey(const QKeyEvent& event) const
{
    const int key = event.key();
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    if (!m_isOpen) {
        return key == Qt::Key_Return || key == Qt::Key_Enter;
    }
    return (key >= Qt::Key_1 && key < Qt::Key_1 + m_choiceCount) || key == Qt::Key_Escape ||
           key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Right ||
           (key == Qt::Key_Left && !hasFocus());
}

bool QuestionCard::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && takesKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void QuestionCard::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (!takesKey(*event)) {
        QWidget::keyPressEvent(event);
    } else if (!m_isOpen) {
        emit continued();
    } else if (key == Qt::Key_Escape) {
        emit answered(std::nullopt);
    } else if (key >= Qt::Key_1 && key <= Qt::Key_9) {
        emit answered(static_cast<std::size_t>(key - Qt::Key_1));
    } else {
        moveFocusBy(key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 2);
    }
}

void QuestionCard::moveFocusBy(int offset)
{
    const auto focused = std::ranges::find_if(m_choices, &QWidget::hasFocus);
    const std::ptrdiff_t next =
        focused == m_choices.end()
            ? 0
            : (focused - m_choices.begin() + offset + m_choiceCount) % m_choiceCount;
    m_choices[static_cast<std::size_t>(next)]->setFocus();
}

} // namespace rollscope::app
