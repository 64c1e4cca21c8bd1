#include "app/interview/drill_panel.h"

#include "app/glossary/term_marks.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QKeyEvent>

namespace rollscope {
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
    DrillChoiceButton(QChar letter, const QString& text, const Look& look)
        : Button({}), m_letter(letter), m_look(look)
    {
        setAccessibleName(text);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(m_look.scale, m_look.scale);
        const Theme& theme = *m_look.theme;
        const Canvas canvas{painter, theme};
        const QRectF box(QPointF(), QSizeF(size()) / m_look.scale);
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
    const Look& m_look;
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
    m_halves->addLayout(m_given);
    m_asking->addWidget(m_question);
    m_asking->addWidget(m_choices);
    m_asking->addWidget(m_answer);
    m_asking->addStretch();
    auto* answer = new QVBoxLayout(m_answer);
    answer->setContentsMargins({});
    answer->addWidget(m_verdict);
    answer->addWidget(m_showRun, 0, Qt::AlignLeft);
    m_answer->hide();
    m_verdict->setWordWrap(true);
    m_showRun->setAccessibleName("Show It in the Run");
    connect(m_showRun, &Button::clicked, this, &DrillPanel::showRun);

    auto* copy = new Button("Copy", "inline");
    copy->setAccessibleName("Copy the code");
    copy->setToolTip("This code gives the same drills on any machine");
    connect(copy, &Button::clicked, this, [this, copy] {
        QApplication::clipboard()->setText(qt(m_code.text()));
        copy->setText("Copied");
    });
    auto* sharing = new QHBoxLayout;
    sharing->addWidget(plainLabel("Code", "dim"));
    sharing->addWidget(plainLabel(qt(code.text()), "code"));
    sharing->addWidget(copy);
    sharing->addStretch();
    m_given->addWidget(m_facts);
    m_given->addLayout(sharing);
    m_given->addStretch();
}

QWidget* DrillPanel::makeFacts()
{
    QFrame* table = softTable();
    for (const DrillFact& fact : m_drill.facts) {
        addTableRow(*table,
                    {plainLabel(qt(fact.label), "dim"), unmarkedParagraph(fact.value, "strong")});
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
                                             qt(m_drill.choices[index].text), m_look);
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
    for (const Working& line : m_drill.arithmetic) {
        addTableRow(*table,
                    {plainLabel(qt(line.label), "dim"), new TermLabel(qt(line.sum)),
                     plainLabel(line.result.empty() ? "" : "= " + qt(line.result), "strong")});
    }
    m_working = table;
    auto& column = static_cast<QVBoxLayout&>(*m_answer->layout());
    column.insertWidget(1, new TermLabel(qt(m_drill.why)));
    column.insertWidget(1, m_working);
    if (!chosen.isRight()) {
        column.insertWidget(0, new TermLabel(qt(chosen.mistake)));
        column.insertWidget(0, new TermLabel("✗ You said: " + qt(chosen.text), "harm"));
    }
}

void DrillPanel::begin()
{
    // The picture would give the answer away.
}

void DrillPanel::setLook(const Look& look)
{
    m_look = look;
    m_halves->setDirection(m_hasRun ? QBoxLayout::TopToBottom : QBoxLayout::RightToLeft);
    m_halves->setStretch(0, m_hasRun ? 0 : 1);
    m_halves->setStretch(1, 1);
    m_halves->setSpacing(look.px(m_hasRun ? 10 : 36));
    m_halves->setContentsMargins(0, look.px(m_hasRun ? 0 : 10), 0, 0);
    m_asking->setSpacing(look.px(m_hasRun ? 0 : 18));
    m_given->setSpacing(look.px(10));
    m_choices->layout()->setSpacing(look.px(10));
    m_answer->layout()->setSpacing(look.px(m_hasRun ? 7 : 14));
    for (QPushButton* choice : m_choices->findChildren<QPushButton*>()) {
        choice->setFixedHeight(look.px(54));
    }
    for (QWidget* table : {m_facts, m_working}) {
        if (table != nullptr) {
            auto& grid = static_cast<QGridLayout&>(*table->layout());
            grid.setContentsMargins(m_hasRun ? look.margins(10, 7) : look.margins(22, 18));
            grid.setHorizontalSpacing(look.px(m_hasRun ? 10 : 22));
            grid.setVerticalSpacing(look.px(m_hasRun ? 3 : 12));
        }
    }
    const QString body = QString("QLabel { font-size: %1px; }").arg(look.px(m_hasRun ? 14 : 16));
    m_facts->setStyleSheet(body);
    m_answer->setStyleSheet(body);
    m_verdict->setStyleSheet(QString("color: %1; font-size: %2px")
                                 .arg(look.theme->good.name())
                                 .arg(look.px(m_hasRun ? 16 : 20)));
}

SheetEntry DrillPanel::sheetEntry() const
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
    setLook(m_look);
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
        m_hasRun = true;
        // In a narrow column the answer comes first, and the question joins its facts below.
        m_question->hide();
        m_given->insertWidget(0, new TermLabel(m_question->text(), "dim"));
        m_showRun->setText("Back to That &Step");
        m_showRun->setAccessibleName("Back to That Step");
        setLook(m_look);
        showRun();
    });
}

} // namespace rollscope
