#pragma once

#include <QLineEdit>

namespace rollscope::app {

/// The line that commands are typed on, with their history. Undo and Redo are the document's.
class Prompt : public QLineEdit {
    Q_OBJECT

public:
    Prompt();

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

} // namespace rollscope::app
