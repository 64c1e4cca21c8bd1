#pragma once

#include <QDialog>
#include <QMenu>
#include <QMenuBar>
#include <QUndoStack>

namespace rollscope::app {

class CourseGuide;
class FileController;
class Stage;

/// The File menu. The start page and the stage have buttons for some of its actions.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(FileController& files, CourseGuide& courses, QAction* addCluster, QMenu* exports,
             QWidget* window);

    QAction* newAction() const { return m_new; }
    QAction* openAction() const { return m_open; }
    /// MainWindow handles this action.
    QAction* leaveAction() const { return m_leave; }

    void setRecentFiles(const QStringList& paths);
    void setStageVisible(bool isStageVisible);

signals:
    /// A new scenario is being opened, for the user to write.
    void newBegun();

private:
    void addOpeningActions(FileController& files);
    void addSavingActions(FileController& files);

    CourseGuide& m_courses;
    QAction* m_new = nullptr;
    QAction* m_open = nullptr;
    QMenu* m_recent = nullptr;
    QAction* m_leave = nullptr;
    QList<QAction*> m_stageActions; ///< enabled only while the stage is visible
};

/// Undo and Redo, each named for its edit, and Find.
class EditMenu : public QMenu {
public:
    EditMenu(QUndoStack& stack, Stage& stage, QWidget* window);

    /// The actions are enabled only while the stage is visible.
    void setStageVisible(bool isStageVisible);

private:
    void updateActions();

    QUndoStack& m_stack;
    bool m_isStageVisible = false;
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_find;
};

/// A dialog that lists the shortcuts of a menu bar's actions, grouped by menu.
class KeyList : public QDialog {
public:
    explicit KeyList(const QMenuBar& menus);
};

} // namespace rollscope::app
