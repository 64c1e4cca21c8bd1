#include "app/stage/console/transcript_view.h"

#include <QScrollBar>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

constexpr std::size_t maxTranscriptEntries = 2000;
constexpr int mostTranscriptLines = 20'000;

QTextCharFormat inColour(const QColor& colour)
{
    QTextCharFormat format;
    format.setForeground(colour);
    return format;
}

} // namespace

TranscriptView::TranscriptView()
{
    setObjectName("transcript");
    setAccessibleName("kubectl output");
    setReadOnly(true);
    QFont unjoined;
    unjoined.setStyleStrategy(QFont::PreferNoShaping); // "!=" must not become one sign
    setFont(unjoined);
    setUndoRedoEnabled(false);
    setMaximumBlockCount(mostTranscriptLines);
    document()->setDocumentMargin(0);
    // Lines wrap, yet Qt keeps the width that they had before the dock grew narrower.
    QScrollBar* across = horizontalScrollBar();
    connect(across, &QScrollBar::rangeChanged, across, [across] { across->setRange(0, 0); });
}

void TranscriptView::add(OutputKind kind, const QString& text, const QString& aside)
{
    if (text.isEmpty()) {
        return;
    }
    if (m_entries.size() == maxTranscriptEntries) {
        m_entries.pop_front();
    }
    m_entries.push_back({kind, text, aside});
    write(m_entries.back());
}

void TranscriptView::redraw(const QString& text)
{
    if (!m_entries.empty() && m_entries.back().kind == OutputKind::Output) {
        QTextCursor last(document());
        last.movePosition(QTextCursor::End);
        last.setPosition(
            std::max(last.position() - static_cast<int>(m_entries.back().text.size()) - 1, 0),
            QTextCursor::KeepAnchor);
        last.removeSelectedText();
        m_entries.pop_back();
    }
    add(OutputKind::Output, text);
}

/// As in a terminal, the last line stays visible.
void TranscriptView::resizeEvent(QResizeEvent* event)
{
    const bool wasAtEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    QPlainTextEdit::resizeEvent(event);
    if (wasAtEnd) {
        verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
    }
}

void TranscriptView::clearOutput()
{
    m_entries.clear();
    clear();
}

void TranscriptView::setTheme(const Theme& theme)
{
    if (std::exchange(m_theme, &theme) == &theme) {
        return;
    }
    clear();
    for (const OutputEntry& entry : m_entries) {
        write(entry);
    }
}

void TranscriptView::write(const OutputEntry& entry)
{
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    if (!document()->isEmpty()) {
        end.insertBlock();
    }
    switch (entry.kind) {
    case OutputKind::Command: end.insertText(entry.text, inColour(m_theme->ink)); break;
    case OutputKind::Output: end.insertText(entry.text, inColour(m_theme->dim)); break;
    case OutputKind::Error: end.insertText("✗ " + entry.text, inColour(m_theme->harm)); break;
    case OutputKind::Remark: end.insertText("# " + entry.text, inColour(m_theme->accent)); break;
    }
    if (!entry.aside.isEmpty()) {
        end.insertText("   # " + entry.aside, inColour(m_theme->dim));
    }
    setTextCursor(end);
    verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
}

} // namespace rollscope::app
