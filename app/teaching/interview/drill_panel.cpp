#include "app/teaching/interview/drill_panel.h"

#include "app/common/widgets/term_marks.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QKeyEvent>

namespace rollscope::app {
namespace {

/// With no glossary on hover, since a definition may hold the answer.
QLabel* unmarkedParagraph(const std::string& text, const char* role)
{
    QLabel* label = plainLabel(qt(text), role);
    label->setWordWrap(true);
    return label;
}

/// One choice, with the letter that picks it.
class DrillChoiceButton : public Button {
public:
    DrillChoiceButton(QChar letter, const QString& text) : Button({}), m_letter(letter)
    {
        setAccessibleName(text);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const LookPainter painter(*this);
        const Theme& theme = painter.canvas().theme;
        const Canvas& canvas = painter.canvas();
        const QRectF& box = painter.area();
        const bool isLit = hasFocus() || underMouse();
        fillRounded(canvas, box, 10, isLit ? theme.tint(theme.accent, 0.08) : theme.card);
        strokeRounded(canvas, box, 10,
                      QPen(isLit ? theme.accent : theme.line, hasFocus() ? 2.5 : 1.5));
        QRectF rest = inset(box, 12, 0);
        const QRectF badge = centred(cutLeft(rest, 30), 30, 30);
        fillRounded(canvas, badge, 8, theme.soft);
        drawText(canvas, badge, m_letter,
                 {textFont(15, QFont::Bold), theme.accent, Qt::AlignHCenter});
        cutLeft(rest, 14);
        drawFitted(canvas, rest, accessibleName(), {textFont(17, QFont::Medium), theme.ink}, 12);
    }

private:
    QChar m_letter;
};

QFrame* softTable()
{
    auto* frame = new QFrame;
    frame->setProperty("role", "tabs");
    (new QGridLayout(frame))->setColumnStretch(1, 1);
    return frame;
}

void addTableRow(QFrame& table, const QList<QLabel*>& cells)
{
    auto& grid = static_cast<QGridLayout&>(*table.layout());
    const int row = grid.rowCount();
    for (int column = 0; QLabel * cell : cells) {
        cell->setAlignment(Qt::AlignTop | (column == 2 ? Qt::AlignRight : Qt::AlignLeft));
        grid.addWidget(cell, row, column++);
    }
}

} // namespace

DrillPanel::DrillPanel(const DrillCode& code, ExerciseHost& host)
    : m_code(code), m_drill(makeDrill(code)), m_host(host),
      m_question(unmarkedParagraph(m_drill.question, "title")), m_choices(makeChoices()),
      m_facts(makeFacts())
{
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(m_question->text());
    m_halves->setContentsMargins({});
    m_halves->addLayout(m_asking);
    m_halves->addWidget(m_given);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_question, m_choices, m_answer, m_buttons}) {
        m_asking->addWidget(part);
    }
    m_asking->addStretch();
    auto* answer = new QVBoxLayout(m_answer);
    answer->setContentsMargins({});
    answer->addWidget(m_verdict);
    m_verdict->setWordWrap(true);
    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins({});
    buttons->addWidget(m_showRun);
    buttons->addWidget(m_toggle);
    buttons->addStretch();
    auto* given = new QVBoxLayout(m_given);
    given->setContentsMargins({});
    given->addWidget(m_facts);
    given->addWidget(makeCodeRow());
    given->addStretch();
    m_answer->hide();
    m_buttons->hide();
    m_toggle->hide();
    m_showRun->setAccessibleName("Show It in the Run");
    connect(m_showRun, &Button::clicked, this, &DrillPanel::showRun);
    connect(m_toggle, &Button::clicked, this, [this] { showQuestion(m_given->isHidden()); });
    followLook(this, &DrillPanel::restyle);
}

QWidget* DrillPanel::makeCodeRow()
{
    auto* copy = new Button("Copy", "inline");
    copy->setAccessibleName("Copy the code");
    copy->setToolTip("This code gives the same drills on any machine");
    connect(copy, &Button::clicked, this, [this, copy] {
        QApplication::clipboard()->setText(qt(m_code.text()));
        copy->setText("Copied");
    });
    auto* sharing = new QWidget;
    auto* row = new QHBoxLayout(sharing);
    row->setContentsMargins({});
    row->addWidget(plainLabel("Code", "dim"));
    row->addWidget(plainLabel(qt(m_code.text()), "code"));
    row->addWidget(copy);
    row->addStretch();
    return sharing;
}

QWidget* DrillPanel::makeFacts()
{
    QFrame* table = softTable();
    QLabel* listing = plainLabel(qt(m_drill.listing).trimmed(), "code");
    listing->setWordWrap(true);
    listing->setMinimumWidth(1);
    listing->setTextInteractionFlags(Qt::TextSelectableByMouse);
    static_cast<QGridLayout&>(*table->layout()).addWidget(listing, 0, 0, 1, 2);
    for (const DrillFact& fact : m_drill.facts) {
        if (!fact.isInListing) {
            addTableRow(*table, {plainLabel(qt(fact.label), "dim"),
                                 unmarkedParagraph(fact.value, "strong")});
        }
    }
    return table;
}

QWidget* DrillPanel::makeChoices()
{
    auto* choices = new QWidget;
    auto* column = new QVBoxLayout(choices);
    column->setContentsMargins({});
    for (std::size_t index = 0; index < m_drill.choices.size(); ++index) {
        auto* button = new DrillChoiceButton(QChar('A' + static_cast<int>(index)),
                                             qt(m_drill.choices[index].text));
        connect(button, &Button::clicked, this, [this, index] { choose(index); });
        column->addWidget(button);
    }
    column->addWidget(plainLabel("Press its letter to answer.", "dim"));
    return choices;
}

