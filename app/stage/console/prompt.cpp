#include "app/stage/console/prompt.h"

#include "app/common/widgets/window_keys.h"

namespace rollscope::app {

Prompt::Prompt()
{
    setAccessibleName("kubectl command");
    setPlaceholderText("kubectl get pods");
}

bool Prompt::event(QEvent* event)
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

void Prompt::keyPressEvent(QKeyEvent* event)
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

void Prompt::enter()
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

void Prompt::recall(int direction)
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

} // namespace rollscope::app
