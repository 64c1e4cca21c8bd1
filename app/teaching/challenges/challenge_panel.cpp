#include "app/teaching/challenges/challenge_panel.h"

#include "app/common/widgets/look.h"
#include "app/stage/console/console_session.h"
#include "app/stage/console/edit_dialog.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/panel_parts.h"
#include "views/common/text.h"

#include <utility>

namespace rollscope::app {
namespace {

enum ChecklistColumn { MarkColumn, TermColumn, FigureColumn };

/// How long the clock runs after a change that does not meet the goal.
constexpr Duration timeAfterChange = 60s;

QString instructionsText(const Challenge& challenge)
{
    return challenge.hidesCause
               ? "Find the cause with kubectl, fix it there, and check that it worked."
               : "Use the knobs (Ctrl+T), the editor (Ctrl+E) or kubectl (Ctrl+K).";
}

} // namespace

ChallengePanel::ChallengePanel(Challenge challenge, ExerciseHost& host, bool& hidesPicture)
    : m_challenge(std::move(challenge)), m_host(host), m_hidesPicture(hidesPicture),
      m_brief(new TermLabel(qt(m_challenge.brief))), m_remark(new TermLabel({}, "dim")),
      m_debrief(new DebriefView(m_challenge.solution))
{
    auto* again = new Button("Start &Again");
    auto* buttons = new QHBoxLayout;
    for (Button* button : {m_hint, m_solution, m_play, again}) {
        buttons->addWidget(button);
    }
    m_checklist->setColumnStretch(TermColumn, 1);
    m_remark->setObjectName("remark");
    (new QVBoxLayout(m_hints))->setContentsMargins({});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_brief);
    if (!m_challenge.hidesCause) {
        column->addWidget(plainLabel("By the end of the run", "group"));
    }
    column->addLayout(m_checklist);
    column->addWidget(m_remark);
    column->addWidget(m_hints);
    column->addLayout(buttons);
    column->addWidget(m_debrief);
    column->addStretch();
    for (QWidget* later : std::initializer_list<QWidget*>{m_hints, m_play, m_debrief}) {
        later->hide();
    }

    connect(m_hint, &Button::clicked, this, &ChallengePanel::giveHint);
    connect(m_solution, &Button::clicked, this, [this] {
        m_hasSeenSolution = true;
        emit finished(ExerciseResult::Missed);
        m_mode.reset();
        showDebrief();
    });
    connect(m_play, &Button::clicked, this,
            [this] { m_nextStep ? playNextStep() : playSolution(); });
    connect(again, &Button::clicked, this, &ChallengePanel::begin);
    // Queued, because solving the challenge ends ChallengeMode, which changes the scene.
    connect(&host.stage().views(), &ViewStack::sceneChanged, this, &ChallengePanel::followScene,
            Qt::QueuedConnection);
    connectSession();
    followLook(this, [this](const Look& look) {
        setStyleSheet(panelStyleSheet(look));
        layout()->setSpacing(look.px(10));
        m_checklist->setSpacing(look.px(5));
        m_hints->layout()->setSpacing(look.px(6));
    });
    m_sinceBegin.start();
}

ChallengePanel::~ChallengePanel()
{
    // Closing the console ends its command.
    session().disconnect(this);
    if (m_hasOpenedConsole) {
        ConsoleDock& console = m_host.stage().console();
        m_hidesPicture = console.fillAction()->isChecked();
        console.fillAction()->setChecked(false);
        m_host.stage().docks().resizeDocks({&console}, {console.sizeHint().height()}, Qt::Vertical);
        console.hide();
    }
}

ConsoleSession& ChallengePanel::session() const
{
    return m_host.stage().console().session();
}

void ChallengePanel::connectSession()
{
    connect(&session(), &ConsoleSession::lineEnded, this, &ChallengePanel::recordTypedLine);
    connect(&session(), &ConsoleSession::lineEnded, this, &ChallengePanel::followScene,
            Qt::QueuedConnection);
    connect(&session(), &ConsoleSession::editRequested, this,
            [this](const QString& /*title*/, const QString& text) {
                m_textInEditor += text.toStdString();
            });
}

void ChallengePanel::begin()
{
    if (!m_host.openRun(m_challenge.document, [this] { showOpened(); })) {
        return;
    }
    m_given.reset();
    m_nextStep.reset();
    m_play->setText("Pla&y the Solution");
    m_brief->show();
    if (std::exchange(m_hasBeenSolved, false)) {
        clearDebrief();
    }
    if (!m_mode && m_debrief->isHidden()) {
        m_mode.emplace(m_host.stage(), m_challenge.hidesCause);
    }
}

