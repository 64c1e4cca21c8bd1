#include "app/stage/console/transcript_view.h"

#include <QScrollBar>

#include <utility>

namespace rollscope::app {
namespace {

constexpr std::size_t mostPassages = 300;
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
    setMaximumBlockCount(mostTranscriptLines);
    document()->setDocumentMargin(0);
    // Lines wrap, yet Qt keeps the width that they had before the dock grew narrower.
    QScrollBar* across = horizontalScrollBar();
    connect(across, &QScrollBar::rangeChanged, across, [across] { across->setRange(0, 0); });
}

void TranscriptView::add(Voice voice, const QString& text, const QString& aside)
{
    if (text.isEmpty()) {
        return;
    }
    if (m_passages.size() == mostPassages) {
        m_passages.pop_front();
    }
    m_passages.push_back({voice, text, aside});
    write(m_passages.back());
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

void TranscriptView::wipe()
{
    m_passages.clear();
    clear();
}

void TranscriptView::setTheme(const Theme& theme)
{
    if (std::exchange(m_theme, &theme) == &theme) {
        return;
    }
    clear();
    for (const Passage& passage : m_passages) {
        write(passage);
    }
}

void TranscriptView::write(const Passage& passage)
{
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    if (!document()->isEmpty()) {
        end.insertBlock();
    }
    switch (passage.voice) {
    case Voice::Command: end.insertText("$ " + passage.text, inColour(m_theme->ink)); break;
    case Voice::Output: end.insertText(passage.text, inColour(m_theme->dim)); break;
    case Voice::Error: end.insertText("✗ " + passage.text, inColour(m_theme->harm)); break;
    case Voice::Remark: end.insertText("# " + passage.text, inColour(m_theme->accent)); break;
    }
    if (!passage.aside.isEmpty()) {
        end.insertText("   # " + passage.aside, inColour(m_theme->dim));
    }
    setTextCursor(end);
    verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
}

} // namespace rollscope::app
