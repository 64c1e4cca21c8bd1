#include "app/stage/editor/fix_dialog.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/dialogs.h"
#include "app/stage/editor/editor_panel.h"
#include "model/explanation/wording/words.h"
#include "views/common/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>

namespace rollscope::app {

namespace {

/// Edits a separate OpenDocument, so that the window's document is unchanged.
class FixDialog : public QDialog {
public:
    FixDialog(QWidget* parent, const Document& broken)
        : QDialog(parent), m_broken(broken), m_editor(new EditorPanel(m_draft))
    {
        setWindowTitle("Fix the Text");
        resize(parent->size() * 0.8);
        auto* cancel = new Button("Cancel");
        auto* row = new QHBoxLayout;
        row->addWidget(m_state, 1);
        for (Button* button : {cancel, m_play}) {
            button->setAutoDefault(false);
            button->setAccessibleName(button->text());
            row->addWidget(button);
        }
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_editor, 1);
        column->addLayout(row);
        m_play->setEnabled(false);
        m_play->setShortcut(Qt::CTRL | Qt::Key_Return);
        m_editor->setFocus();
        addKeys();

        connect(cancel, &Button::clicked, this, &QDialog::reject);
        connect(m_play, &Button::clicked, this, &QDialog::accept);
        connect(m_editor, &EditorPanel::left, cancel, qOverload<>(&QWidget::setFocus));
        connect(&m_draft, &OpenDocument::edited, this, [this] { m_play->setEnabled(false); });
        connect(&m_draft, &OpenDocument::revised, this, &FixDialog::showVerdict);
        connect(&m_draft, &OpenDocument::rejected, this, &FixDialog::showVerdict);
        connect(&m_draft, &OpenDocument::rejected, m_editor, &EditorPanel::showFirstProblem,
                Qt::SingleShotConnection);
        m_draft.apply(broken, {});
        m_draft.undoStack().clear();
    }

    const OpenDocument& draft() const { return m_draft; }
    const Document& fixedDocument() const { return m_draft.document(); }

    void reject() override
    {
        if (hasSameContent(m_broken, fixedDocument()) ||
            ask(this, "Discard what you have typed?", "None of it has been saved.", {"&Discard"})) {
            QDialog::reject();
        }
    }

private:
    void addKeys()
    {
        QUndoStack* stack = &m_draft.undoStack();
        withId(ActionId::Undo, addAction("Undo", Qt::CTRL | Qt::Key_Z, stack, &QUndoStack::undo));
        withId(ActionId::Redo, addAction("Redo", stack, &QUndoStack::redo))
            ->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
        withId(ActionId::Find,
               addAction("Find", Qt::CTRL | Qt::Key_F, m_editor, &EditorPanel::startFinding));
    }

    void showVerdict()
    {
        const auto problems = std::ssize(m_draft.problems());
        m_play->setEnabled(problems == 0);
        m_state->setText(problems == 0
                             ? "No errors. The file is not changed until you save."
                             : qt(sentenceCase(counted(problems, "problem")) + " to fix."));
    }

    Document m_broken;
    OpenDocument m_draft;
    EditorPanel* m_editor;
    QLabel* m_state = plainLabel("Reading…", "strong");
    Button* m_play = new Button("Play It");
};

} // namespace

std::optional<Document> askToFix(QWidget* parent, const Document& broken,
                                 const std::function<void(const Document&)>& onEdited)
{
    FixDialog dialog(parent, broken);
    QObject::connect(&dialog.draft(), &OpenDocument::edited, &dialog,
                     [&] { onEdited(dialog.fixedDocument()); });
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.fixedDocument())
                                              : std::nullopt;
}

} // namespace rollscope::app
