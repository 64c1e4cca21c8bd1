#include "app/stage/console/kubectl_console.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/stage/console/edit_dialog.h"
#include "app/stage/playback/view_stack.h"
#include "model/kubernetes/kubectl/completion.h"
#include "views/common/text.h"

#include <QBoxLayout>
#include <QScrollBar>

namespace rollscope::app {

CommandPrompt::CommandPrompt()
{
    setAccessibleName("kubectl command");
    setPlaceholderText("kubectl get pods");
    QFont unjoined;
    unjoined.setStyleStrategy(QFont::PreferNoShaping); // "!=" must not become one sign
    setFont(unjoined);
}

bool CommandPrompt::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const int key = press->key();
        if (isUndoOrRedo(*press)) {
            return false;
        }
        const bool isShellKey =
            press->modifiers() == Qt::ControlModifier &&
            (key == Qt::Key_L || key == Qt::Key_R || key == Qt::Key_U || key == Qt::Key_W);
        if (isShellKey || key == Qt::Key_PageUp || key == Qt::Key_PageDown ||
            key == Qt::Key_Escape) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::KeyPress && !text().isEmpty() &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
        emit completionWanted();
        return true;
    }
    return QLineEdit::event(event);
}

void CommandPrompt::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy) && !hasSelectedText()) {
        emit copyOrInterruptWanted();
        return;
    }
    // With nothing left to undo in the document, the last command must not come back as text.
    if (isUndoOrRedo(*event)) {
        return;
    }
    if (event->modifiers() == Qt::ControlModifier) {
        switch (event->key()) {
        case Qt::Key_L: emit clearWanted(); return;
        case Qt::Key_R: searchHistory(); return;
        case Qt::Key_U:
            home(true);
            insert({});
            return;
        case Qt::Key_W:
            cursorWordBackward(true);
            insert({});
            return;
        default: break;
        }
    }
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: enter(); break;
    case Qt::Key_Up: recall(-1); break;
    case Qt::Key_Down: recall(+1); break;
    case Qt::Key_PageUp: emit pageWanted(-1); break;
    case Qt::Key_PageDown: emit pageWanted(+1); break;
    case Qt::Key_Escape: emit left(); break;
    default: QLineEdit::keyPressEvent(event);
    }
}

void CommandPrompt::enter()
{
    const QString typed = text().remove('\r');
    clear();
    if (!typed.trimmed().isEmpty() && (m_history.isEmpty() || m_history.constLast() != typed)) {
        m_history << typed;
    }
    for (const QString& line : typed.split('\n')) {
        emit entered(line);
    }
    m_recalled = m_history.size();
}

void CommandPrompt::recall(int direction)
{
    const qsizetype wanted = m_recalled + direction;
    if (wanted < 0 || wanted > m_history.size()) {
        return;
    }
    if (m_recalled == m_history.size()) {
        m_draft = text();
    }
    m_recalled = wanted;
    setText(m_history.value(wanted, m_draft));
}

/// Recalls the next earlier line that contains what was typed.
void CommandPrompt::searchHistory()
{
    if (isModified() || m_recalled == m_history.size()) {
        m_recalled = m_history.size();
        m_draft = text();
    }
    for (qsizetype index = m_recalled - 1; index >= 0; --index) {
        if (m_history[index].contains(m_draft)) {
            m_recalled = index;
            setText(m_history[index]);
            return;
        }
    }
}

