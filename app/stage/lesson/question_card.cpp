#include "app/stage/lesson/question_card.h"

#include "app/common/widgets/look.h"
#include "model/input/lesson.h"
#include "views/caption/caption_bar.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QBoxLayout>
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

    /// `longest` is the question's longest choice, which decides the size of all.
    void setChoice(const QString& words, const QString& longest, Mark mark)
    {
        m_longest = longest;
        m_mark = mark;
        setAccessibleName(words);
        setAccessibleDescription(mark == Mark::Right   ? "The right answer"
                                 : mark == Mark::Wrong ? "Your answer, which is wrong"
                                                       : "");
        setEnabled(mark == Mark::Open);
        update();
    }

protected:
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
        // The key is far from the words, so that it is not read as part of a number.
        const QRectF key = centred(cutRight(rest, 46), 28, 28);
        if (isMarked) {
            fillRounded(canvas, key, 7, colour);
        } else {
            strokeRounded(canvas, key, 7, QPen(theme.dim, 1));
        }
        const QString sign = m_mark == Mark::Right   ? "✓"
                             : m_mark == Mark::Wrong ? "✗"
                                                     : QString::number(m_number);
        drawText(canvas, key, sign,
                 {textFont(16, QFont::DemiBold), isMarked ? theme.onAccent : theme.dim,
                  Qt::AlignHCenter});
        const QRectF room = rest.adjusted(14, -1, 0, 1);
        int size = 26;
        while (size > 16 && heightOfParagraphs(m_longest, textFont(size, QFont::DemiBold),
                                               room.width()) > room.height()) {
            --size;
        }
        drawFittedParagraphs(canvas, room, accessibleName(), {size, 16, QFont::DemiBold},
                             m_mark == Mark::Passed ? theme.dim : theme.ink);
    }

private:
    int m_number;
    QString m_longest;
    Mark m_mark = Mark::Open;
};

QuestionCard::QuestionCard()
{
    setAccessibleName("Question");
    setFocusPolicy(Qt::ClickFocus);
    auto* top = new QHBoxLayout;
    top->addWidget(m_words, 1);
    top->addWidget(m_skip);
    top->addWidget(m_goOn);
    auto* row = new QHBoxLayout;
    for (std::size_t index = 0; index < mostChoices; ++index) {
        auto* choice = m_choices.emplace_back(new ChoiceButton(static_cast<int>(index) + 1));
        row->addWidget(choice, 1);
        connect(choice, &Button::clicked, this, [this, index] { emit answered(index); });
    }
    auto* column = new QVBoxLayout(this);
    column->addLayout(top, 10);
    column->addLayout(row, 11);
    m_skip->setAccessibleName("Skip");
    m_skip->setToolTip("Show the answer (Esc)");
    m_goOn->setAccessibleName("Go on");
    m_goOn->setToolTip("See it happen (Return)");
    connect(m_skip, &Button::clicked, this, [this] { emit answered(std::nullopt); });
    connect(m_goOn, &Button::clicked, this, &QuestionCard::continued);
    followLook(this, [this, row](const Look& look) {
        setFixedHeight(look.px(captionBarHeight));
        layout()->setContentsMargins(look.px(32), look.px(4), look.px(26), look.px(8));
        layout()->setSpacing(look.px(2));
        row->setSpacing(look.px(10));
        for (Button* button : {m_skip, m_goOn}) {
            button->setStyleSheet(QString("font-size: %1px;").arg(look.px(18)));
        }
    });
    hide();
}

void QuestionCard::setRound(const QuestionSession::Round& round)
{
    using Mark = ChoiceButton::Mark;
    using Result = QuestionSession::Result;
    const PlayedQuestion& question = round.question;
    m_isOpen = round.result == Result::Open;
    m_choiceCount = static_cast<int>(question.choices.size());
    setFocus(); // before a button that has it is hidden or disabled
    const QString why = qt(question.why).simplified();
    switch (round.result) {
    case Result::Open: m_words->setContent(qt(question.ask.text).simplified()); break;
    case Result::Right: m_words->setContent("Right. " + why, &Theme::good); break;
    case Result::Wrong: m_words->setContent("Not quite. " + why); break;
    case Result::Skipped: m_words->setContent(why.isEmpty() ? "Here is the answer." : why); break;
    }
    m_skip->setVisible(m_isOpen);
    m_goOn->setVisible(!m_isOpen);
    const QString longest = qt(std::ranges::max(
        question.choices, {}, [](const std::string& each) { return each.size(); }));
    QStringList spoken{m_words->text()};
    for (std::size_t index = 0; index < m_choices.size(); ++index) {
        const bool exists = index < question.choices.size();
        const QString words = exists ? qt(question.choices[index]) : QString();
        m_choices[index]->setVisible(exists);
        m_choices[index]->setChoice(words, longest,
                                    m_isOpen                  ? Mark::Open
                                    : index == question.right ? Mark::Right
                                    : index == round.choice   ? Mark::Wrong
                                                              : Mark::Passed);
        if (exists && (m_isOpen || index == question.right)) {
            spoken << QString::number(index + 1) + ": " + words;
        }
    }
    setAccessibleDescription(spoken.join('\n'));
}

void QuestionCard::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    const Canvas& canvas = painter.canvas();
    QRectF rest = painter.area();
    canvas.painter.fillRect(cutTop(rest, 2), canvas.theme.accent);
    canvas.painter.fillRect(rest, canvas.theme.card);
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
    return (key >= Qt::Key_1 && key < Qt::Key_1 + m_choiceCount) || key == Qt::Key_Escape;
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
    } else {
        emit answered(static_cast<std::size_t>(key - Qt::Key_1));
    }
}

} // namespace rollscope::app
