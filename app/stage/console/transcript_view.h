#pragma once

#include "views/common/theme.h"

#include <QPlainTextEdit>

#include <deque>

namespace rollscope::app {

/// A command after its prompt, kubectl's stdout or stderr, or a comment from Rollscope.
enum class OutputKind { Command, Output, Error, Remark };

/// The console's output, as plain text. The oldest entries are dropped at a limit.
class TranscriptView : public QPlainTextEdit {
public:
    TranscriptView();

    /// The aside follows on the same line, as a shell comment.
    void add(OutputKind kind, const QString& text, const QString& aside = {});
    /// Replaces the last entry if that is output, and otherwise adds one.
    void redraw(const QString& text);
    void clearOutput();
    void setTheme(const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct OutputEntry {
        OutputKind kind = OutputKind::Output;
        QString text;
        QString aside;
    };

    void write(const OutputEntry& entry);

    const Theme* m_theme = &Theme::light();
    std::deque<OutputEntry> m_entries;
};

} // namespace rollscope::app
