#pragma once

#include "views/common/theme.h"

#include <QPlainTextEdit>

#include <deque>

namespace rollscope::app {

/// Who speaks: the user, kubectl on either stream, or Rollscope about what it did.
enum class Voice { Command, Output, Error, Remark };

/// What the console has printed, as plain text. The oldest of it is dropped in time.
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
