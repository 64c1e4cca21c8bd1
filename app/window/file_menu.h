#pragma once

#include <QMenu>

namespace rollscope::app {

class CourseGuide;
class FileKeeper;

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

} // namespace rollscope::app