AnswerSheetEntry ChallengePanel::sheetEntry() const
{
    AnswerSheetEntry entry = sheetEntryOf(m_challenge);
    for (const RanCommand& ran : m_work.commands) {
        entry.given += '\n' + ran.command.line;
    }
    return entry;
}

/// With the console as its focus proxy, Tab would never come into the panel.
void ChallengePanel::focusInEvent(QFocusEvent* /*event*/)
{
    m_firstFocus->setFocus();
}

void ChallengePanel::showOpened()
{
    Stage& stage = m_host.stage();
    m_given = m_host.document().story();
    session().edits().keepScript();
    m_host.showStep(0, m_challenge.view);
    if (m_challenge.hidesCause) {
        if (m_mode) {
            m_mode->hideFuture();
        }
        stage.playback().goToTime(m_challenge.handOver);
        stage.console().show();
        stage.docks().resizeDocks({&stage.console()}, {stage.height() * 2 / 5}, Qt::Vertical);
        if (!std::exchange(m_hasOpenedConsole, true)) {
            stage.console().fillAction()->setChecked(m_hidesPicture);
        }
    }
    if (!stage.console().isHidden()) {
        m_firstFocus = stage.console().widget();
    } else if (m_firstFocus == stage.console().widget()) {
        m_firstFocus = m_solution->isHidden() ? m_play : m_hint;
    }
    followScene();
}

void ChallengePanel::recordTypedLine()
{
    if (!m_given || m_hasSeenSolution) {
        return;
    }
    addLastLine(m_work, session().typedLines().back().endedAt);
    m_textInEditor.clear();
}

void ChallengePanel::addLastLine(ChallengeAttempt& work, Time endedAt) const
{
    const std::vector<TypedLine>& lines = session().typedLines();
    for (Command command : lines.back().commands) {
        if (command.kind == CommandKind::Edit) {
            command.output = m_textInEditor;
        }
        work.commands.push_back({std::move(command), endedAt,
                                 std::chrono::milliseconds(m_sinceBegin.elapsed()),
                                 m_linesAtFix && lines.size() > *m_linesAtFix});
    }
}

void ChallengePanel::followScene()
{
    const Scene& scene = m_host.stage().views().scene();
    if (!m_given) {
        return;
    }
    if (scene.story != m_judged || scene.track != m_judgedTrack) {
        judge(scene.story, scene.track);
    }
    // With a hidden cause, the checklist knows no more than the cluster has shown.
    const Position position = m_host.stage().playback().position();
    if (m_challenge.hidesCause && std::exchange(m_listedAt, position) != position) {
        showChecklist(checklistAt(m_challenge, *m_judged, m_judgedTrack, position));
    }
    const bool isShown = position.time >= m_verdict.shownAt.value_or(0s);
    if (m_isSolved || (isShown && m_verdict.isSolved())) {
        showSolved();
    } else if (isShown && m_verdict.violation) {
        showRemark(qt(*m_verdict.violation) + " Ctrl+Z takes a change back.", "violation");
    } else if (!isShown && !m_challenge.hidesCause) {
        showRemark(QString("The verdict comes at %1, when the cluster has shown it.")
                       .arg(qt(clockText(*m_verdict.shownAt))),
                   "dim");
    } else {
        showRemark(instructionsText(m_challenge), "dim");
    }
}

/// Judges a new run, and lets its time pass.
void ChallengePanel::judge(const std::shared_ptr<const Story>& story, int track)
{
    const bool isChanged = story != m_judged && story != m_given;
    const bool hasNewCommand = isChanged && m_judged &&
                               story->track(track).trace.track().script.size() >
                                   m_judged->track(m_judgedTrack).trace.track().script.size();
    m_judged = story;
    m_judgedTrack = track;
    m_verdict = judgeChallenge(m_challenge, *m_given, *story, track);
    m_isSolved = false;
    m_listedAt.reset();
    if (!m_challenge.hidesCause) {
        showChecklist(m_verdict.terms);
    }
    // A change that keeps it solved is no part of the fix.
    if (!m_linesAtFix || !m_verdict.isSolved()) {
        m_work.changes += isChanged ? 1 : 0;
        m_work.spent = std::chrono::milliseconds(m_sinceBegin.elapsed());
        m_linesAtFix =
            m_verdict.isSolved() ? std::optional(session().typedLines().size()) : std::nullopt;
    }
    // A goal is about the whole rollout, so after a miss the clock stays where another try is
    // possible.
    const Time now = m_host.stage().playback().position().time;
    if (m_verdict.shownAt > now) {
        session().runClockUntil(*m_verdict.shownAt);
    } else if (hasNewCommand && m_challenge.hidesCause && !m_verdict.shownAt) {
        session().runClockUntil(now + timeAfterChange);
    }
}

