#pragma once

#include "app/stage/console/playhead_edits.h"

#include <QLineEdit>

namespace rollscope::app {

/// The command line, with history. Undo and Redo go to the document.
class CommandPrompt : public QLineEdit {
    Q_OBJECT

public:
    CommandPrompt();

signals:
    void entered(const QString& line);
    /// Tab, unless the line is empty: then it moves the focus as anywhere else.
    void completionWanted();
    void pageWanted(int direction);
    void copyWanted();
    void clearWanted();
    void left();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void enter();
    void recall(int direction);

    QStringList m_history;
    qsizetype m_recalled = 0; ///< past the history while a new line is typed
    QString m_draft;
};

/// A terminal that runs kubectl against the cluster as it is at the playhead.
class KubectlConsole : public QWidget {
public:
    KubectlConsole(PlayheadEdits& edits, ViewStack& views, QAction* fork);

    /// Clears the output for a new document. The command history is kept.
    void begin();
    QSize sizeHint() const override;

private:
    void complete(const Scene& scene);

    QFrame* m_card = new QFrame;
    TranscriptView* m_transcript = new TranscriptView;
    CommandPrompt* m_prompt = new CommandPrompt;
};

} // namespace rollscope::app
