#pragma once

#include "views/common/theme.h"

#include <QPlainTextEdit>

#include <deque>

namespace rollscope::app {

/// A typed command, kubectl's stdout or stderr, or a comment from Rollscope.
enum class Voice { Command, Output, Error, Remark };

/// The console's output, as plain text. The oldest entries are dropped at a limit.
class TranscriptView : public QPlainTextEdit {
public:
    TranscriptView();

    /// The aside follows on the same line, as a shell comment.
    void add(Voice voice, const QString& text, const QString& aside = {});
    void wipe();
    void setTheme(const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Passage {
        Voice voice = Voice::Output;
        QString text;
        QString aside;
    };

    void write(const Passage& passage);

    const Theme* m_theme = &Theme::light();
    std::deque<Passage> m_passages;
};

} // namespace rollscope::app
