#include "app/teaching/challenges/challenge_panel.h"

#include "app/common/widgets/look.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/panel_parts.h"
#include "views/common/text.h"

namespace rollscope::app {
namespace {

enum ChecklistColumn { MarkColumn, TermColumn, FigureColumn };

QString instructionsText(const Challenge& challenge)
{
    return challenge.hidesCause
               ? "Find the cause with kubectl, and fix it there. Ctrl+Z undoes a command."
               : "Use the knobs (Ctrl+T), the editor (Ctrl+E) or kubectl (Ctrl+K).";
}

} // namespace

ChallengePanel::ChallengePanel(Challenge challenge, ExerciseHost& host)
    : m_challenge(std::move(challenge)), m_host(host), m_remark(new TermLabel({}, "dim"))
{
    auto* again = new Button("Start &Again");
    auto* buttons = new QHBoxLayout;
    for (Button* button : {m_hint, m_solution, again}) {
        buttons->addWidget(button);
    }
    m_checklist->setColumnStretch(TermColumn, 1);
    m_remark->setObjectName("remark");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(new TermLabel(qt(m_challenge.brief)));
    column->addLayout(m_checklist);
    column->addWidget(m_remark);
    column->addLayout(m_help);
    column->addLayout(buttons);
    column->addStretch();

    connect(m_hint, &Button::clicked, this, &ChallengePanel::giveHint);
    connect(m_solution, &Button::clicked, this, &ChallengePanel::showSolution);
    connect(again, &Button::clicked, this, &ChallengePanel::begin);
    // Queued, because solving the challenge ends HiddenCauseMode, which changes the scene.
    connect(&host.stage().views(), &ViewStack::sceneChanged, this,
            &ChallengePanel::judgeCurrentTrack, Qt::QueuedConnection);
    followLook(this, [this](const Look& look) {
        setStyleSheet(panelStyleSheet(look));
        layout()->setSpacing(look.px(10));
        m_checklist->setSpacing(look.px(5));
        m_help->setSpacing(look.px(6));
    });
}

void ChallengePanel::begin()
{
    if (!m_host.openRun(m_challenge.document, [this] { showOpened(); })) {
        return;
    }
    m_given.reset();
    if (m_challenge.hidesCause && !m_hiddenCause) {
        m_hiddenCause.emplace(m_host.stage());
    }
}

SheetEntry ChallengePanel::sheetEntry() const
{
    return sheetEntryOf(m_challenge);
}

/// With the console as its focus proxy, Tab would never come into the panel.
void ChallengePanel::focusInEvent(QFocusEvent* /*event*/)
{
    m_firstFocus->setFocus();
}

void ChallengePanel::showOpened()
{
    m_given = m_host.document().story();
    // Start at the end, where an on-call engineer would find a broken rollout.
    m_host.showStep(m_challenge.hidesCause ? m_given->steps().size() - 1 : 0, m_challenge.view);
    judgeCurrentTrack();
    if (m_hiddenCause) {
        m_firstFocus = m_hiddenCause->openConsole();
    }
}

void ChallengePanel::judgeCurrentTrack()
{
    const Scene& scene = m_host.stage().views().scene();
    if (!m_given || (scene.story == m_judged && scene.track == m_judgedTrack)) {
        return;
    }
    m_judged = scene.story;
    m_judgedTrack = scene.track;
    const ChallengeVerdict verdict =
        judgeChallenge(m_challenge, *m_given, *m_judged, m_judgedTrack);
    showVerdict(verdict);
    if (verdict.isSolved()) {
        m_hiddenCause.reset();
        emit finished(m_hintsGiven > 0 ? ExerciseResult::WithHints : ExerciseResult::Right);
    }
}

void ChallengePanel::showVerdict(const ChallengeVerdict& verdict)
{
    const auto cell = [this](int row, int column) {
        if (!m_checklist->itemAtPosition(row, column)) {
            m_checklist->addWidget(column == TermColumn ? new TermLabel : plainLabel({}), row,
                                   column);
        }
        auto* label = qobject_cast<QLabel*>(m_checklist->itemAtPosition(row, column)->widget());
        label->setAlignment(Qt::AlignTop |
                            (column == FigureColumn ? Qt::AlignRight : Qt::AlignLeft));
        return label;
    };
    for (int row = 0; const GoalResult& term : verdict.terms) {
        cell(row, MarkColumn)->setText(term.isMet ? "✓" : "✗");
        cell(row, MarkColumn)->setAccessibleName(term.isMet ? "Met" : "Not met");
        cell(row, TermColumn)->setText(qt(term.text));
        cell(row, FigureColumn)->setText(qt(term.figure));
        for (const int column : {MarkColumn, FigureColumn}) {
            setRole(*cell(row, column), term.isMet ? "met" : "harm");
        }
        ++row;
    }
    m_remark->setText(verdict.violation    ? qt(*verdict.violation)
                      : verdict.isSolved() ? "Solved. " + qt(m_challenge.remember)
                                           : instructionsText(m_challenge));
    setRole(*m_remark, verdict.violation ? "foul" : verdict.isSolved() ? "won" : "dim");
    if (verdict.violation || verdict.isSolved()) {
        scrollIntoView(*m_remark);
    }
}

void ChallengePanel::giveHint()
{
    const std::string& hint = m_challenge.hints[m_hintsGiven++];
    m_help->addWidget(new TermLabel(
        QString("Hint %1 of %2. %3").arg(m_hintsGiven).arg(m_challenge.hints.size()).arg(qt(hint)),
        "clue"));
    const bool hasMore = m_hintsGiven < m_challenge.hints.size();
    if (!hasMore && m_hint->hasFocus()) {
        // Otherwise the focus would move to Solution, and one more Return would give up the
        // challenge.
        m_host.stage().views().view().setFocus();
    }
    m_hint->setEnabled(hasMore);
    scrollIntoView(*m_hint);
}

void ChallengePanel::showSolution()
{
    emit finished(ExerciseResult::Missed);
    m_hiddenCause.reset();
    m_help->addWidget(new TermLabel(qt(m_challenge.solution.text), "clue"));
    for (const std::string& line : solutionLines(m_challenge.solution)) {
        QLabel* code = plainLabel(qt(line), "code");
        code->setWordWrap(true);
        code->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_help->addWidget(code);
    }
    m_solution->setText("Appl&y It");
    m_solution->disconnect(this);
    connect(m_solution, &Button::clicked, this, &ChallengePanel::applySolution);
    scrollIntoView(*m_solution);
}

void ChallengePanel::applySolution()
{
    if (m_given) {
        m_host.document().apply(solvedDocument(m_challenge, m_challenge.solution, *m_given),
                                {"Apply the Solution"});
    }
}

} // namespace rollscope::app
