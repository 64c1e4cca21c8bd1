#include "app/stage/console/kubectl_console.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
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
}

bool CommandPrompt::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const int key = press->key();
        if (isUndoOrRedo(*press)) {
            return false;
        }
        if (key == Qt::Key_PageUp || key == Qt::Key_PageDown || key == Qt::Key_Escape) {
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
        emit copyWanted();
        return;
    }
    // With nothing left to undo in the document, the last command must not come back as text.
    if (isUndoOrRedo(*event)) {
        return;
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
    // A command that was pasted from a manual may have its prompt, and be continued over lines.
    QString pasted = text().remove('\r').replace("\\\n", "");
    clear();
    for (QString line : pasted.split('\n')) {
        line = line.trimmed();
        line = line.startsWith("$ ") ? line.mid(2) : line;
        if (line.isEmpty()) {
            continue;
        }
        if (m_history.isEmpty() || m_history.constLast() != line) {
            m_history << line;
        }
        if (line == "clear") {
            emit clearWanted();
        } else {
            emit entered(line);
        }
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

KubectlConsole::KubectlConsole(PlayheadEdits& edits, ViewStack& views, QAction* fork)
{
    auto* forkButton = new Button("Fork here");
    forkButton->follow(fork);
    auto* drop = new Button("Drop later changes");
    drop->setAccessibleName(drop->text());
    drop->setToolTip("Remove the later changes from the script");
    drop->hide();
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(plainLabel("$", "prompt"));
    row->addWidget(m_prompt, 1);
    row->addWidget(drop);
    row->addWidget(new TrackPicker(views));
    row->addWidget(forkButton);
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
    connect(m_prompt, &CommandPrompt::entered, &edits, &PlayheadEdits::run);
    connect(m_prompt, &CommandPrompt::completionWanted, this,
            [this, &views] { complete(views.scene()); });
    connect(m_prompt, &CommandPrompt::left, &views, [&views] { views.view().setFocus(); });
    connect(m_prompt, &CommandPrompt::copyWanted, m_transcript, &TranscriptView::copy);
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

void KubectlConsole::begin()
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
