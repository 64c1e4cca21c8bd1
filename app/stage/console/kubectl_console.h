#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/console/console_session.h"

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
    /// Ctrl+C with nothing selected here.
    void copyOrInterruptWanted();
    void clearWanted();
    void left();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void enter();
    void recall(int direction);
    void searchHistory();

    QStringList m_history;
    qsizetype m_recalled = 0; ///< past the history while a new line is typed
    QString m_draft;
};

/// A terminal that runs kubectl against the cluster as it is at the playhead.
class KubectlConsole : public QWidget {
public:
    KubectlConsole(ConsoleSession& session, PlayheadEdits& edits, ViewStack& views, QAction* fork,
                   QAction* fill);

    /// Clears the output for a new document. The command history is kept.
    void resetForNewDocument();
    QSize sizeHint() const override;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void connectSession();
    void complete(const Scene& scene);
    void copyOrInterrupt();

    ConsoleSession& m_session;
    QLabel* m_sign = plainLabel("$", "prompt");
    QFrame* m_card = new QFrame;
    TranscriptView* m_transcript = new TranscriptView;
    CommandPrompt* m_prompt = new CommandPrompt;
};

} // namespace rollscope::app
