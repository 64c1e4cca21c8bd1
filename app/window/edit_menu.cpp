#include "app/window/edit_menu.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/page/stage.h"

namespace rollscope::app {

EditMenu::EditMenu(QUndoStack& stack, Stage& stage, QWidget* window)
    : QMenu("&Edit", window), m_stack(stack),
      m_undo(withId(ActionId::Undo,
                    addAction("&Undo", Qt::CTRL | Qt::Key_Z, &stack, &QUndoStack::undo))),
      m_redo(withId(ActionId::Redo, addAction("&Redo", &stack, &QUndoStack::redo))),
      m_find(withId(ActionId::Find, addAction("&Find in the Text", Qt::CTRL | Qt::Key_F, &stage,
                                              &Stage::findInText)))
{
    withId(ActionId::EditMenu, this);
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    insertSeparator(m_find);
    // Queued, since a stack also signals while the window around it is being destroyed.
    connect(&stack, &QUndoStack::indexChanged, this, &EditMenu::showState, Qt::QueuedConnection);
}

void EditMenu::setStageInSight(bool isInSight)
{
    m_isStageInSight = isInSight;
    showState();
}

void EditMenu::showState()
{
    m_undo->setEnabled(m_isStageInSight && m_stack.canUndo());
    m_undo->setText(("&Undo " + m_stack.undoText()).trimmed());
    m_redo->setEnabled(m_isStageInSight && m_stack.canRedo());
    m_redo->setText(("&Redo " + m_stack.redoText()).trimmed());
    m_find->setEnabled(m_isStageInSight);
}

} // namespace rollscope::app