void DrillPanel::addAnswer()
{
    const DrillChoice& chosen = m_drill.choices[*m_chosen];
    const QString right = qt(m_drill.answer().text);
    m_verdict->setText(chosen.isRight() ? "✓ Right: " + right : "The answer: " + right);
    setAccessibleName(m_verdict->text());

    QFrame* table = softTable();
    for (const CalculationLine& line : m_drill.arithmetic) {
        addTableRow(*table,
                    {plainLabel(qt(line.label), "dim"), new TermLabel(qt(line.sum)),
                     plainLabel(line.result.empty() ? "" : "= " + qt(line.result), "strong")});
    }
    m_calculation = table;
    auto& column = static_cast<QVBoxLayout&>(*m_answer->layout());
    column.insertWidget(1, new TermLabel(qt(m_drill.why)));
    column.insertWidget(1, m_calculation);
    if (!chosen.isRight()) {
        column.insertWidget(0, new TermLabel(qt(chosen.mistake)));
        column.insertWidget(0, new TermLabel("✗ You said: " + qt(chosen.text), "harm"));
    }
}

void DrillPanel::begin()
{
    // No run is opened yet, because it would reveal the answer.
}

void DrillPanel::restyle(const Look& look)
{
    m_halves->setDirection(m_hasRun ? QBoxLayout::TopToBottom : QBoxLayout::RightToLeft);
    m_halves->setStretch(0, m_hasRun ? 0 : 1);
    m_halves->setStretch(1, 1);
    m_halves->setSpacing(look.px(m_hasRun ? 7 : 36));
    m_halves->setContentsMargins(0, look.px(m_hasRun ? 0 : 10), 0, 0);
    m_asking->setSpacing(look.px(m_hasRun ? 7 : 18));
    m_given->layout()->setSpacing(look.px(m_hasRun ? 7 : 10));
    m_choices->layout()->setSpacing(look.px(10));
    m_answer->layout()->setSpacing(look.px(m_hasRun ? 7 : 14));
    for (QPushButton* choice : m_choices->findChildren<QPushButton*>()) {
        choice->setFixedHeight(look.px(54));
    }
    for (QWidget* table : {m_facts, m_calculation}) {
        if (table != nullptr) {
            auto& grid = static_cast<QGridLayout&>(*table->layout());
            grid.setContentsMargins(m_hasRun ? look.margins(10, 7) : look.margins(22, 18));
            grid.setHorizontalSpacing(look.px(m_hasRun ? 10 : 22));
            grid.setVerticalSpacing(look.px(m_hasRun ? 3 : 8));
        }
    }
    const QString body = QString("QLabel { font-size: %1px; }").arg(look.px(m_hasRun ? 14 : 16));
    m_facts->setStyleSheet(
        body + QString("QLabel[role=code] { font-size: %1px; }").arg(look.px(m_hasRun ? 12 : 14)));
    m_answer->setStyleSheet(body);
    m_verdict->setStyleSheet(QString("color: %1; font-size: %2px")
                                 .arg(look.theme->good.name())
                                 .arg(look.px(m_hasRun ? 16 : 20)));
}

AnswerSheetEntry DrillPanel::sheetEntry() const
{
    return m_drill.sheetEntry(m_code, m_chosen);
}

void DrillPanel::keyPressEvent(QKeyEvent* event)
{
    const int letter = event->key() - Qt::Key_A;
    const bool isPlain =
        !event->isAutoRepeat() && !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier));
    if (!m_chosen && isPlain && letter >= 0 && letter < std::ssize(m_drill.choices)) {
        choose(static_cast<std::size_t>(letter));
    } else if (!m_chosen && event->key() == Qt::Key_Down) {
        m_choices->findChild<QPushButton*>()->setFocus(Qt::TabFocusReason);
    } else if (m_chosen && isPlain &&
               (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit nextRequested();
    } else {
        ExercisePanel::keyPressEvent(event);
    }
}

void DrillPanel::choose(std::size_t choice)
{
    m_chosen = choice;
    addAnswer();
    setFocus();
    m_choices->hide();
    m_answer->show();
    m_buttons->show();
    restyle(lookOf(*this));
    const bool isRight = m_drill.choices[choice].isRight();
    emit finished(isRight ? ExerciseResult::Right : ExerciseResult::Missed);
    if (!isRight) {
        showRun();
    }
}

void DrillPanel::showRun()
{
    if (m_hasRun) {
        m_host.showStep(m_drill.step, m_drill.view);
        return;
    }
    m_host.openRun(m_drill.document, [this] {
        showBesideRun();
        showRun();
    });
}

void DrillPanel::showBesideRun()
{
    m_hasRun = true;
    m_question->hide();
    static_cast<QVBoxLayout&>(*m_given->layout())
        .insertWidget(0, new TermLabel(m_question->text()));
    m_asking->removeWidget(m_buttons);
    m_asking->insertWidget(0, m_buttons);
    m_showRun->setText("Back to That &Step");
    m_showRun->setAccessibleName("Back to That Step");
    m_toggle->show();
    showQuestion(false);
    restyle(lookOf(*this));
}

void DrillPanel::showQuestion(bool isQuestion)
{
    m_answer->setHidden(isQuestion);
    m_given->setVisible(isQuestion);
    m_toggle->setText(isQuestion ? "The &Answer" : "The &Question");
    m_toggle->setAccessibleName(m_toggle->text().remove('&'));
}

} // namespace rollscope::app
