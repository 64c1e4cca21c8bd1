#include "app/teaching/challenges/debrief_view.h"

#include "app/common/widgets/look.h"
#include "app/common/widgets/term_marks.h"
#include "views/common/text.h"

#include <memory>

namespace rollscope::app {
namespace {

QLabel* commandLabel(const std::string& line)
{
    QLabel* label = plainLabel(qt(line), "code");
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

DebriefView::DebriefView(const Solution& solution)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(m_review);
    column->addWidget(plainLabel("What a good engineer does", "group"));
    column->addLayout(m_steps);
    m_review->setColumnStretch(1, 1);
    m_steps->setColumnStretch(1, 1);
    for (int row = 0; const SolutionStep& step : solution.steps) {
        m_steps->addWidget(m_marks.emplace_back(plainLabel({})), row, 0, Qt::AlignTop);
        m_steps->addWidget(m_commands.emplace_back(commandLabel(step.line)), row++, 1);
        auto* why = new TermLabel(qt(step.why), "dim");
        why->setObjectName("why");
        m_steps->addWidget(why, row++, 1);
    }
    for (const std::string& line : solutionLines({{}, solution.settings, {}})) {
        column->addWidget(commandLabel(line));
    }
    column->addWidget(new TermLabel(qt(solution.text), "givenHint"));
    followLook(this, [this](const Look& look) {
        setStyleSheet(QString("#why { font-size: %1px; padding-bottom: %2px; } "
                              "QLabel[current=true] { color: %3; font-weight: 700; }")
                          .arg(look.px(13))
                          .arg(look.px(3))
                          .arg(look.theme->accent.name()));
        layout()->setSpacing(look.px(6));
        m_review->setHorizontalSpacing(look.px(10));
        m_review->setVerticalSpacing(look.px(2));
        m_steps->setHorizontalSpacing(look.px(6));
        m_steps->setVerticalSpacing(0);
    });
}

void DebriefView::setDebrief(const Debrief& debrief)
{
    for (int row = 0; const DebriefLine& line : debrief.lines) {
        if (m_review->itemAtPosition(row, 0) == nullptr) {
            m_review->addWidget(plainLabel(qt(line.label), "dim"), row, 0, Qt::AlignTop);
            QLabel* text = plainLabel({});
            text->setWordWrap(true);
            m_review->addWidget(text, row, 1);
        }
        auto* text = qobject_cast<QLabel*>(m_review->itemAtPosition(row++, 1)->widget());
        text->setText(qt(line.text));
        setRole(*text, line.isGood ? "strong" : "harm");
    }
    for (std::size_t index = 0; index < m_marks.size(); ++index) {
        const bool wasDone = debrief.wasDone[index];
        m_marks[index]->setText(wasDone ? "✓" : "✗");
        m_marks[index]->setAccessibleName(wasDone ? "You did this" : "You left this out");
        setRole(*m_marks[index], wasDone ? "met" : "harm");
    }
}

void DebriefView::clear()
{
    while (const std::unique_ptr<QLayoutItem> item{m_review->takeAt(0)}) {
        delete item->widget();
    }
    for (QLabel* mark : m_marks) {
        mark->clear();
        mark->setAccessibleName({});
    }
    setCurrentStep(m_commands.size());
}

void DebriefView::setCurrentStep(std::size_t step)
{
    for (std::size_t index = 0; index < m_commands.size(); ++index) {
        m_commands[index]->setProperty("current", index == step);
        restyle(*m_commands[index]);
    }
}

} // namespace rollscope::app