void ChallengePanel::showChecklist(const std::vector<GoalResult>& terms)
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
    for (int row = 0; const GoalResult& term : terms) {
        cell(row, MarkColumn)->setText(term.isMet ? "✓" : "✗");
        cell(row, MarkColumn)->setAccessibleName(term.isMet ? "Met" : "Not met");
        cell(row, TermColumn)->setText(qt(term.text));
        cell(row, FigureColumn)->setText(qt(term.figure));
        for (const int column : {MarkColumn, FigureColumn}) {
            setRole(*cell(row, column), term.isMet ? "met" : "harm");
        }
        ++row;
    }
}

void ChallengePanel::showRemark(const QString& text, const char* role)
{
    if (text != m_remark->text()) {
        m_remark->setText(text);
        setRole(*m_remark, role);
        scrollIntoView(*m_remark);
    }
}

void ChallengePanel::showSolved()
{
    if (!std::exchange(m_isSolved, true)) {
        m_hasBeenSolved = true;
        showDebrief();
        showRemark("Solved. " + qt(m_challenge.remember), "solved");
        emit finished(m_hintsGiven > 0 ? ExerciseResult::WithHints : ExerciseResult::Right);
    }
    if (!m_hasSeenSolution) {
        ChallengeAttempt work = m_work;
        work.isCommandRunning = session().isBusy();
        if (work.isCommandRunning) {
            addLastLine(work, m_host.stage().playback().position().time);
        }
        m_debrief->setDebrief(
            debriefOf(m_challenge, m_judged->track(m_judgedTrack).trace, *m_verdict.shownAt, work));
    }
    // Changing the mode would interrupt a command that is watching.
    if (!session().isBusy()) {
        m_mode.reset();
    }
}

void ChallengePanel::giveHint()
{
    const std::string& hint = m_challenge.hints[m_hintsGiven++];
    m_hints->show();
    m_hints->layout()->addWidget(new TermLabel(
        QString("Hint %1 of %2. %3").arg(m_hintsGiven).arg(m_challenge.hints.size()).arg(qt(hint)),
        "givenHint"));
    const bool hasMore = m_hintsGiven < m_challenge.hints.size();
    if (!hasMore && m_hint->hasFocus()) {
        // Otherwise the focus would move to Solution, and one more Return would give up the
        // challenge.
        m_host.stage().views().view().setFocus();
    }
    m_hint->setEnabled(hasMore);
    scrollIntoView(*m_hint);
}

void ChallengePanel::showDebrief()
{
    m_play->show();
    if (m_hint->hasFocus() || m_solution->hasFocus()) {
        m_play->setFocus();
    }
    m_firstFocus = m_firstFocus == m_hint ? m_play : m_firstFocus;
    for (QWidget* done : std::initializer_list<QWidget*>{m_brief, m_hints, m_hint, m_solution}) {
        done->hide();
    }
    m_debrief->show();
}

/// For a new try, which is reviewed on its own.
void ChallengePanel::clearDebrief()
{
    m_work = {};
    m_sinceBegin.restart();
    m_hasSeenSolution = false;
    m_debrief->clear();
    m_debrief->hide();
    m_play->hide();
    m_hint->show();
    m_solution->show();
    m_hints->setVisible(m_hintsGiven > 0);
    m_firstFocus = m_firstFocus == m_play ? m_hint : m_firstFocus;
}

void ChallengePanel::playSolution()
{
    const bool isOpening = m_host.openRun(m_challenge.document, [this] {
        showOpened();
        if (m_challenge.solution.steps.empty()) {
            m_host.document().apply(solvedDocument(m_challenge, m_challenge.solution, *m_given),
                                    {"Apply the Solution"});
        } else {
            m_nextStep = 0;
            playNextStep();
        }
    });
    if (isOpening) {
        m_hasSeenSolution = true;
        m_given.reset();
        m_mode.reset();
    }
}

void ChallengePanel::playNextStep()
{
    const std::vector<SolutionStep>& steps = m_challenge.solution.steps;
    const SolutionStep& step = steps[*m_nextStep];
    if (session().isBusy()) {
        return;
    }
    m_debrief->setCurrentStep(*m_nextStep);
    if (!step.from.empty()) {
        session().proposeEdit([step](const std::string& text) { return step.edited(text); });
    }
    m_nextStep = *m_nextStep + 1 < steps.size() ? std::optional(*m_nextStep + 1) : std::nullopt;
    m_play->setText(m_nextStep ? "Pla&y the Next Line" : "Pla&y the Solution");
    session().enter(qt(typedLineOf(step, m_challenge, *m_given)));
    if (auto* editor = window()->findChild<EditDialog*>()) {
        editor->find(qt(step.to).section('\n', 0, 0), false);
    }
}

} // namespace rollscope::app
