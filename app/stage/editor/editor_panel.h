#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"
#include "app/stage/editor/code_edit.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QFrame>
#include <QLineEdit>
#include <QListWidget>

namespace rollscope::app {

/// The text of the open document, with a way to search it and a list of its problems.
class EditorPanel : public QFrame {
    Q_OBJECT

public:
    explicit EditorPanel(OpenDocument& document);

    QSize sizeHint() const override;

    void startFinding();
    void showFirstProblem();
    /// Selects a setting of one track, or says that it is a default and shows where it would go.
    void showField(const Field& field, const Track& track);

signals:
    /// Escape was pressed.
    void left();

protected:
    void focusInEvent(QFocusEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showSource(bool follows);
    void showProblems();
    bool showPlace(const Place& place);
    void showRemark(const QString& remark);
    void applyTyping(const std::string& text);
    void find(QTextCursor::MoveOperation from, QTextDocument::FindFlags flags);

    OpenDocument& m_document;
    std::shared_ptr<const SourceText> m_shown;
    std::vector<Place> m_listed;
    QElapsedTimer m_sinceTyping;
    int m_typingRun = 0; ///< numbers each run of typing, which is undone as one edit

    QComboBox* m_files = new QComboBox;
    ElidedLabel* m_name = new ElidedLabel("strong");
    QLineEdit* m_search = new QLineEdit;
    CodeEdit* m_text = new CodeEdit;
    QLabel* m_remark = plainLabel({}, "dim");
    QListWidget* m_problems = new QListWidget;
};

} // namespace rollscope::app
