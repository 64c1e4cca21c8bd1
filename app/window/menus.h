#pragma once

#include <QDialog>
#include <QMenu>
#include <QMenuBar>
#include <QUndoStack>

namespace rollscope::app {

class CourseGuide;
class FileKeeper;
class Stage;

/// The ways to open, save, export and leave. The start page and the stage show some of them too.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(FileKeeper& files, CourseGuide& courses, QAction* addCluster, QMenu* exports,
             QWidget* window);

    QAction* newAction() const { return m_new; }
    QAction* openAction() const { return m_open; }
    /// The window carries it out.
    QAction* leaveAction() const { return m_leave; }

    void setRecentFiles(const QStringList& paths);
    void setStageInSight(bool isInSight);

signals:
    /// A new scenario is being opened, for the user to write.
    void newBegun();

private:
    void addOpeningActions(FileKeeper& files);
    void addSavingActions(FileKeeper& files);

    CourseGuide& m_courses;
    QAction* m_new = nullptr;
    QAction* m_open = nullptr;
    QMenu* m_recent = nullptr;
    QAction* m_leave = nullptr;
    QList<QAction*> m_stageActions; ///< those that need a story in sight
};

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

/// Every key of a menu bar, menu by menu, read from its actions.
class KeyList : public QDialog {
public:
    explicit KeyList(const QMenuBar& menus);
};

} // namespace rollscope::app
