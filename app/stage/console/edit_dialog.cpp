#include "app/stage/console/edit_dialog.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/dialogs.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QShortcut>

namespace rollscope::app {

EditDialog::EditDialog(QWidget* parent, const QString& title, const QString& text,
                       const QString& error)
    : QDialog(parent)
{
    setWindowTitle("Edit " + title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->width() * 3 / 4, parent->height() * 9 / 10);
    auto* search = new QLineEdit;
    search->setPlaceholderText("Find (Ctrl+F)");
    search->setAccessibleName("Find");
    auto* cancel = new Button("Cancel");
    auto* save = new Button("Save (Ctrl+S)", "primary");
    auto* row = new QHBoxLayout;
    row->addWidget(search, 1);
    row->addStretch(1);
    for (Button* button : {cancel, save}) {
        button->setAutoDefault(false);
        button->setAccessibleName(button->text());
        row->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    if (!error.isEmpty()) {
        QLabel* refusal = plainLabel(error.left(600), "harm");
        refusal->setWordWrap(true);
        column->addWidget(refusal);
    }
    column->addWidget(m_editor, 1);
    column->addLayout(row);
    m_editor->setAccessibleName("Text of " + title);
    m_editor->setSource(text.toStdString(), false);
    m_editor->setUndoRedoEnabled(true);
    m_editor->document()->setModified(!error.isEmpty());
    m_editor->setFocus();

    connect(cancel, &Button::clicked, this, &QDialog::reject);
    connect(save, &Button::clicked, this, &QDialog::accept);
    connect(search, &QLineEdit::textEdited, this,
            [this](const QString& wanted) { find(wanted, false); });
    connect(search, &QLineEdit::returnPressed, m_editor, qOverload<>(&QWidget::setFocus));
    new QShortcut(QKeySequence::Save, this, this, &QDialog::accept);
    new QShortcut(Qt::Key_F3, this, this, [this, search] { find(search->text(), true); });
    new QShortcut(QKeySequence::Find, this, this, [search] {
        search->setFocus();
        search->selectAll();
    });
}

void EditDialog::reject()
{
    if (!m_editor->document()->isModified() ||
        ask(this, "Discard what you have typed?", "None of it has been saved.", {"&Discard"})) {
        QDialog::reject();
    }
}

void EditDialog::find(const QString& text, bool skipsCurrent)
{
    const QTextCursor current = m_editor->textCursor();
    for (const int start : {skipsCurrent ? current.selectionEnd() : current.selectionStart(), 0}) {
        if (const QTextCursor found = m_editor->document()->find(text, start); !found.isNull()) {
            m_editor->setTextCursor(found);
            m_editor->centerCursor();
            return;
        }
    }
}

} // namespace rollscope::app