KubectlConsole::KubectlConsole(ConsoleSession& session, PlayheadEdits& edits, ViewStack& views,
                               QAction* fork, QAction* fill)
    : m_session(session)
{
    auto* fillButton = new Button("Hide picture");
    fillButton->follow(fill);
    QLabel* clock = plainLabel({}, "prompt");
    clock->setAccessibleDescription("The time in the cluster");
    clock->hide();
    auto* forkButton = new Button("Fork here");
    forkButton->follow(fork);
    auto* drop = new Button("Drop later changes");
    drop->setAccessibleName(drop->text());
    drop->setToolTip("Remove the later changes from the script");
    drop->hide();
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_sign);
    row->addWidget(m_prompt, 1);
    row->addWidget(clock);
    row->addWidget(drop);
    row->addWidget(new TrackPicker(views));
    row->addWidget(forkButton);
    row->addWidget(fillButton);
    m_card->setProperty("role", "terminal");
    auto* column = new QVBoxLayout(m_card);
    column->setSpacing(0);
    column->addWidget(m_transcript, 1);
    column->addLayout(row);
    (new QVBoxLayout(this))->addWidget(m_card);
    setFocusProxy(m_prompt);
    m_transcript->setFocusPolicy(Qt::ClickFocus);
    m_transcript->setFocusProxy(m_prompt);

    connect(&edits, &PlayheadEdits::printed, m_transcript, &TranscriptView::add);
    connect(&edits, &PlayheadEdits::laterChangesRemain, drop, &QWidget::setVisible);
    connect(drop, &Button::clicked, &edits, [this, &edits] {
        m_prompt->setFocus();
        edits.dropLaterChanges();
    });
    connectSession();
    connect(fill, &QAction::toggled, clock, &QWidget::setVisible);
    connect(&views, &ViewStack::sceneChanged, clock, [clock](const Scene& scene) {
        clock->setText(qt(clockText(scene.now->position.time)) + ' ');
    });
    connect(m_prompt, &CommandPrompt::completionWanted, this,
            [this, &views] { complete(views.scene()); });
    connect(m_prompt, &CommandPrompt::left, &views, [&views] {
        if (views.isVisible()) {
            views.view().setFocus();
        }
    });
    connect(m_prompt, &CommandPrompt::copyOrInterruptWanted, this,
            &KubectlConsole::copyOrInterrupt);
    connect(m_prompt, &CommandPrompt::clearWanted, m_transcript, &TranscriptView::clearOutput);
    connect(m_prompt, &CommandPrompt::pageWanted, m_transcript, [this](int direction) {
        m_transcript->verticalScrollBar()->triggerAction(
            direction < 0 ? QScrollBar::SliderPageStepSub : QScrollBar::SliderPageStepAdd);
    });
    followLook(this, [this](const Look& look) {
        m_transcript->setTheme(*look.theme);
        layout()->setContentsMargins(look.px(20), 0, look.px(20), look.px(14));
        m_card->layout()->setContentsMargins(look.px(22), look.px(10), look.px(10), look.px(8));
        updateGeometry();
    });
}

void KubectlConsole::connectSession()
{
    connect(m_prompt, &CommandPrompt::entered, &m_session, &ConsoleSession::enter);
    connect(&m_session, &ConsoleSession::printed, m_transcript, &TranscriptView::add);
    connect(&m_session, &ConsoleSession::redrawn, m_transcript, &TranscriptView::redraw);
    connect(&m_session, &ConsoleSession::cleared, m_transcript, &TranscriptView::clearOutput);
    connect(&m_session, &ConsoleSession::stateChanged, this, [this] {
        const bool blocks = m_session.isBusy() && m_session.isClockRunning();
        m_sign->setText(blocks ? "…" : m_session.promptSign());
        m_prompt->setPlaceholderText(blocks ? "Time is passing. Ctrl+C stops the command."
                                     : m_session.typedLines().empty() ? "kubectl get pods"
                                                                      : "");
    });
    connect(&m_session, &ConsoleSession::editRequested, this,
            [this](const QString& title, const QString& text, const QString& error) {
                auto* dialog = new EditDialog(window(), title, text, error);
                connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
                    m_session.finishEdit(result == QDialog::Accepted ? std::optional(dialog->text())
                                                                     : std::nullopt);
                });
                dialog->open();
            });
}

void KubectlConsole::copyOrInterrupt()
{
    if (m_transcript->textCursor().hasSelection() && !m_session.isBusy()) {
        m_transcript->copy();
        return;
    }
    m_prompt->clear();
    m_session.interrupt();
}

/// Nothing could stop a command while the console is closed.
void KubectlConsole::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous() && m_session.isBusy() && m_session.isClockRunning()) {
        m_session.interrupt();
    }
}

void KubectlConsole::resetForNewDocument()
{
    m_transcript->clearOutput();
    m_transcript->add(OutputKind::Remark,
                      "Commands run at the playhead, and changes go in the script. "
                      "Tab completes; \"help\" lists the commands.");
}

QSize KubectlConsole::sizeHint() const
{
    const Look look = lookOf(*this);
    return {look.px(600), look.px(205)};
}

void KubectlConsole::complete(const Scene& scene)
{
    constexpr qsizetype mostListed = 40;
    const QString typed = m_prompt->text().left(m_prompt->cursorPosition());
    const Completion completion =
        completeKubectl(typed.toStdString(), scene.story->frame(scene.track, scene.now->position));
    const QString added = qt(completion.line).mid(typed.size());
    m_prompt->insert(added);
    if (!added.isEmpty()) {
        return;
    }
    QStringList candidates;
    for (const std::string& candidate : completion.candidates) {
        candidates << qt(candidate);
    }
    const qsizetype more = candidates.size() - mostListed;
    m_transcript->add(OutputKind::Output, candidates.mid(0, mostListed).join("  "),
                      more > 0 ? QString("and %1 more").arg(more) : QString());
}

} // namespace rollscope::app
