#pragma once

#include <QMenu>
#include <QUndoStack>

namespace rollscope::app {

class Stage;

/// Undo and Redo, each named for its edit, and Find.
class EditMenu : public QMenu {
public:
    EditMenu(QUndoStack& stack, Stage& stage, QWidget* window);

    /// Every item needs a story in sight.
    void setStageInSight(bool isInSight);

private:
    void showState();

    QUndoStack& m_stack;
    bool m_isStageInSight = false;
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_find;
};

} // namespace rollscope::app
