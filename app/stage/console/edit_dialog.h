#pragma once

#include "app/stage/editor/code_edit.h"

#include <QDialog>

namespace rollscope::app {

/// The editor of `kubectl edit`. It is accepted when the user saves.
class EditDialog : public QDialog {
    Q_OBJECT

public:
    /// `error` says why the text was refused when it was last saved.
    EditDialog(QWidget* parent, const QString& title, const QString& text, const QString& error);

    QString text() const { return m_editor->toPlainText(); }
    /// Asks before it discards what was typed.
    void reject() override;
    /// Selects the next place with that text.
    void find(const QString& text, bool skipsCurrent);

private:
    CodeEdit* m_editor = new CodeEdit;
};

} // namespace rollscope::app
